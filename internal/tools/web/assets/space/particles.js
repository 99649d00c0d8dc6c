// The particles of view.Burst3. As in 2D, each one's place is a function of its burst's age.

import { channels } from "../stage/picture.js";
import { MARK, PUFF, SPARKS, WAVE, easeOut } from "../stage/bursts.js";
import { add, basis, vec3, xyz } from "./math.js";

/** @import { Burst } from "../stage/picture.js" */
/** @import { Vec3 } from "./math.js" */

export const Particle = { spark: 0, ring: 1, cloud: 2 };

/** A particle is a position, a radius, a color of four numbers, and a kind. */
export const PARTICLE_WORDS = 9;

/**
 * @param {Iterable<{burst: Burst, t: number, seed: number}>} playing
 * @param {boolean} detail
 */
export function particlesOf(playing, detail) {
  /** @type {number[]} */
  const words = [];
  for (const { burst: { Kind, Pos, Radius: radius, Color }, t, seed } of playing) {
    const center = vec3(Pos.X, Pos.Y, Pos.Z ?? 0);
    const [red, green, blue, alpha] = channels(Color || 0xffffffff).map((channel) => channel / 255);
    /** @type {(kind: number, at: Vec3, size: number, opacity: number) => void} */
    const put = (kind, at, size, opacity) => void words.push(...xyz(at), size, red, green, blue, alpha * opacity, kind);
    if (Kind === WAVE) put(Particle.ring, center, radius * easeOut(t), 1 - t * t);
    if (Kind === MARK) put(Particle.ring, center, radius * (1 - 0.75 * easeOut(t)), 1 - t * t);
    if (Kind === PUFF) put(Particle.cloud, add(center, vec3(0, radius * t, 0)), radius * (0.4 + easeOut(t)), 0.7 * (1 - t) * Math.min(12 * t, 1));
    if (Kind !== SPARKS) continue;
    put(Particle.spark, center, radius * 0.7, Math.max(1 - 3 * t, 0));
    for (let i = 0; i < (detail ? 20 : 6); i++) {
      const { back } = basis((seed + i * 0.381966) * 2 * Math.PI, 1.4 * ((seed * 31 + i * 0.569840) % 1) - 0.1);
      const flown = add(center, back, radius * easeOut(t) * (0.5 + 0.7 * ((seed * 97 + i * 0.754877) % 1)));
      put(Particle.spark, add(flown, vec3(0, -0.3 * radius * t * t, 0)), radius * 0.09 * (1 - 0.5 * t), 1 - t * t);
    }
  }
  return new Float32Array(words);
}
