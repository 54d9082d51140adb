import { MAX_FEATURES } from '@fray/abi';

// The part of a learned player's module that gathers features. The rules' module calls it directly.
//
// It adds up the features of a position, and then those of one option after another. For a part of the position that an
// option tells of again, the option gets the difference. Values are rounded so that their sums are exact, and come out in
// the order of their rows, so nothing depends on the order in which a build tells them.

const GRAIN = 1024;
const LARGEST = 2 ** 30;
/** Remembered rows: a family plus 1, two keys and the row. When half are taken, all are forgotten. */
const SLOTS = 2 ** 17;
/** What the position told, as a row and a value. Any more is never taken back. */
const MOST_TOLD = 2 ** 20;
const MOST_PARTS = 2 ** 18;

const SUMS = 0;
const TOUCHED = SUMS + 8 * MAX_FEATURES;
/** For each part, where what it told starts. */
const PARTS = TOUCHED + MAX_FEATURES / 8;
const KNOWN = PARTS + 4 * MOST_PARTS;
const TOLD = KNOWN + 16 * SLOTS;
const END = TOLD + 16 * MOST_TOLD;

/** Adds `$value` to the sum of `$row`. */
const INCREASE = `
  (f64.store offset=${SUMS} (local.tee $at (i32.shl (local.get $row) (i32.const 3)))
    (f64.add (f64.load offset=${SUMS} (local.get $at)) (local.get $value)))
  (i32.store offset=${TOUCHED} (local.tee $at (i32.shl (i32.shr_u (local.get $row) (i32.const 5)) (i32.const 2)))
    (i32.or (i32.load offset=${TOUCHED} (local.get $at)) (i32.shl (i32.const 1) (local.get $row))))`;

