// Plays view.Burst animations. Each particle's place is a function of its
// burst's age, so nothing is simulated and a slow frame loses nothing.

import { Field, INSTANCE_BYTES, Kind } from "./picture.js";

/** @import { Burst } from "./picture.js" */

export const [SPARKS, WAVE, MARK, PUFF] = [0, 1, 2, 3];
const LIFE_MS = [420, 480, 450, 650];
const TEXT_LIFE_MS = 900;
const MAX_BURSTS = 600;
const MAX_SPARKS = 10;
const WHITE = 0xf4f7fbff;

export const easeOut = (/** @type {number} */ t) => 1 - (1 - t) ** 3;

export class Bursts {
  /** @type {{burst: Burst, start: number, seed: number}[]} */
  #playing = [];
  #bytes = new Uint8Array(MAX_BURSTS * (MAX_SPARKS + 1) * INSTANCE_BYTES);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;
  #calm = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * @param {Burst[]} bursts
   * @param {number} now
   */
  start(bursts, now) {
    for (const burst of bursts) this.#playing.push({ burst, start: now, seed: Math.random() });
    this.#playing.splice(0, this.#playing.length - MAX_BURSTS);
  }

  get idle() {
    return this.#playing.length === 0;
  }

  /**
   * Yields the bursts that have particles, each with its progress from 0 to 1, and forgets those that are over.
   * @param {number} now
   */
  *playing(now) {
    this.#playing = this.#playing.filter(({ start }) => now - start < TEXT_LIFE_MS);
    for (const { burst, start, seed } of this.#playing) {
      const t = Math.max(now - start, 0) / LIFE_MS[burst.Kind];
      if (t < 1) yield { burst, t, seed };
    }
  }

  /**
   * Returns the particles as instances, valid until the next call.
   * @param {number} now
   * @param {boolean} detail
   */
  instances(now, detail) {
    this.#length = 0;
    for (const { burst, t, seed } of this.playing(now)) {
      const { Pos: { X, Y }, Radius: radius, Color: color } = burst;
      if (burst.Kind === SPARKS) this.#sparks(burst, t, seed, detail ? MAX_SPARKS : 3);
      if (burst.Kind === WAVE) this.#add(Kind.ring, X, Y, radius * easeOut(t), 1, 0, color, 1 - t * t);
      if (burst.Kind === PUFF) this.#add(Kind.cloud, X, Y, radius * (0.5 + easeOut(t)), 1, 0, color, 0.6 * (1 - t));
      if (burst.Kind === MARK) {
        this.#add(Kind.ring, X, Y, radius * (1 - 0.75 * easeOut(t)), 1, 0, color, 1 - t * t);
        this.#add(Kind.spark, X, Y, radius * 0.2, 1, 0, color, 1 - t);
      }
    }
    return this.#bytes.subarray(0, this.#length);
  }

  /**
   * Yields the floating texts, each with its progress from 0 to 1.
   * @param {number} now
   */
  *texts(now) {
    for (const { burst, start } of this.#playing) {
      if (burst.Text) yield { burst, t: Math.min(Math.max(now - start, 0) / TEXT_LIFE_MS, 1) };
    }
  }

  /**
   * Returns how far the camera is jolted, in CSS pixels.
   * @param {number} now
   */
  shake(now) {
    let strength = 0;
    for (const { burst, start } of this.#calm.matches ? [] : this.#playing) {
      strength = Math.max(strength, Math.min(burst.Shake, 1) * (1 - (now - start) / 300));
    }
    return { X: 14 * strength * Math.sin(now * 0.11), Y: 14 * strength * Math.cos(now * 0.087) };
  }

  /**
   * @param {Burst} burst
   * @param {number} t
   * @param {number} seed
   * @param {number} count
   */
  #sparks({ Pos: { X, Y }, Radius: radius, Color: color }, t, seed, count) {
    this.#add(Kind.spark, X, Y, radius * 0.7, 1, 0, color, Math.max(0.8 - 3 * t, 0));
    for (let i = 0; i < count; i++) {
      const angle = (seed + i * 0.381966) * 2 * Math.PI;
      const distance = radius * easeOut(t) * (0.5 + 0.7 * ((seed * 97 + i * 0.754877) % 1));
      const length = radius * 0.3 * (1 - 0.7 * t);
      this.#add(Kind.spark, X + Math.cos(angle) * distance, Y + Math.sin(angle) * distance, length, 0.3, angle, color, 1 - t * t);
    }
  }

  /**
   * @param {number} kind
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {number} aspect height over width
   * @param {number} angle
   * @param {number} color
   * @param {number} opacity
   */
  #add(kind, x, y, radius, aspect, angle, color, opacity) {
    const view = this.#view;
    const at = this.#length;
    [x, y, x, y, radius, radius * aspect].forEach((value, i) => view.setFloat32(at + Field.from + 4 * i, value, true));
    view.setInt16(at + Field.angles, (angle / Math.PI) * 32768, true);
    view.setInt16(at + Field.angles + 2, (angle / Math.PI) * 32768, true);
    view.setUint32(at + Field.color, color || WHITE);
    this.#bytes[at + Field.color + 3] *= opacity;
    this.#bytes[at + Field.kind] = kind;
    this.#length += INSTANCE_BYTES;
  }
}
