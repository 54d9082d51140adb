// npm run bench [-- SECTION...]
// Every figure but those of `strength` comes from running the built command. Times are processor time unless they say "by the clock".
import { availableParallelism, cpus, loadavg } from 'node:os';
import { frayVersion } from '@fray/node';
import { textTable } from '@fray/tables';
import { baseline } from './sections/baseline.ts';
import { decisions } from './sections/decisions.ts';
import { largerGames, training } from './sections/games.ts';
import { large } from './sections/large.ts';
import { startUp, sweep, tables, workers } from './sections/overheads.ts';
import { scaling } from './sections/scaling.ts';
import { strength } from './sections/strength.ts';

const sections = [
  baseline,
  tables,
  workers,
  startUp,
  sweep,
  scaling,
  large,
  training,
  largerGames,
  decisions,
  strength,
];
const names = sections.map((section) => section.name);
const asked = process.argv.slice(2);
if (asked.some((name) => !names.includes(name))) {
  console.error(`usage: npm run bench -- [${names.join('] [')}]`);
  process.exit(2);
}

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}`;
console.log(`Fray ${frayVersion} on Node ${process.versions.node}; ${machine}`);

for (const { name, title, columns, rows } of sections) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n${title} (${name})`);
  try {
    const table: string[][] = [];
    for await (const row of rows()) table.push(row);
    console.log(
      textTable(
        columns.map((column) => ({ title: column })),
        table,
      ),
    );
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
console.log(`\nThe benchmark took ${Math.round(process.uptime())} s.`);
