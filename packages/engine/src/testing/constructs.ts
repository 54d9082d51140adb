import type {
  BuiltIn,
  BuiltInEvent,
  Contest,
  Expression,
  ListOperation,
  Program,
  Statement,
} from '@fray/checker';

/** Compiles only if the list leaves out nothing of the type, so a new construct has to be added here. */
function all<Kind extends string>(sort: string) {
  return <Listed extends Kind>(kinds: Listed[] & ([Kind] extends [Listed] ? unknown : never)): string[] =>
    kinds.map((kind) => `${sort} ${kind}`);
}

// prettier-ignore
export const CONSTRUCTS = [
  ...all<Statement['kind']>('statement')([
    'expression', 'set-local', 'set-field', 'if', 'for', 'repeat', 'while', 'break', 'continue', 'restart', 'return',
    'randomly', 'together', 'turn', 'perform', 'emit', 'say', 'record', 'try', 'try-pick', 'do', 'fight', 'crawl',
    'play', 'assert', 'emit-to', 'with-dice', 'try-best', 'on-pick', 'follow', 'submission', 'retry',
  ]),
  ...all<Expression['kind']>('expression')([
    'constant', 'param', 'local', 'self', 'own-team', 'field', 'cell', 'chart', 'negate', 'not', 'arithmetic',
    'compare', 'and', 'or', 'some', 'bind', 'cast', 'if', 'block', 'what-if', 'call', 'built-in', 'list', 'range',
    'list-operation', 'damage', 'heal', 'apply', 'pick', 'team-in-play', 'sole-unit', 'unit-in-play',
    'list-change', 'make', 'search',
  ]),
  ...all<ListOperation['operation']>('list')([
    'of', 'where', 'map', 'all', 'random_by', 'min_by', 'max_by', 'sort_by', 'take', 'contains', 'at', 'count', 'any',
    'sum', 'min', 'max', 'first', 'last', 'random', 'reversed', 'shuffled', 'several_by', 'join',
  ]),
  ...all<BuiltIn>('built-in')([
    'floor', 'ceil', 'round', 'abs', 'sqrt', 'min', 'max', 'pow', 'clamp', 'is_whole', 'roll', 'dice', 'chance',
    'rounds', 'battle_rounds', 'total_rounds', 'winner', 'units', 'fallen', 'teams', 'directions', 'allies', 'enemies',
    'team_units', 'team_fallen', 'team_bench', 'team_of', 'alive', 'ready', 'benched', 'hidden', 'set_benched',
    'set_hidden', 'has', 'stacks', 'apply', 'clear', 'own_source', 'own_stacks', 'hit_source', 'hit_target',
    'hit_action', 'hit_amount', 'set_hit_amount', 'job_of', 'items_of', 'primary', 'running_primary', 'item_value',
    'equip', 'unequip', 'set_job', 'spawn', 'recruit', 'replace', 'remove', 'revive', 'win', 'draw', 'decide',
    'perform', 'choice_unit', 'choice_action', 'choice_priority', 'tile_of', 'tile_at', 'tile_x', 'tile_y',
    'tile_next', 'tile_unit', 'tile_free', 'tile_wall', 'tiles_within', 'move', 'distance', 'steps', 'sees', 'toward',
    'route', 'attachment_of', 'set_own_stacks', 'lose', 'guess', 'tiles', 'neighbours', 'gap', 'tiles_between',
  ]),
  ...all<BuiltInEvent | 'declared'>('event')([
    'start', 'end', 'draw', 'round_start', 'round_end', 'turn_start', 'turn_end', 'dealing', 'taking', 'damaged',
    'dealt', 'healed', 'dying', 'death', 'kill', 'moved', 'applied', 'expire', 'guess', 'declared',
  ]),
  ...all<Exclude<Contest['kind'], 'team'>>('contest')(['battle', 'league', 'crawl', 'send', 'train']),
];

/** The constructs that a program uses, named as in `CONSTRUCTS`, among other names. */
export function constructsOf(program: Program): Set<string> {
  const found = new Set(program.scenarios.map(({ contest }) => `contest ${contest.kind}`));
  const parts = new Set<object>([program]);
  for (const part of parts) {
    const { kind, name, operation, event, type } = part as Record<string, unknown>;
    const isCode = 'span' in part && typeof kind === 'string';
    if (isCode) found.add(`${type ? 'expression' : 'statement'} ${kind}`);
    if (kind === 'built-in') found.add(`built-in ${name}`);
    if (kind === 'list-operation') found.add(`list ${operation}`);
    if (event && 'layer' in part) found.add(`event ${typeof event === 'string' ? event : 'declared'}`);
    const held: unknown[] = part instanceof Map ? [...part.values()] : Object.values(part);
    for (const each of held) if (each && typeof each === 'object') parts.add(each);
  }
  return found;
}
