// Reads the .lzma files that an export makes, as the LZMA SDK's specification describes them. Browsers can
// only undo gzip, which leaves Go's tools and packages half as large again.

/** The start of each file: 4 bits of context for a literal, none from its position, and a window of 32 MB. See export/wasm. */
export const LZMA_MARK = [4, 0, 0, 0, 2];

// Where each kind of probability begins in their table.
const [IS_MATCH, IS_REP, IS_REP0, IS_REP1, IS_REP2, IS_LONG] = [0, 12, 24, 36, 48, 60];
const [SLOTS, NEAR, ALIGN, LENGTHS, REP_LENGTHS, LITERALS] = [72, 328, 456, 472, 746, 1020];
const odds = new Uint16Array(LITERALS + (0x300 << 4));

// The range decoder's state is in an array because variables would box numbers of 32 bits, at half the speed.
const [RANGE, CODE, AT] = [0, 1, 2];
const coder = new Uint32Array(3);
/** @type {Uint8Array} */
let input = new Uint8Array();

function refill() {
  coder[RANGE] <<= 8;
  coder[CODE] = (coder[CODE] << 8) | input[coder[AT]++];
}

/** @param {number} at  of its probability */
function bit(at) {
  if (coder[RANGE] >>> 24 === 0) refill();
  const chance = odds[at];
  const bound = Math.imul(coder[RANGE] >>> 11, chance) >>> 0;
  if (coder[CODE] < bound) {
    coder[RANGE] = bound;
    odds[at] = chance + ((2048 - chance) >> 5);
    return 0;
  }
  coder[RANGE] -= bound;
  coder[CODE] -= bound;
  odds[at] = chance - (chance >> 5);
  return 1;
}

function evenBit() {
  if (coder[RANGE] >>> 24 === 0) refill();
  coder[RANGE] >>>= 1;
  if (coder[CODE] < coder[RANGE]) return 0;
  coder[CODE] -= coder[RANGE];
  return 1;
}

/** @type {(at: number, bits: number) => number} highest bit first */
function tree(at, bits) {
  let node = 1;
  for (let i = 0; i < bits; i++) node = (node << 1) | bit(at + node);
  return node - (1 << bits);
}

/** @type {(at: number, bits: number) => number} lowest bit first */
function reversedTree(at, bits) {
  let value = 0;
  for (let i = 0, node = 1; i < bits; i++) {
    node = (node << 1) | bit(at + node);
    value |= (node & 1) << i;
  }
  return value;
}

/** @type {(at: number, expected: number) => number} a literal that follows a match, which would have gone on with another byte */
function matchedLiteral(at, expected) {
  let node = 1;
  for (let shift = 7, alike = true; shift >= 0; shift--) {
    const hint = (expected >> shift) & 1;
    node = (node << 1) | bit(at + (alike ? (1 + hint) << 8 : 0) + node);
    alike &&= (node & 1) === hint;
  }
  return node & 255;
}

const length = (/** @type {number} */ at) => (!bit(at) ? 2 + tree(at + 2, 3) : !bit(at + 1) ? 10 + tree(at + 10, 3) : 18 + tree(at + 18, 8));

/** @param {number} count  the length of the match */
function distance(count) {
  const slot = tree(SLOTS + (Math.min(count - 2, 3) << 6), 6);
  if (slot < 4) return slot + 1;
  const bits = (slot >> 1) - 1;
  const base = (2 | (slot & 1)) << bits;
  if (slot < 14) return base + reversedTree(NEAR + base - slot, bits) + 1;
  let middle = 0;
  for (let i = 4; i < bits; i++) middle = (middle << 1) | evenBit();
  return base + (middle << 4) + reversedTree(ALIGN, 4) + 1;
}

/** @param {Uint8Array<ArrayBuffer>} file */
export function fromLZMA(file) {
  const header = new DataView(file.buffer, file.byteOffset);
  const out = new Uint8Array(header.getUint32(5, true));
  input = file;
  coder.set([0xffffffff, header.getUint32(14), 18]);
  odds.fill(1024);
  const recent = new Int32Array([1, 1, 1, 1]); // distances
  for (let at = 0, state = 0; at < out.length; ) {
    if (!bit(IS_MATCH + state)) {
      const context = LITERALS + 0x300 * (at && out[at - 1] >> 4);
      out[at] = state < 7 ? tree(context, 8) : matchedLiteral(context, out[at - recent[0]]);
      at++;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let count = 1;
    let reused = 3;
    let back;
    if (!bit(IS_REP + state)) {
      back = distance((count = length(LENGTHS)));
      state = state < 7 ? 7 : 10;
    } else {
      reused = !bit(IS_REP0 + state) ? 0 : !bit(IS_REP1 + state) ? 1 : 2 + bit(IS_REP2 + state);
      back = recent[reused];
      if (reused > 0 || bit(IS_LONG + state)) count = length(REP_LENGTHS);
      state = state >= 7 ? 11 : count === 1 ? 9 : 8;
    }
    for (; reused > 0; reused--) recent[reused] = recent[reused - 1];
    recent[0] = back;
    if (back < 1 || back > at) throw new Error("a part of Go was damaged on its way here");
    for (const end = at + count; at < end; at++) out[at] = out[at - back];
  }
  input = new Uint8Array();
  if (coder[AT] > file.length) throw new Error("a part of Go was cut short on its way here");
  return out;
}
