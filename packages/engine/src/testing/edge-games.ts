const DUEL = 'max_rounds 3; battle A vs B';

/** Small games at the edges of the manual's rules, by what each tries. */
export const EDGE_GAMES: Record<string, string> = {
  'units that join a team that has lost': `
    class F { life hp = 5; action hit(foe in enemies) { damage(foe, 1) } }
    unit A: F; unit B: F; unit C: F
    rules { on start { if let side = teams[3] { lose(side); repeat 3 { spawn(C, side) } } } }
    scenario S { battle A vs B vs C }`,
  'a summon that leaves with a stage of a step that is tried again': `
    class F { life hp = 5; action hit(foe in enemies) { damage(foe, 1) } }
    unit A: F; unit Pet: F; unit Imp: F { hp = 1 }; unit Ogre: F { hp = 99 }
    mission Both { battle Imp; spawn(Pet, team); battle Ogre }
    mission Raid { spawn(Pet, team); spawn(A, team); do Both retry up to 2 }
    scenario S { send A on Raid }`,
  'benched before the start': `
    class F { life hp = 10 }
    unit A: F; unit B: F; unit C: F; roster R { A, C }
    scenario S { battle R vs B; max_rounds 2; setup { C.benched = true } }`,
  'benched as the round starts': `
    class F { life hp = 10 }
    class Coach: F { on round_start { for u in allies { if u != self { u.benched = true } } } }
    roster R { Coach, F }
    scenario S { battle R vs F; max_rounds 2 }`,
  'healed at full life': `
    class F { life hp = 10; action rest { heal(self, 3) } }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  'a maximum that falls and rises again': `
    class F { life hp = 10; action shrink { apply(self, Half); clear(self, Half) } }
    status Half for F { modify { hp.max /= 2 } }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  'a maximum that falls to 0': `
    class F { life hp = 10; action drain(foe in enemies) { apply(foe, Drain) } }
    status Drain for F { modify { hp.max = 0 } }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  'a status applied after a turn inside a turn': `
    class F { life hp = 10; var n = 0; action a { n += 1; if n == 1 { turn(self); apply(self, Buff) } } }
    status Buff { lasts 1 turn }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  'revived by a status as it dies': `
    class F { life hp = 10; action a(foe in enemies) { damage(foe, 99) } }
    status Reraise { on death { revive(self, 5) } }
    unit A: F; unit B: F
    scenario S { ${DUEL}; setup { apply(B, Reraise) } }`,
  'spawned as the battle opens': `
    class F { life hp = 10 }
    rules { on start { for t in teams { spawn(F, t) } } }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  'a status of no length': `
    class F { life hp = 10; action a { apply(self, Brief) } }
    status Brief { lasts 0 turns }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  'a status with no room for a stack': `
    class F { life hp = 10; action a { apply(self, Empty) } }
    status Empty { stacks up to 0 }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  '`together` and a turn outside a battle': `
    class F { life hp = 10 }
    task Risk for F { effect { together { damage(self, 1) }; turn(self) } }
    task Never for F { require hp > 10; effect { } }
    mission M { do Risk; do Never }
    scenario S { send F on M }`,
  '`together` as the battle closes': `
    class F { life hp = 10; action a(foe in enemies) { damage(foe, 5) }; on end { together { hp += 1 } } }
    roster R { 2 x F }
    scenario S { battle R vs F }`,
  'a maximum that falls while its unit is dead': `
    class F { life hp = 10; pool focus = 9; modify { focus.max = if rounds == 1 then 2 else 9 } }
    unit A: F; unit B: F; unit C: F; roster R { A, C }
    scenario S { battle R vs B; max_rounds 3; setup { damage(C, 99) } }`,
  'a maximum that falls only while another unit is dead': `
    class F { life hp = 10; modify { hp.max += allies.count() }; on death { revive(self, 5) } }
    unit A: F; unit B: F; unit C: F; roster R { A, C }
    scenario S { battle R vs B; max_rounds 1; setup { heal(A, 9); damage(C, 99) } }`,
  'a maximum that reads a tile, from level to level': `
    class F {
      life hp = 10
      var placed = false
      modify { if placed { hp.max += tile.x } }
      action a(foe in enemies) { placed = true; damage(foe, 20) }
    }
    unit A: F; unit Imp: F { glyph "i" }
    level L { map """\n@..i\n""" }
    scenario S { crawl A through L, L }`,
  'a battle that ends in an `on dying`, after a `together` with a death of its own': `
    class F { life hp = 10; action a(foe in enemies) { damage(foe, 99) } }
    class G { life hp = 10; on dying { together { for ally in allies { damage(ally, 99) } }; draw() } }
    unit A: F; unit B: G; unit C: G; roster R { B, C }
    scenario S { battle A vs R }`,
  'a unit that is replaced twice by its like': `
    class F { life hp = 10; action a { replace(self, A); replace(self, A) } }
    class G { life hp = 10 }
    unit A: F; unit B: G
    scenario S { battle A vs B; max_rounds 1 }`,
  'a status that takes the maximums of a life and of another pool at once': `
    class F { life hp = 10; pool focus = 9; action a { apply(self, Drain) }; on death { say "gone" } }
    status Drain for F { modify { hp.max = 0; focus.max = 2 } }
    unit A: F; unit B: F
    scenario S { ${DUEL} }`,
  'damage credited to a unit that did not act': `
    class F { life hp = 10 }
    class G: F { action a(foe in enemies) { damage(self, 1, source: foe) } }
    unit A: F; unit B: G
    scenario S { ${DUEL} }`,
};
