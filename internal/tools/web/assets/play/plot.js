import { el, setText } from "../dom.js";

const SAMPLES = 100;
const [WIDTH, HEIGHT] = [270, 48];

/** A figure, with a small plot of its recent values. */
export class Plot {
  /** @type {number[]} */
  #values = [];
  #figure = el("b");
  #canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  // A plot is too small to be worth a trip to the GPU, and this option keeps it off.
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { willReadFrequently: true }));

  /**
   * @param {string} name
   * @param {string} color as #rrggbb
   * @param {number} leastRange the top of the plot is at least this, so that noise looks small
   * @param {(value: number) => string} format
   */
  constructor(name, color, leastRange, format) {
    this.color = color;
    this.leastRange = leastRange;
    this.format = format;
    this.element = el("div.plot", el("div", name, this.#figure), this.#canvas);
  }

  /**
   * @param {number} value
   * @param {boolean} visible whether it is worth drawing
   */
  add(value, visible) {
    if (this.#values.push(value) > SAMPLES) this.#values.shift();
    setText(this.#figure, this.format(value));
    if (visible) this.#draw();
  }

  #draw() {
    const context = this.#context;
    const top = Math.max(this.leastRange, ...this.#values) * 1.1;
    const bottom = Math.min(0, ...this.#values);
    const step = WIDTH / (SAMPLES - 1);
    const left = WIDTH - (this.#values.length - 1) * step;
    const toY = (/** @type {number} */ value) => (HEIGHT - 2) * (1 - (value - bottom) / (top - bottom));
    context.clearRect(0, 0, WIDTH, HEIGHT);
    context.beginPath();
    this.#values.forEach((value, i) => context.lineTo(left + i * step, toY(value)));
    Object.assign(context, { lineWidth: 2.5, lineJoin: "round", strokeStyle: this.color, fillStyle: `${this.color}28` });
    context.stroke();
    context.lineTo(WIDTH, toY(0));
    context.lineTo(left, toY(0));
    context.fill();
  }
}
