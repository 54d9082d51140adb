import { parseArgs } from 'node:util';

export const USAGE = 'npm run bench -- [--quick] [--against REV [--game NAME|FILE]...] [SECTION...]';

function parsed(): { quick: boolean; against?: string; game: string[]; sections: string[] } {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        quick: { type: 'boolean', default: false },
        against: { type: 'string' },
        game: { type: 'string', multiple: true, default: [] },
      },
    });
    return { ...values, sections: positionals };
  } catch (error) {
    console.error(`${(error as Error).message}\nusage: ${USAGE}`);
    process.exit(2);
  }
}

export const options = parsed();
