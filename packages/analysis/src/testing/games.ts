export const duel = (lines = '', name = 'Ana vs Bo'): string => `use arena
unit Ana: Fighter { health = 50; strength = 5; attack = 10 }
unit Bo: Fighter { health = 100; strength = 10; attack = 5 }
scenario "${name}" {
  battle Ana vs Bo
  ${lines}
}
`;

/** Heads wins with a chance of exactly `odds`, in one round. */
export const coin = (odds: string, lines = '', name = 'Toss'): string => `param odds = ${odds}
class Side { life health = 1 }
unit Heads: Side
unit Tails: Side
rules { round { if let side = teams[if chance(odds) then 1 else 2] { win(side) } } }
scenario "${name}" {
  battle Heads vs Tails
  ${lines}
}
`;

export const squads = (lines = ''): string => `use squads
scenario "Invasion" {
  battle Humans vs Aliens
  ${lines}
}
`;

export const league = (lines = ''): string => `class Boxer {
  life health
  stat punch
  action hit(foe in enemies) { damage(foe, roll(0..punch)) }
}
rules { round { for boxer in units.shuffled() { turn(boxer) } } }
unit Light: Boxer { health = 800; punch = 600 }
unit Middle: Boxer { health = 1000; punch = 500 }
unit Heavy: Boxer { health = 1500; punch = 450 }
group Club { Light, Middle, Heavy }
scenario "Ladder" {
  league Club
  ${lines}
}
`;

/**
 * Before each of three floors the hero takes one of two cards at random, and then beats a rat with a chance of `odds` plus the
 * power of her cards. `Dud` is only ever offered after the last fight but one.
 */
export const draft = (lines = ''): string => `param odds = 70%
param last_odds = odds
table Cards {
  power: number = 0.03
  row Axe {}; row Bow {}; row Club {}; row Dart {}
  row Dud { power = 0 }
}
class Hero {
  life health = 10
  var deck: [Cards] = []
  var floor = 0
  action fight(foe in enemies) {
    if chance((if floor == 3 then last_odds else odds) + deck.sum(c => c.power)) { damage(foe, 1) }
  }
}
class Rat { life health = 1; action bite(foe in enemies) { damage(foe, 10) } }
unit Ana: Hero
mission Cellar {
  for floor in 1..3 {
    for hero in team.units.of(Hero) {
      hero.floor = floor
      with dice cards {
        let offer = Cards.where(c => c != Dud or floor == 3).random(2)
        if let card = team.pick(reward in offer) { hero.deck.add(card) }
      }
      record cards by floor = hero.deck.count()
      with dice fights { battle [Rat] as "Floor {floor}" }
    }
  }
}
scenario Run {
  send Ana on Cellar
  ${lines}
}
`;
