import { required, type BuildData, type Diagnostic, type Players } from '@fray/abi';
import { RuleFailure } from '../failures.ts';
import { Machine } from '../machine.ts';
import { BestPlay } from './best-play.ts';
import { Fingerprints } from './fingerprints.ts';
import { PositionMarks } from './position-marks.ts';
import type { Weighed } from './racing.ts';
import { Graph, Survey, Unsolvable } from './survey.ts';

/** The best option for each position, by its `PositionMarks`. */
interface Book {
  /** Gives a place in the two lists. */
  places: Fingerprints;
  options: number[];
  worths: number[];
}

function bookOf(graph: Graph): Book {
  const play = new BestPlay(graph);
  const book: Book = { places: new Fingerprints(), options: [], worths: [] };
  const forEachDecision = (visit: (node: number, low: number, high: number) => void): void => {
    for (let node = 0; node < graph.count; node++)
      if ((graph.asked[node] ?? 0) < 0)
        visit(node, graph.marks[2 * node] ?? 0, graph.marks[2 * node + 1] ?? 0);
  };
  // Stops that look alike need one option that is best at them all.
  forEachDecision((node, low, high) => {
    const known = book.places.get(low, high);
    if (known >= 0 && play.isBest(node, book.options[known] ?? 0)) return;
    const place = known < 0 ? book.options.length : known;
    book.places.set(low, high, place);
    book.options[place] = play.choices[node] ?? 0;
    book.worths[place] = play.valueOf(node, -1 - (graph.asked[node] ?? 0));
  });
  forEachDecision((node, low, high) => {
    if (play.isBest(node, book.options[book.places.get(low, high)] ?? 0)) return;
    throw new Unsolvable(
      'the best choice depends on something that a player cannot see',
      'it sees what a policy does: stats, vars and the board. Keep in a var what the rules hold in a `let` or count in a loop.',
    );
  });
  return book;
}

/** The book of the latest variant, which the machines of one build share. */
const books = new WeakMap<BuildData, { variant: string; book: Book }>();

/** Looks up each decision in a book, which it makes when a variant first needs it. */
export class Optimal {
  readonly marks: PositionMarks;
  private book: { selection: unknown; book: Book } | undefined;
  private place = 0;

  constructor(
    private readonly machine: Machine,
    private readonly source: NonNullable<Players['optimal']>,
  ) {
    this.marks = new PositionMarks(machine.build);
  }

  choose(team: number, count: number): number {
    const { machine, marks } = this;
    const { selection } = machine;
    if (this.book?.selection !== selection) this.book = { selection, book: this.bookFor(selection) };
    const { places, options } = this.book.book;
    marks.finish(
      team,
      count,
      this.source.survey?.catalogue.readsRounds ? machine.word(machine.build.addresses.rounds) : 0,
    );
    this.place = places.get(marks.low, marks.high);
    if (this.place >= 0) return options[this.place] ?? 0;
    throw this.fault(
      new Unsolvable(
        'the other side has left its policy',
        'it has answers only for where that policy can lead. With `default` or `optimal`, that is anywhere.',
      ),
    );
  }

  weighed(): Weighed[] {
    const { options, worths } = required(this.book).book;
    return [{ position: required(options[this.place]), worth: required(worths[this.place]), playouts: 0 }];
  }

  private bookFor({ variant, knobs }: Machine['selection']): Book {
    const survey = required(this.source.survey);
    const [key, kept] = [`${variant} ${knobs?.join()}`, books.get(survey)];
    if (kept?.variant === key) return kept.book;
    try {
      const book = bookOf(new Survey({ ...survey, widen: () => survey }, variant, knobs).run());
      books.set(survey, { variant: key, book });
      return book;
    } catch (error) {
      throw error instanceof Unsolvable ? this.fault(error) : error;
    }
  }

  private fault({ message, hint }: Unsolvable): RuleFailure {
    const diagnostic: Diagnostic = {
      severity: 'error',
      message: `\`optimal\` cannot play this: ${message}`,
      span: this.source.span,
      hint,
    };
    return new RuleFailure({ diagnostic, variant: this.machine.selection.variant, battle: undefined });
  }
}
