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
      for (let digits = step(phrase, from); digits > 1; digits = Math.floor(digits / 128)) {
        module[written++] = (digits % 128) | (digits >= 2 * 128 ? 0x80 : 0);
      }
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
  for (let weight = 1, more = true; more; weight *= 128) {
    zigzag += (from[phrase.next] & 0x7f) * weight;
    more = from[phrase.next++] >= 0x80;
  }
  phrase.last += zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  return phrase.last;
}
