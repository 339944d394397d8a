// A decoder for Igor Pavlov's LZMA, in the one form that scripts/build-package.ts writes: lc = 3,
// lp = 0, pb = 0. It packs our wasm 18% smaller than gzip, the best that every host has built in.

/** Where each group of adaptive bit probabilities starts. A state is one of 12. */
const IS_MATCH = 0;
const IS_REPEAT = 12;
const NOT_LAST = 24;
const NOT_SECOND = 36;
const NOT_THIRD = 48;
const IS_LONG = 60;
const SLOTS = 72;
const NEAR_BITS = SLOTS + 4 * 64;
const LOW_BITS = NEAR_BITS + 128;
const LENGTH_SIZE = 2 + 8 + 8 + 256;
const MATCH_LENGTH = LOW_BITS + 16;
const REPEAT_LENGTH = MATCH_LENGTH + LENGTH_SIZE;
const LITERALS = REPEAT_LENGTH + LENGTH_SIZE;

/** The states from this one up follow a match, not a literal. */
const AFTER_MATCH = 7;

/** In place of a group's start: bits that are coded at even odds. */
const EVEN = -2;

/** The range decoder. Its range and code are unsigned numbers of 32 bits, held as signed ones. */
class Bits {
  private readonly chances = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  private readonly registers = Int32Array.of(-1, 0);
  private at = 5;

  constructor(private readonly packed: Uint8Array) {
    this.registers[1] = new DataView(packed.buffer, packed.byteOffset).getInt32(1);
  }

  /**
   * `count` bits, the highest first, each with a probability chosen by those before it. A literal
   * after a match is coded beside the byte `expected`, until a bit differs. The loop has masks in
   * place of branches, which a processor could only guess.
   */
  tree(start: number, count: number, expected = -1): number {
    const { chances, registers } = this;
    let range = registers[0] as number;
    let code = registers[1] as number;
    let agrees = expected < 0 ? 0 : 0x100;
    let node = 1;
    for (let place = count - 1; place >= 0; place--) {
      if (range >>> 24 === 0) {
        range <<= 8;
        code = (code << 8) | (this.packed[this.at++] as number);
      }
      const guess = (expected >> place) & 1;
      const index = start + node + (agrees << guess);
      const chance = start === EVEN ? 0 : (chances[index] as number);
      const bound = start === EVEN ? range >>> 1 : Math.imul(range >>> 11, chance);
      const bit = +((code ^ (1 << 31)) >= (bound ^ (1 << 31)));
      code = (code - (bound & -bit)) | 0;
      if (start === EVEN) {
        range = bound;
      } else {
        range = (bound + ((range - bound - bound) & -bit)) | 0;
        // The chance of a 0, out of 2048, moves 1/32 of the way to 2048, or to 0.
        chances[index] = chance + ((2048 - (2017 & -bit) - chance) >> 5);
      }
      agrees &= (bit ^ guess) - 1;
      node = (node << 1) | bit;
    }
    registers[0] = range;
    registers[1] = code;
    return node - (1 << count);
  }

  bit(index: number): number {
    return this.tree(index - 1, 1);
  }

  /** The same as `tree`, the lowest first. */
  reversed(start: number, count: number): number {
    const bits = this.tree(start, count);
    let value = 0;
    for (let i = 0; i < count; i++) value = 2 * value + ((bits >> i) & 1);
    return value;
  }

  length(start: number): number {
    if (!this.bit(start)) return 2 + this.tree(start + 2, 3);
    return this.bit(start + 1) ? 18 + this.tree(start + 18, 8) : 10 + this.tree(start + 10, 3);
  }

  /** How far back a match of this length starts. */
  distance(length: number): number {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot < 14) return base + this.reversed(NEAR_BITS + base - slot, count) + 1;
    return base + 16 * this.tree(EVEN, count - 4) + this.reversed(LOW_BITS, 4) + 1;
  }
}

/** Fills `out` from `packed`, a stream without its header. It yields after every `piece` bytes. */
export function* unpack(packed: Uint8Array, out: Uint8Array, piece: number): Generator<void> {
  const bits = new Bits(packed);
  const recent = [1, 1, 1, 1]; // The last four distances, the latest first.
  let state = 0;
  let at = 0;

  function symbol(): void {
    const afterMatch = state >= AFTER_MATCH;
    if (!bits.bit(IS_MATCH + state)) {
      const expected = afterMatch ? (out[at - (recent[0] as number)] as number) : -1;
      const previous = at > 0 ? (out[at - 1] as number) : 0;
      out[at++] = bits.tree(LITERALS + 0x300 * (previous >> 5), 8, expected);
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      return;
    }
    let length = 1;
    let place = 3;
    let distance: number;
    if (!bits.bit(IS_REPEAT + state)) {
      length = bits.length(MATCH_LENGTH);
      distance = bits.distance(length);
      state = afterMatch ? 10 : 7;
    } else {
      place = bits.bit(NOT_LAST + state);
      if (place && bits.bit(NOT_SECOND + state)) place = 2 + bits.bit(NOT_THIRD + state);
      if (place || bits.bit(IS_LONG + state)) length = bits.length(REPEAT_LENGTH);
      distance = recent[place] as number;
      state = afterMatch ? 11 : length > 1 ? 8 : 9;
    }
    for (; place > 0; place--) recent[place] = recent[place - 1] as number;
    recent[0] = distance;
    for (const end = at + length; at < end; at++) out[at] = out[at - distance] as number;
  }

  while (at < out.length) {
    for (const end = Math.min(at + piece, out.length); at < end; ) symbol();
    yield;
  }
}
