// Turns the 3D part of each picture into what the renderer draws. Its layout is
// described in Go's internal/tools/web/picture.

import { KIND_FORMS, meshForm } from "./forms.js";
import { ZERO, add, compose, length, mix, normalize, rotate, scale, sub, vec3, vec3At } from "./math.js";

/** @import { Form } from "./forms.js" */
/** @import { Quat, Vec3 } from "./math.js" */
/** @import { Burst, Picture } from "../stage/picture.js" */

/**
 * @typedef {object} SpaceHeader
 * @property {{Eye: Vec3, Target: Vec3, FieldOfView: number, Orbit: boolean}} Camera
 * @property {Vec3} Sun
 * @property {number} SunColor
 * @property {number} Haze
 * @property {number} ShadowDistance
 * @property {boolean} Corrected
 * @property {number} Solids
 * @property {number} Lines
 * @property {{Form: number, Vertices: number, Triangles: number, Colors: number, Smooth: boolean}[] | null} NewMeshes
 * @property {Burst[] | null} Bursts
 * @property {{Solid: number, Pos: Vec3, Text: string, Color: number}[] | null} Labels
 */

/**
 * A point's move during one picture.
 * @typedef {object} Trail
 * @property {Vec3} from
 * @property {Vec3} to where it is shown, which after a rollback is not yet where it is
 * @property {Vec3} actual
 * @property {Vec3} velocity per tick
 * @property {boolean} cut whether it has jumped there
 */

/** @typedef {Trail & {fromTurn: Quat, toTurn: Quat, size: Vec3, form: Form}} Solid */
/** @typedef {{form: Form, translucent: boolean, first: number, count: number}} Group */

/**
 * @typedef {object} Space
 * @property {SpaceHeader} header
 * @property {Trail} eye
 * @property {Trail} target
 * @property {boolean} orbit
 * @property {Solid[]} solids
 * @property {Float32Array} instances of the groups, one after another
 * @property {Group[]} groups
 * @property {Uint8Array} lines
 */

const SOLID_WORDS = 15;
const Word = { position: 0, rotation: 3, size: 7, color: 10, look: 11, form: 12, parent: 13, previous: 14 };
export const LINE_BYTES = 28;

/** An instance is two positions, two rotations, a size, a color and a look. */
export const INSTANCE_WORDS = 19;

/** The time in which the jump that a rollback caused shrinks by half. */
const CORRECTION_HALF_LIFE_MS = 40;

/** Follows solids from picture to picture. It must be given every one, in order. */
export class Tracker {
  /** @type {Map<number, Form>} */
  #meshes = new Map();
  /** @type {Space | undefined} */
  #last;
  #tick = 0;
  #step = { ticks: 0, corrected: false, kept: 0, teleport: 0 };

  /**
   * @param {Picture} picture
   * @returns {Space | undefined}
   */
  follow({ Space: header, spaceData: data, Tick, DurationMs }) {
    const last = DurationMs > 0 ? this.#last : undefined;
    this.#last = undefined;
    if (!header) return undefined;
    const floats = new Float32Array(data.buffer, data.byteOffset, header.Solids * SOLID_WORDS);
    const ints = new Int32Array(data.buffer, data.byteOffset, floats.length);
    const lines = data.subarray(floats.byteLength, floats.byteLength + header.Lines * LINE_BYTES);
    const known = this.#withNewMeshes(header, data.subarray(floats.byteLength + lines.length));
    this.#meshes = new Map();
    this.#step = {
      ticks: Tick - this.#tick, corrected: header.Corrected, kept: 2 ** (-DurationMs / CORRECTION_HALF_LIFE_MS),
      teleport: last ? Math.max(length(sub(last.eye.to, last.target.to)), 1) : 0,
    };
    this.#tick = Tick;

