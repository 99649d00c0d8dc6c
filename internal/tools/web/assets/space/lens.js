import { ZERO, add, anglesOf, basis, dot, length, matrix, mix, normalize, scale, sub, vec3 } from "./math.js";

/** @import { Vec3 } from "./math.js" */
/** @import { Space } from "./tracker.js" */
/** @import { Vec } from "../stage/picture.js" */

const DEFAULT_FIELD_OF_VIEW = (50 * Math.PI) / 180;
const RADIANS_PER_PIXEL = 0.006;

/** The nearest that anything is seen, as a share of the distance to the target. */
const NEAR = 0.02;

/** Maps between space and the stage's CSS pixels. It adds the viewer's own turn, zoom and shift to the game's camera. */
export class SpaceLens {
  width = 1;
  height = 1;
  eye = ZERO;
  target = ZERO;
  distance = 1;
  axes = basis(0, 0);
  /** The CSS pixels that one unit spans, at a depth of one unit. */
  focal = 1;
  #own = { yaw: 0, pitch: 0, zoom: 1, shift: ZERO };
  #gameTarget = ZERO;

  /**
   * @param {Space} space
   * @param {number} alpha
   * @param {Vec} shake in CSS pixels
   */
  aim({ eye, target, header }, alpha, shake) {
    const t = eye.cut || target.cut ? 1 : alpha;
    const center = mix(target.from, target.to, t);
    const back = sub(mix(eye.from, eye.to, t), center);
    const [yaw, pitch] = anglesOf(back);
    const own = this.#own;
    // The viewer can't turn to below the ground, or over the top.
    own.pitch = Math.min(Math.max(own.pitch, Math.min(0.03 - pitch, 0)), Math.PI / 2 - pitch);
    const fieldOfView = Math.min(Math.abs(header.Camera.FieldOfView) || DEFAULT_FIELD_OF_VIEW, 3);
    this.focal = Math.min(this.width, this.height) / 2 / Math.tan(fieldOfView / 2);
    this.#gameTarget = center;
    this.target = add(center, own.shift);
    this.distance = (length(back) || 1) / own.zoom;
    this.eye = add(this.target, basis(yaw + own.yaw, pitch + own.pitch).back, this.distance);
    this.axes = basis(yaw + own.yaw + shake.X / this.focal, pitch + own.pitch + shake.Y / this.focal);
  }

  get moved() {
    const { yaw, pitch, zoom, shift } = this.#own;
    return yaw !== 0 || pitch !== 0 || zoom !== 1 || shift !== ZERO;
  }

  reset() {
    this.#own = { yaw: 0, pitch: 0, zoom: 1, shift: ZERO };
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#own.zoom = Math.min(Math.max(this.#own.zoom * factor, 0.1), 30);
  }

  /** @param {Vec} drag in CSS pixels */
  orbitBy({ X, Y }) {
    this.#own.yaw -= X * RADIANS_PER_PIXEL;
    this.#own.pitch += Y * RADIANS_PER_PIXEL;
  }

  /** @param {Vec} drag in CSS pixels, which the ground follows */
  panBy({ X, Y }) {
    const { right } = this.axes;
    const perPixel = this.distance / this.focal;
    this.#own.shift = add(add(this.#own.shift, right, -X * perPixel), vec3(right.Z, 0, -right.X), Y * perPixel);
  }

  /** @param {Vec} place on the minimap, whose Y is the Z of space */
  lookAt({ X, Y }) {
    this.#own.shift = vec3(X - this.#gameTarget.X, 0, Y - this.#gameTarget.Z);
  }

  /** From space to clip space, with no far plane. */
  get matrix() {
    const { right, up, back } = this.axes;
    const forward = scale(back, -1);
    return matrix(this.eye, [
      [scale(right, (2 * this.focal) / this.width), 0], [scale(up, (2 * this.focal) / this.height), 0],
      [scale(forward, 1 - 1e-6), -2 * NEAR * this.distance], [forward, 0],
    ]);
  }

  /**
   * @param {Vec3} point
   * @returns {Vec | undefined} undefined behind the eye
   */
  toScreen(point) {
    const { right, up, back } = this.axes;
    const away = sub(point, this.eye);
    const depth = -dot(away, back);
    if (depth < NEAR * this.distance) return undefined;
    return { X: this.width / 2 + (dot(away, right) * this.focal) / depth, Y: this.height / 2 - (dot(away, up) * this.focal) / depth };
  }

  /** @param {Vec} screen */
  toRay({ X, Y }) {
    const { right, up, back } = this.axes;
    return { From: this.eye, Direction: normalize(add(add(scale(back, -this.focal), right, X - this.width / 2), up, this.height / 2 - Y)) };
  }
}
