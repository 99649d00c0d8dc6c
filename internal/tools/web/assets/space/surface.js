import { SpaceRenderer } from "./renderer.js";

/** @import { Frame } from "./renderer.js" */

/**
 * The canvas of 3D scenes. It is made at the first of them, and again when the
 * detail changes, since a context's depth buffer and antialiasing are fixed for life.
 */
export class SpaceSurface {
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
   * @param {Frame} frame
   * @param {boolean} detail
   */
  draw(frame, detail) {
    if (this.#renderer && this.#renderer.detail !== detail) this.close();
    const canvas = (this.#canvas ??= this.#open(detail));
    const { width, height } = this.flat;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#renderer?.draw(frame);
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
