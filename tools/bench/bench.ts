// Every figure but those of `strength` comes from running the built command. Times are processor time unless they say "by the clock".
import { availableParallelism, cpus, loadavg } from 'node:os';
import { frayVersion } from '@fray/node';
import { textTable } from '@fray/tables';
import { options, USAGE } from './options.ts';
import { sectionsAgainst } from './sections/against.ts';
import { baseline } from './sections/baseline.ts';
import { decisions } from './sections/decisions.ts';
import { largerGames, routes, training } from './sections/games.ts';
import { large } from './sections/large.ts';
import { startUp, sweep, tables, workers } from './sections/overheads.ts';
import { scaling } from './sections/scaling.ts';
import { strength } from './sections/strength.ts';
import { studio } from './sections/studio.ts';

const QUICK = [baseline, startUp, routes];
const ALL = [
  baseline,
  tables,
  workers,
  startUp,
  sweep,
  scaling,
  large,
  routes,
  training,
  largerGames,
  decisions,
  strength,
  studio,
];
const sections = options.against === undefined ? ALL : sectionsAgainst(options.against);
const names = sections.map((section) => section.name);
const usual = options.quick && sections === ALL ? QUICK : sections;
const asked = options.sections.length > 0 ? options.sections : usual.map((section) => section.name);
if (asked.some((name) => !names.includes(name))) {
  console.error(`usage: ${USAGE}\nsections: ${names.join(', ')}`);
  process.exit(2);
}

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}`;
console.log(`Fray ${frayVersion} on Node ${process.versions.node}; ${machine}`);

for (const { name, title, columns, rows } of sections) {
  if (!asked.includes(name)) continue;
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
