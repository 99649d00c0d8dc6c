/** @typedef {{X: number, Y: number, Z: number}} Vec3 */
/** @typedef {[number, number, number, number]} Quat x, y, z and w */

/** @type {(X: number, Y: number, Z: number) => Vec3} */
export const vec3 = (X, Y, Z) => ({ X, Y, Z });

export const ZERO = vec3(0, 0, 0);

/** Returns a + b × k. @type {(a: Vec3, b: Vec3, k?: number) => Vec3} */
export const add = (a, b, k = 1) => vec3(a.X + b.X * k, a.Y + b.Y * k, a.Z + b.Z * k);

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const sub = (a, b) => add(a, b, -1);

/** @type {(v: Vec3, k: number) => Vec3} */
export const scale = (v, k) => add(ZERO, v, k);

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => vec3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

/** @type {(v: Vec3) => number} */
export const length = (v) => Math.sqrt(dot(v, v));

/** @type {(v: Vec3) => Vec3} */
export const normalize = (v) => scale(v, 1 / (length(v) || 1));

/** @type {(a: Vec3, b: Vec3, t: number) => Vec3} */
export const mix = (a, b, t) => add(a, sub(b, a), t);

/** @type {(v: Vec3) => number[]} */
export const xyz = (v) => [v.X, v.Y, v.Z];

/** @type {(numbers: ArrayLike<number>, at: number) => Vec3} */
export const vec3At = (numbers, at) => vec3(numbers[at], numbers[at + 1], numbers[at + 2]);

/** @type {(q: Quat, v: Vec3) => Vec3} */
export function rotate(q, v) {
  const axis = vec3At(q, 0);
  return add(v, cross(axis, add(cross(axis, v), v, q[3])), 2);
}

/** Returns the rotation by r and then by q. @type {(q: Quat, r: Quat) => Quat} */
export function compose(q, r) {
  const [a, b] = [vec3At(q, 0), vec3At(r, 0)];
  const { X, Y, Z } = add(add(cross(a, b), b, q[3]), a, r[3]);
  return [X, Y, Z, q[3] * r[3] - dot(a, b)];
}

/**
 * Returns the axes of something that looks along a direction and stands upright.
 * @param {number} yaw from +Z toward +X, of the way back to the viewer
 * @param {number} pitch of the same, above the level
 */
export function basis(yaw, pitch) {
  const back = vec3(Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
  const right = vec3(Math.cos(yaw), 0, -Math.sin(yaw));
  return { right, up: cross(back, right), back };
}

/** Returns the yaw and pitch that `basis` takes. @type {(back: Vec3) => [number, number]} */
export const anglesOf = ({ X, Y, Z }) => [Math.atan2(X, Z), Math.atan2(Y, Math.hypot(X, Z))];

/**
 * Returns a matrix, column by column, whose rows each measure along an axis from an origin and add a constant.
 * @param {Vec3} origin
 * @param {[Vec3, number][]} rows
 */
export function matrix(origin, rows) {
  const cells = rows.map(([axis, constant]) => [...xyz(axis), constant - dot(axis, origin)]);
  return [0, 1, 2, 3].flatMap((column) => cells.map((row) => row[column]));
}
