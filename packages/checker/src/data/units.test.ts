import fc from 'fast-check';
import { constantOf } from '../constants/evaluate.ts';
import { describeConstant } from '../types/describe.ts';
import { check, programOf } from './testing/checked.ts';

const rules = `
class Warrior {
  life hp = roll(100..200); stat stamina = roll(10..50); stat strength = roll(1..10)
  require hp >= 1 and strength >= 1 else "hp and strength start at 1"
}
class Wizard {
  life hp = roll(50..100); stat mana = roll(10..50); stat intelligence = roll(1..50)
  require hp >= 1 and intelligence >= 1 else "hp and intelligence start at 1"
}
enum Element { fire, "deep water" }
job Scout for Beast { }
item "Old Collar" for Beast { }
class Beast {
  life hp; formula bite = 1; stat element: Element = fire; stat likes: [Element] = []
  stat tame: bool = false; stat resist[Element] = 1; label home
}`;
const files = (csv, clause = '') => ({
  'rules.fray': rules,
  'main.fray': `use "rules.fray"\nunits Club from "club.csv" ${clause}`,
  'club.csv': csv,
});
const value = (expression) => {
  const constant = constantOf(expression);
  return constant ? describeConstant(constant) : 'formula';
};
const units = (csv, clause) =>
  programOf(files(csv, clause)).groups[0].members.map((unit) => {
    const stats = [...unit.given].flatMap(([field, given]) => [
      ...(given.value ? [`${field.name.replace('.max', '')}=${value(given.value)}`] : []),
      ...[...(given.byKey ?? [])].map(([key, each]) => `${field.name}[${key.name}]=${value(each)}`),
    ]);
    return [unit.name, unit.class.name, ...stats.sort()].join(' ');
  });

const club = ['Torv Warrior hp=150 stamina=30 strength=8', 'Isolé Wizard hp=80 intelligence=20 mana=30'];
const clean =
  'name,class,hp,stamina,strength,mana,intelligence\nTorv,Warrior,150,30,8,,\nIsolé,Wizard,80,,,30,20\n';
const headless = 'Torv,Warrior,150,30,8\nIsolé,Wizard,80,30,20';
const vague = 'CharacterType,Name,HP,Attribute1,Attribute2\nWarrior,Torv,150,30,8\nWizard,Isolé,80,30,20\n';

