import { required, type PieceState } from '@fray/abi';
import type { Question } from '@fray/engine';

type Piece = [text: string, state: PieceState];

/** Pieces that are alike in all they hold keep one name. Others that read alike are given in full, or else numbered. */
function namer(pieces: Piece[]): (...piece: Piece) => string {
  const states = new Map<string, Set<PieceState>>();
  for (const [text, state] of pieces)
    states.set(text, (states.get(text) ?? new Set<PieceState>()).add(state));
  return (text, state) => {
    const namesakes = [...(states.get(text) ?? [])];
    if (namesakes.length < 2) return text;
    return typeof state === 'string' ? state : `${text} #${namesakes.indexOf(state) + 1}`;
  };
}

/** The question with names under which two pieces read alike only if it makes no odds which is taken. */
export function withPiecesToldApart(question: Question): Question {
  if (question.kind === 'pick') {
    const nameOf = namer(
      question.options.flatMap(({ text, state }): Piece[] => (state === undefined ? [] : [[text, state]])),
    );
    const options = question.options.map((option) =>
      option.state === undefined ? option : { ...option, text: nameOf(option.text, option.state) },
    );
    return { ...question, options };
  }
  const piecesOf = ({ pieces, states }: (typeof question.options)[number]): Piece[] =>
    pieces.map((text, at): Piece => [text, states[at] ?? text]).filter(([text]) => text !== 'none');
  const nameOf = namer(question.options.flatMap(piecesOf));
  const options = question.options.map((option) => {
    const pieces = piecesOf(option);
    const targets = option.targets.map((text) =>
      text === pieces[0]?.[0] ? nameOf(...required(pieces.shift())) : text,
    );
    return { ...option, targets };
  });
  return { ...question, options };
}
