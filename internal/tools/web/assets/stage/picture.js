// Reads the pictures that Go's internal/tools/web/picture writes. The layout is
// described there.

/** @import { Space, SpaceHeader } from "../space/tracker.js" */

/** @typedef {{X: number, Y: number}} Vec */
/** @typedef {{Center: Vec, Size: Vec, YUp: boolean, Minimap: boolean}} Camera */
/** @typedef {{Kind: number, Pos: Vec & {Z?: number}, Radius: number, Color: number, Text: string, Shake: number}} Burst */
/** @typedef {{From: Vec, To: Vec, Text: string, Color: number}} Label */
/** @typedef {{Keys: string, Does: string, Touch: string}} Help */

/**
 * @typedef {object} Tiles
 * @property {Vec} Origin
 * @property {number} CellSize
 * @property {number} Width
 * @property {number} Height
 * @property {{Color: number, Raised: boolean}[] | null} Palette
 */

/**
 * @typedef {object} HUD
 * @property {string} Status
 * @property {string} Banner
 * @property {{Name: string, Value: string, Color: number, Bar: number, Own: boolean}[] | null} Scores
 * @property {{Name: string, Fill: number, Color: number}[] | null} Meters
 * @property {Help[] | null} Help
 * @property {boolean} Stick
 */

/**
 * @typedef {object} Picture
 * @property {number} Tick
 * @property {number} DurationMs
 * @property {number} Shapes how many the scene had, on screen or not
 * @property {number} Visible
 * @property {number} Distant
 * @property {Camera} Camera
 * @property {number} Sky
 * @property {number} Ground
 * @property {boolean} HasTiles
 * @property {Tiles | null} Tiles only when they changed
 * @property {Burst[] | null} Bursts
 * @property {Label[] | null} Labels
 * @property {HUD} HUD
 * @property {SpaceHeader | null} Space
 * @property {Uint8Array} instances
 * @property {Uint8Array} spaceData
 * @property {Space} [space] what a tracker has made of the 3D part
 * @property {Uint8Array} cells
 */

export const INSTANCE_BYTES = 36;

/** Where each field of an instance starts. */
export const Field = { from: 0, to: 8, size: 16, angles: 24, color: 28, health: 32, glow: 33, kind: 34, style: 35 };

/** The kinds of instance: view's, then those that only the renderer makes. */
export const Kind = {
  circle: 0, box: 1, capsule: 2, triangle: 3, diamond: 4, hexagon: 5, creature: 6, car: 7,
  healthBar: 8, spark: 9, ring: 10, cloud: 11,
};

export const Style = { flat: 1, outline: 2, selected: 4, flash: 8 };

/**
 * @param {ArrayBuffer} bytes
 * @returns {Picture}
 */
export function decodePicture(bytes) {
  const headerBytes = new DataView(bytes).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, headerBytes)));
  const instances = new Uint8Array(bytes, 4 + headerBytes, (header.Visible + header.Distant) * INSTANCE_BYTES);
  const rest = new Uint8Array(bytes, instances.byteOffset + instances.length);
  const cellsAt = rest.length - (header.Tiles ? header.Tiles.Width * header.Tiles.Height : 0);
  return { ...header, instances, spaceData: rest.subarray(0, cellsAt), cells: rest.subarray(cellsAt) };
}

/**
 * Splits a view.Color into red, green, blue and alpha, from 0 to 255.
 * @param {number} color
 */
export function channels(color) {
  return [color >>> 24, (color >>> 16) & 255, (color >>> 8) & 255, color & 255];
}

/**
 * @param {Vec} a
 * @param {Vec} b
 * @param {number} t
 */
export function lerp(a, b, t) {
  return { X: a.X + (b.X - a.X) * t, Y: a.Y + (b.Y - a.Y) * t };
}
