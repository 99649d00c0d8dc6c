// Reverses Go's abridge.go, which has the layout.

const LISTED_AS_IT_IS = 1;
const LISTED_AS_STEP = 2;

/** @typedef {{text: Uint8Array, operand: number, next: number, last: number}} Phrase `next` is where its list goes on */

/** @param {ArrayBuffer} abridged */
export function unabridge(abridged) {
  const from = new Uint8Array(abridged);
  const sizeAt = (/** @type {number} */ at) => new DataView(abridged).getUint32(at, true);
  const module = new Uint8Array(sizeAt(0));
  /** @type {(Phrase | null)[]} by code */
  const phrases = new Array(256).fill(null);
  const escape = from[4];
  let read = 6;
  for (let left = from[5]; left > 0; left--) {
    const end = read + 3 + from[read + 2];
    phrases[from[read]] = { text: from.subarray(read + 3, end), operand: from[read + 1], next: end + 4, last: 0 };
    read = end + 4 + sizeAt(end);
  }

  for (let written = 0; read < from.length; read++) {
    const phrase = phrases[from[read]];
    if (!phrase) {
      module[written++] = from[from[read] === escape ? ++read : read];
      continue;
    }
    for (let i = 0; i < phrase.text.length; i++) module[written++] = phrase.text[i];
    if (phrase.operand === LISTED_AS_IT_IS) {
      do module[written++] = from[phrase.next];
      while (from[phrase.next++] & 0x80);
    } else if (phrase.operand === LISTED_AS_STEP) {
      for (let digits = step(phrase, from); digits > 1; digits >>= 7) module[written++] = (digits & 0x7f) | (digits >> 7 > 1 ? 0x80 : 0);
    }
  }
  return module;
}

/**
 * Returns a phrase's next number, as its digits with a 1 above them.
 * @param {Phrase} phrase
 * @param {Uint8Array} from
 */
function step(phrase, from) {
  let zigzag = 0;
  for (let shift = 0, more = true; more; shift += 7) {
    zigzag |= (from[phrase.next] & 0x7f) << shift;
    more = from[phrase.next++] >= 0x80;
  }
  phrase.last += (zigzag >> 1) ^ -(zigzag & 1);
  return phrase.last;
}
