/**
 * Paper beats Rock by 10 points, Scissors beat Paper by 20 and Rock beats Scissors by 30, so the equilibrium is 1/3 Rock,
 * 1/2 Paper and 1/6 Scissors. Stone is a copy of Rock, Boulder a copy that rolls other dice, and Pebble 4 points worse.
 */
export const hands = (lines: string): string => `enum Shape { rock, paper, scissors }
param first_seat = 0
param idle = 0
class Hand { life health = 1; stat shape: Shape; stat flaw = 0; stat waste = 0 }
unit Rock: Hand { shape = rock }
unit Paper: Hand { shape = paper }
unit Scissors: Hand { shape = scissors }
unit Stone: Rock
unit Boulder: Rock { waste = 1 }
unit Pebble: Rock { flaw = 4% }
fn edge(a: Hand, b: Hand) = b.flaw + (if a.shape == paper and b.shape == rock then 10% else if a.shape == scissors and b.shape == paper then 20% else if a.shape == rock and b.shape == scissors then 30% else 0)
rules {
  round {
    if let a = units[1] { if let b = units[2] {
      repeat a.waste + b.waste { let skipped = d6 }
      if chance(idle) { draw() } else { win(if chance(50% + first_seat + edge(a, b) - edge(b, a)) then a.team else b.team) }
    } }
  }
}
scenario Hands {
  ${lines}
}
`;
