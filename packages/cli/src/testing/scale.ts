import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A sweep with fractional damage and a league from a data file: what a split could most easily disturb. */
export const study = {
  'club.csv': 'name,health,attack\nCy,18,3\nDee,20,2\nEd,12,4\nFlo,15,3\nGus,25,2\n',
  'study.fray': `
    class Fighter {
      life health = 20
      stat attack = 3
      action strike(foe in enemies) {
        let blow = attack * roll(1..6) / 7
        record blows = blow
        damage(foe, blow)
      }
    }
    unit Ana: Fighter
    unit Bo: Fighter { health = 21 }
    units Club from "club.csv" as Fighter
    scenario "Sweep" { battle Ana vs Bo; sweep Bo.attack in [2, 3]; measure left = Ana.health when Ana.alive; runs 300 }
    scenario "Ladder" { league Club; runs 30 }`,
};

/** Every file of a folder, hidden ones included, by name. */
export function contentsOfFolder(...path: string[]): Record<string, string> {
  const folder = join(...path);
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]),
  );
}
