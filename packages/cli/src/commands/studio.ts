import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '@fray/abi';
import { exportStudio, ProjectFolder, serveStudio } from '@fray/node';
import { printable } from '@fray/parser';
import { Option } from 'commander';
import { exitCodes } from '../exit-codes.ts';
import { wholeNumber } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';

/** A folder that was not named is a project only if rules lie right in it. It may be anyone's home. */
function projectIn(folder: string | undefined): ProjectFolder | undefined {
  const isProject = folder !== undefined || readdirSync('.').some((name) => /\.fray$/i.test(name));
  return isProject ? new ProjectFolder(folder ?? '.') : undefined;
}

export const command: Subcommand<{ export?: string; port?: number }> = {
  arguments: [
    ['[folder]', 'a project (default: this folder if it has .fray files, or else the bundled games)'],
  ],
  options: () => [
    new Option('--export <folder>', 'write a static site, and serve nothing'),
    new Option('--port <n>', 'the port (default: one that the project keeps)')
      .argParser(wholeNumber(0, 65_535))
      .conflicts('export'),
  ],
  examples: ['fray studio', 'fray studio my-game', 'fray studio my-game --export site'],
  async run([folder], options, terminal) {
    const project = projectIn(folder);
    for (const path of project?.findWhatIsRead() ?? [])
      terminal.note(
        `warning: the rules read ${path}, which is hidden or outside the project, so the studio does not have it`,
      );

    if (options.export !== undefined) {
      const paths = exportStudio(project, options.export);
      const holding = project ? `${counted(paths.length, 'file')} of ${project.name}` : 'the bundled games';
      await terminal.print(
        printable(
          `Wrote ${join(options.export, 'index.html')}, with ${holding}. Put the folder on any web host.`,
        ),
      );
      return exitCodes.done;
    }
    const server = await serveStudio(project, options.port);
    try {
      await terminal.print(
        `${project ? printable(project.name) : 'The gallery'} is open at ${server.address}`,
      );
      terminal.note('Ctrl-C ends it.');
      if (!terminal.signal.aborted) await once(terminal.signal, 'abort');
      return exitCodes.interrupted;
    } finally {
      server.close();
    }
  },
};
