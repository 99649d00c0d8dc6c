// A form is the geometry that solids share: one of view's kinds, or a game's mesh.

import { ZERO, add, cross, length, normalize, sub, vec3, vec3At, xyz } from "./math.js";

/** @import { Vec3 } from "./math.js" */

/**
 * @typedef {object} Form
 * @property {Float32Array} positions
 * @property {Float32Array | undefined} normals absent if each triangle is shaded flat
 * @property {Uint8Array | undefined} colors
 * @property {Uint32Array} indices
 * @property {Vec3} center of a sphere that holds it
 * @property {number} radius
 */

export const SolidKind = { cuboid: 0, sphere: 1, cylinder: 2, cone: 3, pill: 4 };

const SIDES = 24;

/**
 * @param {Float32Array} positions
 * @param {Uint32Array} indices
 * @param {Uint8Array | undefined} colors
 * @param {boolean} smooth
 * @returns {Form}
 */
export function meshForm(positions, indices, colors, smooth) {
  const [low, high] = [[Infinity, Infinity, Infinity], [-Infinity, -Infinity, -Infinity]];
  positions.forEach((value, i) => {
    low[i % 3] = Math.min(low[i % 3], value);
    high[i % 3] = Math.max(high[i % 3], value);
  });
  const span = positions.length > 0 ? sub(vec3At(high, 0), vec3At(low, 0)) : ZERO;
  const center = positions.length > 0 ? add(vec3At(low, 0), span, 0.5) : ZERO;
  return { positions, indices, colors, normals: smooth ? smoothNormals(positions, indices) : undefined, center, radius: length(span) / 2 };
}

/**
 * @param {Float32Array} positions
 * @param {Uint32Array} indices
 */
function smoothNormals(positions, indices) {
  const normals = new Float32Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const [a, b, c] = corners.map((at) => vec3At(positions, at));
    const area = cross(sub(b, a), sub(c, a));
    for (const at of corners) normals.set(xyz(add(vec3At(normals, at), area)), at);
  }
  for (let at = 0; at < normals.length; at += 3) normals.set(xyz(normalize(vec3At(normals, at))), at);
  return normals;
}

/**
 * Spins an outline round the Y axis.
 * @param {number[][]} outline from the bottom up: radius, height, and the normal's radius and height
 * @returns {Form}
 */
function lathe(outline) {
  const [positions, normals, indices] = /** @type {number[][]} */ ([[], [], []]);
  outline.forEach(([radius, y, normalRadius, normalY], ring) => {
    for (let side = 0; side < SIDES; side++) {
      const [sin, cos] = [Math.sin((side * 2 * Math.PI) / SIDES), Math.cos((side * 2 * Math.PI) / SIDES)];
      positions.push(radius * sin, y, radius * cos);
      normals.push(normalRadius * sin, normalY, normalRadius * cos);
      const [here, next] = [ring * SIDES + side, ring * SIDES + ((side + 1) % SIDES)];
      if (ring > 0) indices.push(here - SIDES, next - SIDES, next, here - SIDES, next, here);
    }
  });
  return { ...meshForm(new Float32Array(positions), new Uint32Array(indices), undefined, false), normals: new Float32Array(normals) };
}

/** @param {number} half -1 for the lower and 1 for the upper */
function hemisphere(half) {
  return [0, 1, 2, 3, 4, 5, 6].map((step) => {
    const angle = ((half < 0 ? step - 6 : step) * Math.PI) / 12;
    return [Math.cos(angle), Math.sin(angle)];
  });
}

function cuboid() {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => xyz(vec3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1)));
  const faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
  return meshForm(new Float32Array(corners), new Uint32Array(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])), undefined, false);
}

const BOTTOM = [[0, -1, 0, -1], [1, -1, 0, -1]];

/** The forms of view's kinds, in order. A pill's positions are its caps' centers, from which the shader goes along the normal. */
export const KIND_FORMS = [
  cuboid(),
  lathe([...hemisphere(-1), ...hemisphere(1).slice(1)].map(([radius, y]) => [radius, y, radius, y])),
  lathe([...BOTTOM, [1, -1, 1, 0], [1, 1, 1, 0], [1, 1, 0, 1], [0, 1, 0, 1]]),
  lathe([...BOTTOM, [1, -1, 0.894, 0.447], [0.3, 0.4, 0.894, 0.447], [0, 1, 0.894, 0.447]]),
  lathe([-1, 1].flatMap((half) => hemisphere(half).map(([radius, y]) => [0, half, radius, y]))),
];