export const FEATURE_CODE = `
  (import "engine" "rowOf" (func $rowOf (param i32 i32 i32) (result i32)))
  (global $isOfOption (mut i32) (i32.const 0))
  (global $told (mut i32) (i32.const 0))
  (global $parts (mut i32) (i32.const 0))
  (global $known (mut i32) (i32.const 0))
  (global $lastRow (mut i32) (i32.const 0))

  (func (export "reserved") (result i32) (i32.const ${END}))

  (func $remember (param $slot i32) (param $family i32) (param $first i32) (param $second i32) (result i32) (local $row i32)
    (local.set $row (call $rowOf (local.get $family) (local.get $first) (local.get $second)))
    (if (i32.gt_s (local.get $row) (global.get $lastRow)) (then (global.set $lastRow (local.get $row))))
    (i32.store offset=${KNOWN} (local.get $slot) (i32.add (local.get $family) (i32.const 1)))
    (i32.store offset=${KNOWN + 4} (local.get $slot) (local.get $first))
    (i32.store offset=${KNOWN + 8} (local.get $slot) (local.get $second))
    (i32.store offset=${KNOWN + 12} (local.get $slot) (local.get $row))
    (global.set $known (i32.add (global.get $known) (i32.const 1)))
    (if (i32.eq (global.get $known) (i32.const ${SLOTS / 2})) (then
      (memory.fill (i32.const ${KNOWN}) (i32.const 0) (i32.const ${16 * SLOTS}))
      (global.set $known (i32.const 0))))
    (local.get $row))

  (func (export "see") (param $family i32) (param $first i32) (param $second i32) (param $value f64)
    (local $slot i32) (local $tag i32) (local $row i32) (local $at i32)
    (local.set $slot (i32.shl (i32.add (local.get $family) (i32.shr_u
      (i32.add (i32.mul (local.get $first) (i32.const -1640531535)) (i32.mul (local.get $second) (i32.const -2048144789)))
      (i32.const 15))) (i32.const 4)))
    (block $found (loop $next
      (local.set $slot (i32.and (local.get $slot) (i32.const ${16 * SLOTS - 1})))
      (local.set $tag (i32.load offset=${KNOWN} (local.get $slot)))
      (local.set $row (i32.load offset=${KNOWN + 12} (local.get $slot)))
      (br_if $found (i32.eqz (i32.or (i32.xor (local.get $tag) (i32.add (local.get $family) (i32.const 1))) (i32.or
        (i32.xor (i32.load offset=${KNOWN + 4} (local.get $slot)) (local.get $first))
        (i32.xor (i32.load offset=${KNOWN + 8} (local.get $slot)) (local.get $second))))))
      (if (local.get $tag) (then (local.set $slot (i32.add (local.get $slot) (i32.const ${16 * 4099}))) (br $next)))
      (local.set $row (call $remember (local.get $slot) (local.get $family) (local.get $first) (local.get $second)))))
    (if (i32.lt_s (local.get $row) (i32.const 0)) (then (return)))
    (if (f64.gt (f64.abs (local.get $value)) (f64.const ${LARGEST})) (then
      (local.set $value (f64.copysign (f64.const ${LARGEST}) (local.get $value)))))
    (local.set $value (f64.sub (f64.add (local.get $value) (f64.const ${(1.5 * 2 ** 52) / GRAIN})) (f64.const ${(1.5 * 2 ** 52) / GRAIN})))
    ${INCREASE}
    (if (i32.or (global.get $isOfOption) (i32.eq (global.get $told) (i32.const ${16 * MOST_TOLD}))) (then (return)))
    (i32.store offset=${TOLD} (global.get $told) (local.get $row))
    (f64.store offset=${TOLD + 8} (global.get $told) (local.get $value))
    (global.set $told (i32.add (global.get $told) (i32.const 16))))

  (func $take (export "take") (param $to i32) (param $tries f64) (result i32)
    (local $word i32) (local $bits i32) (local $row i32) (local $sum f64)
    (loop $words
      (local.set $bits (i32.load offset=${TOUCHED} (local.get $word)))
      (i32.store offset=${TOUCHED} (local.get $word) (i32.const 0))
      (block $done (loop $rows
        (br_if $done (i32.eqz (local.get $bits)))
        (local.set $row (i32.add (i32.shl (local.get $word) (i32.const 3)) (i32.ctz (local.get $bits))))
        (local.set $bits (i32.and (local.get $bits) (i32.sub (local.get $bits) (i32.const 1))))
        (local.set $sum (f64.load offset=${SUMS} (i32.shl (local.get $row) (i32.const 3))))
        (f64.store offset=${SUMS} (i32.shl (local.get $row) (i32.const 3)) (f64.const 0))
        (i32.store (local.get $to) (local.get $row))
        (f32.store offset=4 (local.get $to) (f32.demote_f64 (f64.div (local.get $sum) (local.get $tries))))
        (local.set $to (i32.add (local.get $to) (i32.shl (f64.ne (local.get $sum) (f64.const 0)) (i32.const 3))))
        (br $rows)))
      (local.set $word (i32.add (local.get $word) (i32.const 4)))
      (br_if $words (i32.le_u (i32.shl (local.get $word) (i32.const 3)) (global.get $lastRow))))
    (if (i32.eqz (global.get $isOfOption)) (then (i32.store offset=${PARTS} (global.get $parts) (global.get $told))))
    (global.set $isOfOption (i32.const 1))
    (local.get $to))

  (func (export "seePart") (param $part i32) (local $next i32) (local $end i32) (local $row i32) (local $at i32) (local $value f64)
    (if (i32.eqz (local.get $part)) (then
      (drop (call $take (i32.const ${TOLD}) (f64.const 1)))
      (global.set $isOfOption (i32.const 0))
      (global.set $told (i32.const 0))
      (global.set $parts (i32.const 0))
      (local.set $value (f64.const 1))
      ${INCREASE}))
    (if (i32.ge_u (local.get $part) (i32.const ${MOST_PARTS - 1})) (then (return)))
    (local.set $part (i32.shl (local.get $part) (i32.const 2)))
    (if (i32.eqz (global.get $isOfOption)) (then
      (loop $skipped
        (i32.store offset=${PARTS} (global.get $parts) (global.get $told))
        (global.set $parts (i32.add (global.get $parts) (i32.const 4)))
        (br_if $skipped (i32.le_u (global.get $parts) (local.get $part))))
      (return)))
    (if (i32.ge_u (local.get $part) (global.get $parts)) (then (return)))
    (local.set $next (i32.load offset=${PARTS} (local.get $part)))
    (local.set $end (i32.load offset=${PARTS + 4} (local.get $part)))
    (loop $each
      (if (i32.eq (local.get $next) (local.get $end)) (then (return)))
      (local.set $row (i32.load offset=${TOLD} (local.get $next)))
      (local.set $value (f64.neg (f64.load offset=${TOLD + 8} (local.get $next))))
      ${INCREASE}
      (local.set $next (i32.add (local.get $next) (i32.const 16)))
      (br $each)))`;