    /** @type {Solid[]} */
    const solids = [];
    for (let at = 0; at < floats.length; at += SOLID_WORDS) {
      const number = ints[at + Word.form];
      const form = KIND_FORMS[number] ?? known.get(number);
      if (number >= KIND_FORMS.length) this.#meshes.set(number, form);
      solids.push(this.#solid(floats, at, form, solids[ints[at + Word.parent]], last?.solids[ints[at + Word.previous]]));
    }
    const framing = length(sub(header.Camera.Eye, header.Camera.Target)) === 0;
    const { Eye, Target } = framing ? frameAll(solids, lines) : header.Camera;
    this.#last = {
      header, solids, lines, orbit: framing || header.Camera.Orbit, ...arrange(solids, ints),
      eye: this.#trail(Eye, last?.eye), target: this.#trail(Target, last?.target),
    };
    return this.#last;
  }

  /**
   * @param {SpaceHeader} header
   * @param {Uint8Array} data
   */
  #withNewMeshes(header, { buffer, byteOffset }) {
    let at = byteOffset;
    for (const { Form, Vertices, Triangles, Colors, Smooth } of header.NewMeshes ?? []) {
      const positions = new Float32Array(buffer, at, 3 * Vertices);
      const indices = new Uint32Array(buffer, at + positions.byteLength, 3 * Triangles);
      const colors = new Uint8Array(buffer, indices.byteOffset + indices.byteLength, 4 * Colors);
      at = colors.byteOffset + colors.length;
      this.#meshes.set(Form, meshForm(positions, indices, Colors > 0 ? colors : undefined, Smooth));
    }
    return this.#meshes;
  }

  /**
   * @param {Float32Array} floats
   * @param {number} at
   * @param {Form} form
   * @param {Solid | undefined} parent
   * @param {Solid | undefined} before
   * @returns {Solid}
   */
  #solid(floats, at, form, parent, before) {
    let position = vec3At(floats, at + Word.position);
    let toTurn = quatAt(floats, at + Word.rotation);
    if (parent) {
      position = add(parent.to, rotate(parent.toTurn, position));
      toTurn = compose(parent.toTurn, toTurn);
    }
    const { from, to, actual, velocity, cut } = parent ? carried(position, parent, before) : this.#trail(position, before);
    const { X, Y, Z } = vec3At(floats, at + Word.size);
    const size = vec3(Math.abs(X || 1), Math.abs(Y || X || 1), Math.abs(Z || X || 1));
    return { from, to, actual, velocity, cut, fromTurn: before && !cut ? before.toTurn : toTurn, toTurn, size, form };
  }

  /**
   * Draw sees only the present state, so after a rollback the correction is
   * taken to be the departure from the last velocity.
   * @param {Vec3} actual
   * @param {Trail | undefined} before
   * @returns {Trail}
   */
  #trail(actual, before) {
    if (!before) return { from: actual, to: actual, actual, velocity: ZERO, cut: true };
    const { ticks, corrected, kept, teleport } = this.#step;
    const move = sub(actual, before.actual);
    const surprise = add(move, before.velocity, -ticks);
    const measured = ticks > 0 ? scale(move, 1 / ticks) : before.velocity;
    const expected = length(surprise) <= teleport;
    if (!expected && length(move) > teleport) return { from: actual, to: actual, actual, velocity: measured, cut: true };
    const absorb = corrected && expected;
    const offset = add(sub(before.to, before.actual), surprise, absorb ? -1 : 0);
    // When every picture has a rollback, the velocity must still follow.
    return { from: before.to, to: add(actual, offset, kept), actual, velocity: mix(before.velocity, measured, absorb ? 0.3 : 1), cut: false };
  }
}

/**
 * @param {Vec3} to
 * @param {Trail} parent
 * @param {Trail | undefined} before
 * @returns {Trail}
 */
function carried(to, parent, before) {
  const from = before && !parent.cut ? before.to : add(to, sub(parent.from, parent.to));
  return { from, to, actual: to, velocity: parent.velocity, cut: parent.cut };
}

/**
 * @param {Float32Array} floats
 * @param {number} at
 * @returns {Quat}
 */
function quatAt(floats, at) {
  const [x, y, z, w] = [floats[at], floats[at + 1], floats[at + 2], floats[at + 3]];
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size > 0 ? [x / size, y / size, z / size, w / size] : [0, 0, 0, 1];
}

/**
 * Sorts solids into groups that each take one draw call, the translucent ones last.
 * @param {Solid[]} solids
 * @param {Int32Array} words
 */
function arrange(solids, words) {
  /** @type {Map<Form, number[]>[]} */
  const members = [new Map(), new Map()];
  const colorOf = (/** @type {number} */ index) => words[index * SOLID_WORDS + Word.color] || -1;
  solids.forEach(({ form }, index) => {
    const byForm = members[colorOf(index) >>> 24 === 255 ? 0 : 1];
    if (!byForm.get(form)?.push(index)) byForm.set(form, [index]);
  });
  const instances = new Float32Array(solids.length * INSTANCE_WORDS);
  const ints = new Int32Array(instances.buffer);
  /** @type {Group[]} */
  const groups = [];
  let at = 0;
  members.forEach((byForm, pass) => byForm.forEach((indices, form) => {
    groups.push({ form, translucent: pass === 1, first: at / INSTANCE_WORDS, count: indices.length });
    for (const index of indices) {
      const { from, to, fromTurn, toTurn, size } = solids[index];
      instances.set([from.X, from.Y, from.Z, to.X, to.Y, to.Z, size.X, size.Y, size.Z], at);
      instances.set(fromTurn, at + 9);
      instances.set(toTurn, at + 13);
      ints[at + 17] = colorOf(index);
      ints[at + 18] = words[index * SOLID_WORDS + Word.look];
      at += INSTANCE_WORDS;
    }
  }));
  return { instances, groups };
}

/**
 * @param {Solid[]} solids
 * @param {Uint8Array} lines
 */
function frameAll(solids, lines) {
  const spheres = solids.map(({ to, toTurn, size: { X, Y, Z }, form: { center, radius } }) => ({
    center: add(to, rotate(toTurn, vec3(center.X * X, center.Y * Y, center.Z * Z))), radius: radius * Math.max(X, Y, Z),
  }));
  const ends = new Float32Array(lines.buffer, lines.byteOffset, lines.length / 4);
  for (let at = 0; at < ends.length; at += LINE_BYTES / 4) {
    spheres.push({ center: vec3At(ends, at), radius: 0 }, { center: vec3At(ends, at + 3), radius: 0 });
  }
  const middle = (/** @type {keyof Vec3} */ axis) =>
    (spheres.reduce((low, s) => Math.min(low, s.center[axis] - s.radius), Infinity) +
      spheres.reduce((high, s) => Math.max(high, s.center[axis] + s.radius), -Infinity)) / 2 || 0;
  const Target = vec3(middle("X"), middle("Y"), middle("Z"));
  const radius = spheres.reduce((most, s) => Math.max(most, length(sub(s.center, Target)) + s.radius), 0) || 1;
  return { Target, Eye: add(Target, normalize(vec3(0.5, 0.7, 1)), 2.3 * radius) };
}