describe('a roster reads the same', () => {
  test.each([
    ['clean', clean],
    [
      'from Excel',
      '\ufeffCharacter Type,Name,HP,Mana,Intelligence,Stamina,Strength\r\nWarrior,Torv,150,,,30,8\r\nWizard,Isolé,80,30,20,,',
    ],
    [
      'with a title, semicolons, decimal commas and Windows-1252',
      Buffer.from(
        'Club roster, spring;;;;;;\r\n;;;;;;\r\nName;Type;HP;Stamina;Strength;Mana;Intelligence\r\nTorv;WARRIOR;150,0;30;8;;\r\n;;;;;;\r\nIsolé;wizard;80;;;30;20\r\n',
        'latin1',
      ),
    ],
    ['as UTF-16 with tabs', Buffer.from(`\ufeff${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['with a line that names the separator', `sep=;\n${clean.replaceAll(',', ';')}`],
    [
      'as a Markdown table',
      clean.replace('\n', '\n---,---\n').replace(/^.+$/gm, (row) => `| ${row.replaceAll(',', ' | ')} |`),
    ],
    ['with remarks and its header twice', `# spring\n${clean.replace(/^(.*\n)(.*\n)/, '$1$2# wizards\n$1')}`],
    [
      'with dashes and zeros where a stat does not apply',
      clean.replace('8,,', '8,0,0').replace('80,,,', '80,-,n/a,'),
    ],
    ['in a code fence', `\`\`\`csv\n${clean}\`\`\``],
    ['with accents apart from their letters', clean.normalize('NFD')],
  ])('%s', (_, csv) => {
    expect(units(csv)).toEqual(club);
    expect(check(files(csv)).messages).toBe('');
  });

  test('whatever its separator, line ends, padding, quotes, margin and order of columns', () => {
    const rows = clean
      .trim()
      .split('\n')
      .map((row) => row.split(','));
    const style = fc.record({
      separator: fc.constantFrom(',', ';', '\t', '|'),
      end: fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
      pad: fc.constantFrom('', ' ', '\u00a0'),
      quote: fc.constantFrom('', '"'),
      margin: fc.constantFrom([], ['']),
      order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 7 }),
    });
    const property = fc.property(style, ({ separator, end, pad, quote, margin, order }) => {
      const line = (row) =>
        [...margin, ...order.map((at) => quote + pad + row[at] + pad + quote)].join(separator);
      expect(units(rows.map(line).join(end))).toEqual(club);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    [
      'with shared and unused columns',
      'name;Character;hp;isAlive;intelligence/strength;stamina/mana;id\nTorv;Warrior;150;true;8;30;A1\nIsolé;Wizard;80;true;20;30;B1\n',
    ],
    ['with a row of totals', `${clean}Total,,230,30,8,30,20`],
    ['with no header', headless],
    ['with no header and trailing separators', 'Torv;WARRIOR;150;30;8;\nIsolé;WIZARD;80;30;20;'],
    ['with a title and no header', `Spring\n${headless}`],
  ])('%s, and says so', (_, csv) => {
    expect(units(csv)).toEqual(club);
    expect(check(files(csv)).messages).toMatchSnapshot();
  });

  test('with the `columns` line that the error offers', () => {
    const [line] = /columns class.*/.exec(check(files(vague)).messages);
    expect(units(vague, line)).toEqual(club);
  });
});

test('stats that a file leaves out keep their defaults', () => {
  expect(units('Warrior, Torv\nWizard, Isolé\n')).toEqual(['Torv Warrior', 'Isolé Wizard']);
  expect(units('    Torv\n    Mana\n', 'as Wizard')).toEqual(['Torv Wizard', 'Mana Wizard']);
});

test('names stay text', () => {
  const csv = 'name,class\n=1+1,Warrior\n"<b>Isolé</b>, ""the Bold""",Wizard\n__proto__,Warrior\n';
  expect(units(csv)).toEqual(['=1+1 Warrior', '<b>Isolé</b>, "the Bold" Wizard', '__proto__ Warrior']);
});

test('cells hold formulas, members, lists, truths, labels, glyphs, jobs and items', () => {
  const csv = `Name,Max HP,bite,element,likes,tame,resist fire,home,glyph,job,wears
    Rex,12,2d6 + 3,Deep_Water,fire; deep water,Yes,50%,Oslo,r,scout,old collar`;
  expect(units(csv, 'as Beast')).toEqual([
    'Rex Beast bite=formula element=deep water hp=12 likes=[fire, deep water] resist[fire]=0.5 tame=true',
  ]);
  const [rex] = programOf(files(csv, 'as Beast')).templates;
  expect([rex.labels.get('home'), rex.glyph, value(rex.job), value(rex.wears[0])]).toEqual([
    'Oslo',
    'r',
    'Scout',
    'Old Collar',
  ]);
});

test.each([
  ['1 500', 1500],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['1,000,000', 1e6],
  ['12,5 %', 0.125],
  ['1,5E+03', 1500],
  ['0,125', 0.125],
  ['−2', -2],
  ['１５', 15],
])('the cell %s is %d', (cell, number) => {
  expect(units(`name;hp;bite\nRex;1;${cell}`, 'as Beast')).toEqual([`Rex Beast bite=${number} hp=1`]);
});

test('other cells settle what a comma means', () => {
  expect(units('name;hp;bite\nRex;1,5;1,125', 'as Beast')).toEqual(['Rex Beast bite=1.125 hp=1.5']);
});

test.each([
  ['names alone', '    Torv\n    Isolé\n'],
  ['vague columns', vague],
  ['a header in another language', `Nom,Classe,PV,Endurance,Force\n${headless}`],
  ['a misspelt column', 'name,class,hp,stamina,strenght\nTorv,Warrior,150,30,8\n'],
  [
    'broken rows',
    'Type, Name, HP, Stamina/Mana, Strength/Intelligence \nWarrior, Torv, Torv, 150, 30, 8\nWizard, Isolé, -12, 30, 20\nBard, Pell, 90, 10, 10\n',
  ],
  [
    'cells that are not numbers',
    'name,class,hp\nA,Warrior,lots\nB,Warrior,10-20\nC,Warrior,#DIV/0!\nD,Warrior,"1,500"',
  ],
  ['a decimal comma among commas', clean.replace('150', '150,5')],
  ['a stat of another class', 'name,class,mana\nTorv,Warrior,3'],
  ['rows without a name or class', 'name,class,hp\n,Warrior,3\nTorv,,3'],
  ['a name twice', 'name,class\nTorv,Warrior\nTorv,Wizard'],
  ['a column twice', 'name,class,hp,HP\nTorv,Warrior,1,2'],
  ['a column for two stats of one class', 'name,class,stamina/strength\nTorv,Warrior,1'],
  ['too many numbers', 'Torv,Warrior,150,30,8,1'],
  ['no names', 'class,hp\nWarrior,3'],
  ['spaces between columns', 'Torv 150 30 8\nUlf 120 20 9', 'as Warrior'],
  ['an open quote', 'name,class\n"Torv,Warrior\nUlf,Warrior'],
  ['two open quotes', 'name,class\n"Torv,Warrior\nUlf",Warrior'],
  ['an empty file', '\n,,\n'],
  ['a header alone', 'name,class'],
  ['a workbook', 'PK\u0003\u0004\u0000\u0000\u0001'],
  ['no column for a stat with no default', 'name,bite\nRex,1', 'as Beast'],
  [
    'an empty cell for a stat with no default',
    'name,hp,tame,element\nRex,,yes\nFido,1,maybe\nSpot,1,no,fier',
    'as Beast',
  ],
  ['`columns` without a name', headless, 'columns _, class, hp'],
  ['`columns` with a misspelling', headless, 'columns name, class, hp, stamina/manna, _'],
  ['too few `columns`', vague, 'columns class, name, hp'],
])('an error for %s', (...[, csv, clause]) => {
  const { program, messages } = check(files(csv, clause));
  expect(program).toBeUndefined();
  expect(messages).toMatchSnapshot();
});

test('a file full of mistakes shows only the first', () => {
  const rows = Array.from({ length: 500 }, (_, at) => `U${at},Bard`);
  const { messages } = check(files(['name,class', ...rows].join('\n')));
  expect(messages.match(/^error/gm)).toHaveLength(25);
  expect(messages.match(/^note.*/gm)).toMatchSnapshot();
});
