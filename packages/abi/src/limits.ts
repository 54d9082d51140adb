export const MAX_UNITS = 2_000;
export const MAX_STEPS = 1_000_000_000;
export const MAX_DEPTH = 200;
/** Statuses and items held at once, with those ended in the current round. */
export const MAX_ATTACHMENTS = 20_000;
/** Choices made or offered in one round. */
export const MAX_CHOICES = 50_000;
/** The largest end of a roll or a range, either side of zero. */
export const MAX_ROLL = 1_000_000_000;
/** Battles in one call of a batch. */
export const MAX_BATCH = 4096;
/** Items in a list that changes, and values in a var by number. */
export const MAX_LIST = 100_000;
/** What all vars of those kinds may take, at eight bytes a value, with the room that they keep for growing. */
export const MAX_KEPT_BYTES = 8 * 2 ** 20;
export const MAX_PIECES = 100_000;
/** Names after `with dice`. */
export const MAX_STREAMS = 100;
/** Names that `as` gives the steps of one variant. */
export const MAX_STEP_NAMES = 10_000;

/** The most entrants of a league whose pairings can all be played. */
export const MAX_LEAGUE = 1000;

/** Keys of one measure in one variant, and keys after one `by`. */
export const MAX_KEYS = 10_000;
export const MAX_KEY_PARTS = 3;
export const DEFAULT_MAX_ROUNDS = 10_000;
