// npm run build [-- PART...]   bundles the command, the library, the worker and the studio into dist/
// npm run build -- --release   also adds types and licence notices, and removes what is stale
import { parseArgs } from 'node:util';
import { studioFolder } from '@fray/node';
import { bundle, partNames, type Bundle, type Part } from './bundles.ts';
import { commandBytecode } from './bytecode.ts';
import { removeAllBut, writeOutputs } from './dist-folder.ts';
import { licenceNotices } from './notices.ts';

const { values, positionals } = parseArgs({
  options: { release: { type: 'boolean' } },
  allowPositionals: true,
});
const parts = positionals.length > 0 ? partNames.filter((part) => positionals.includes(part)) : partNames;
if (parts.length < positionals.length || (values.release && positionals.length > 0)) {
  console.error(`usage: npm run build -- [--release | ${partNames.join(' ')}]`);
  process.exit(2);
}

async function buildPart(part: Part): Promise<Bundle | []> {
  // esbuild prints its own errors.
  const built = await bundle(part).catch(() => undefined);
  if (built === undefined) console.error(`The ${part} was not built.`);
  else writeOutputs(built.outputs);
  return built ?? [];
}

const bundles = (await Promise.all(parts.map(buildPart))).flat();
if (bundles.length < parts.length) process.exit(1);

// The studio's folder is served and exported whole, so the parts of an earlier build must not stay in it.
if (parts.length === partNames.length)
  removeAllBut(
    bundles.flatMap(({ outputs }) => outputs),
    studioFolder,
  );

const bytecode = parts.includes('command') ? [await commandBytecode()] : [];
writeOutputs(bytecode);

if (values.release) {
  const { libraryDeclarations } = await import('./declarations.ts');
  const extras = [await libraryDeclarations(), licenceNotices(bundles.flatMap(({ inputs }) => inputs))];
  writeOutputs(extras);
  removeAllBut([...bundles.flatMap(({ outputs }) => outputs), ...bytecode, ...extras]);
}
