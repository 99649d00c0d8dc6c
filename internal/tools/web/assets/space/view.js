// The way into this folder, which a stage loads at its first 3D picture.

import { SpaceLens } from "./lens.js";
import { add, mix } from "./math.js";
import { particlesOf } from "./particles.js";
import { SpaceRenderer } from "./renderer.js";
import { Tracker } from "./tracker.js";

/** @import { Bursts } from "../stage/bursts.js" */
/** @import { Picture } from "../stage/picture.js" */
/** @import { Space } from "./tracker.js" */

/**
 * Shows 3D scenes on a canvas of its own. That is made again when the detail
 * changes, since a context's depth buffer and antialiasing are fixed for life.
 */
export class SpaceView {
  lens = new SpaceLens();
  tracker = new Tracker();
  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  /** @type {SpaceRenderer | undefined} */
  #renderer;

  /**
   * @param {HTMLCanvasElement} flat the 2D canvas, whose place and size this one takes
   * @param {() => void} redraw
   */
  constructor(flat, redraw) {
    this.flat = flat;
    this.redraw = redraw;
  }

  get busy() {
    return this.#renderer?.pacer.busy ?? false;
  }

  /**
   * @param {{picture: Picture, space: Space, alpha: number, bursts: Bursts, now: number, detail: boolean}} frame
   * @param {{width: number, height: number}} screen in CSS pixels
   */
  draw({ picture, space, alpha, bursts, now, detail }, screen) {
    if (this.#renderer && this.#renderer.detail !== detail) this.close();
    const canvas = (this.#canvas ??= this.#open(detail));
    const { width, height } = this.flat;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const lens = Object.assign(this.lens, { width: screen.width, height: screen.height });
    lens.aim(space, alpha, bursts.shake(now));
    this.#renderer?.draw({ picture, space, alpha, lens, particles: particlesOf(bursts.playing(now), detail) });
  }

  /**
   * Returns the labels with their places on the screen.
   * @param {Space} space
   * @param {number} alpha
   */
  labels({ header, solids }, alpha) {
    return (header.Labels ?? []).map(({ Solid, Pos, Text, Color }) => {
      const solid = solids[Solid];
      return { Text, Color, at: this.lens.toScreen(solid ? add(Pos, mix(solid.from, solid.to, alpha)) : Pos) };
    });
  }

  close() {
    if (!this.#canvas) return;
    this.#canvas.remove();
    this.#renderer?.gl.getExtension("WEBGL_lose_context")?.loseContext();
    this.#canvas = this.#renderer = undefined;
    this.flat.hidden = false;
  }

  /** @param {boolean} detail */
  #open(detail) {
    const canvas = Object.assign(document.createElement("canvas"), { className: "space" });
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: detail });
    this.#renderer = gl ? new SpaceRenderer(gl, detail) : undefined;
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.close();
      this.redraw();
    });
    this.flat.after(canvas);
    this.flat.hidden = true;
    return canvas;
  }
}
