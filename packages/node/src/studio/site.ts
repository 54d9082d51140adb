import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { required } from '@fray/abi';
import { parse } from '@fray/parser';
import { packProject, routes, type Project, type SiteInfo } from '@fray/studio';
import { rulesetNames } from '../files/disk-files.ts';
import { frayVersion, rulesetsFolder, scenariosFolder, studioFolder } from '../home.ts';
import { gameFiles } from '../starter/starter-files.ts';

/** An entry of `scenarios/gallery.json`. */
interface Exhibit {
  name: string;
  about: string;
  /** The file to show first. */
  opens: string;
}

const MOST_QUESTIONS = 3;

function gallery(): (Project & SiteInfo['games'][number])[] {
  const exhibits = JSON.parse(readFileSync(join(scenariosFolder, 'gallery.json'), 'utf8')) as Exhibit[];
  return exhibits.map(({ name, about, opens: file }) => {
    const files = new Map(
      gameFiles(name).map((each) => [each.name.replaceAll(sep, '/'), Buffer.from(each.content)]),
    );
    const { declarations } = parse(file, String(files.get(file))).tree;
    const questions = declarations.flatMap((each) => (each.kind === 'scenario' ? each.name.text : []));
    return {
      name,
      about,
      files,
      questions: questions.slice(0, MOST_QUESTIONS),
      opens: { file, scenario: required(questions[0]) },
    };
  });
}

/** Every file of the studio but a project's own, by its address. Each is made when it is asked for. */
export function siteFiles(own: Pick<SiteInfo, 'isServed' | 'project'>): Map<string, () => Uint8Array> {
  const games = gallery();
  const info: SiteInfo = {
    version: frayVersion,
    rulesets: Object.fromEntries(
      rulesetNames().map((name) => [name, readFileSync(join(rulesetsFolder, `${name}.fray`), 'utf8')]),
    ),
    games: games.map(({ name, about, questions }) => ({ name, about, questions })),
    ...own,
  };
  const site = new Map<string, () => Uint8Array>([[routes.site, () => Buffer.from(JSON.stringify(info))]]);
  for (const name of readdirSync(studioFolder)) site.set(name, () => readFileSync(join(studioFolder, name)));
  for (const game of games) site.set(`games/${game.name}.zip`, () => packProject(game));
  return site;
}
