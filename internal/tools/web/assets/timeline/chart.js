// Draws three lanes against time. The present is near the right edge, and the
// past scrolls off to the left.

/** @typedef {{From: number, To: number, SentMs: number, ArrivesMs: number, Stream: boolean, Lost: boolean, Input: boolean}} Flight */

/**
 * Something that happened on a lane. A "tick" or "guess" is a step, and has the Color
 * of any command or new input that it ran. "again" gives a step the Color that a rollback led to.
 * @typedef {{Lane: number, AtMs: number, Kind: string, Tick: number, Text: string, Color: string}} Mark
 */

export const COLORS = {
  tick: "#33486e", guess: "#6f5bb5", replay: "#ff9f43", command: "#ffd95a", input: "#4fd8e8",
  packet: "#5aa2ff", stream: "#5fe08b", bad: "#ff6d7b",
};

/** @type {Record<string, string>} */
const colorByName = COLORS;

const LANES = 3;
const TICK_MS = 1000 / 30;
const CELL_HEIGHT = 26;
/** From the middle of a lane to the far edge of its second row of notes. */
const NOTES_HEIGHT = 49;
const HISTORY_MS = 4000;
const STEPS = new Set(["tick", "guess"]);

export class Chart {
  /** @type {Flight[]} */
  #flights = [];
  /** @type {Mark[]} */
  #marks = [];
  #frame = { width: 0, height: 0, now: 0, nowX: 0, pixelsPerMs: 1 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string[]} names of the lanes, from the top
   */
  constructor(canvas, names) {
    this.canvas = canvas;
    this.names = names;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  clear() {
    this.#flights = [];
    this.#marks = [];
  }

  /**
   * @param {Flight[]} flights
   * @param {Mark[]} marks
   * @param {number} now
   */
  add(flights, marks, now) {
    this.#flights = [...this.#flights.filter((flight) => flight.ArrivesMs > now - HISTORY_MS), ...flights];
    this.#marks = [...this.#marks.filter((mark) => mark.AtMs > now - HISTORY_MS), ...marks];
    for (const { Lane, Tick, Color } of marks.filter((mark) => mark.Kind === "again")) {
      const step = this.#marks.findLast((mark) => mark.Lane === Lane && mark.Tick === Tick && STEPS.has(mark.Kind));
      if (step) step.Color = Color;
    }
  }

  /** @param {number} now the engine's time, in milliseconds */
  draw(now) {
    const { canvas, context } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    this.#frame = { width, height, now, nowX: width * 0.86, pixelsPerMs: (width < 600 ? 23 : 32) / TICK_MS };
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });

    this.#drawAxes();
    for (const flight of this.#flights.toSorted((a, b) => Number(a.Input) - Number(b.Input))) this.#drawFlight(flight);
    for (let lane = 0; lane < LANES; lane++) {
      const marks = this.#marks.filter((mark) => mark.Lane === lane && mark.AtMs <= now);
      this.#drawSteps(lane, marks.filter((mark) => STEPS.has(mark.Kind)));
      this.#drawNotes(lane, marks.filter((mark) => mark.Text));
    }
  }

  /** @param {number} ms */
  #x(ms) {
    return this.#frame.nowX + (ms - this.#frame.now) * this.#frame.pixelsPerMs;
  }

  /** @param {number} lane */
  #y(lane) {
    const { height } = this.#frame;
    const margin = Math.max(height / (2 * LANES), NOTES_HEIGHT);
    return margin + (lane * (height - 2 * margin)) / (LANES - 1);
  }

  #drawAxes() {
    const { context } = this;
    const { width, height, now, nowX } = this.#frame;
    context.font = "10px system-ui, sans-serif";
    for (let ms = Math.floor(now / 100) * 100; this.#x(ms) > 0; ms -= 100) {
      context.fillStyle = "#ffffff0b";
      context.fillRect(this.#x(ms), 0, 1, height - 16);
      context.fillStyle = "#72819c";
      context.fillText(`${(ms / 1000).toFixed(1)} s`, this.#x(ms), height - 8);
    }
    context.fillStyle = "#ffffff09";
    this.names.forEach((_, lane) => context.fillRect(0, this.#y(lane) - CELL_HEIGHT / 2, width, CELL_HEIGHT));
    context.fillStyle = "#e6ecf7";
    context.fillRect(nowX, 16, 1, height - 32);
    context.fillText("now", nowX, 8);
    context.font = "600 11px system-ui, sans-serif";
    context.fillStyle = "#93a1ba";
    this.names.forEach((name, lane) => context.fillText(name, (nowX + width) / 2, this.#y(lane), width - nowX - 4));
  }

  /** @param {Flight} flight */
  #drawFlight({ From, To, SentMs, ArrivesMs, Stream, Lost, Input }) {
    const { context } = this;
    const progress = (this.#frame.now - SentMs) / Math.max(ArrivesMs - SentMs, 0.001);
    if (progress < 0 || this.#x(ArrivesMs) < 0) return;
    const edge = (Math.sign(To - From) * CELL_HEIGHT) / 2;
    const [x0, y0, x1, y1] = [this.#x(SentMs), this.#y(From) + edge, this.#x(ArrivesMs), this.#y(To) - edge];
    const travelled = Math.min(progress, Lost ? 0.5 : 1);
    const [x, y] = [x0 + (x1 - x0) * travelled, y0 + (y1 - y0) * travelled];
    const flying = travelled === progress;
    const color = Lost && !flying ? COLORS.bad : Input ? COLORS.input : Stream ? COLORS.stream : From === 1 ? COLORS.packet : "#93a1ba";
    Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: Input ? 3 : Stream ? 2.5 : 1, globalAlpha: Input ? 1 : flying || Stream ? 0.8 : 0.3 });
    context.beginPath();
    context.moveTo(x0, y0);
    context.lineTo(x, y);
    context.stroke();
    context.globalAlpha = 1;
    if (!flying && !Lost) return;
    context.beginPath();
    context.arc(x, y, (flying ? 3.5 : 2) + (Input ? 2 : 0), 0, 2 * Math.PI);
    context.fill();
  }

  /**
   * Each step is a cell that lasts until the next, so a fast-forward shows as
   * thin cells and a wait as a gap.
   * @param {number} lane
   * @param {Mark[]} steps
   */
  #drawSteps(lane, steps) {
    const { context } = this;
    const top = this.#y(lane) - CELL_HEIGHT / 2;
    context.font = "600 11px system-ui, sans-serif";
    steps.forEach((step, i) => {
      const left = this.#x(step.AtMs);
      const width = this.#x(Math.min(steps[i + 1]?.AtMs ?? this.#frame.now, step.AtMs + TICK_MS * 1.2)) - left;
      context.fillStyle = colorByName[step.Color || step.Kind];
      context.beginPath();
      context.roundRect(left, top, Math.max(width - 1.5, 1), CELL_HEIGHT, 4);
      context.fill();
      context.fillStyle = step.Color ? "#0a0e17" : "#e6ecf7";
      if (width >= 16) context.fillText(String(step.Tick % 1000), left + (width - 1.5) / 2, top + CELL_HEIGHT / 2, width - 3);
    });
  }

  /**
   * Notes stand beside their lane, in two rows so that close ones stay readable.
   * @param {number} lane
   * @param {Mark[]} notes
   */
  #drawNotes(lane, notes) {
    const { context } = this;
    const side = lane === LANES - 1 ? 1 : -1;
    const rowEnds = [-Infinity, -Infinity];
    context.font = "600 11px system-ui, sans-serif";
    const placed = notes.map(({ AtMs, Text, Color }) => {
      const x = this.#x(AtMs);
      const width = context.measureText(Text).width + 10;
      const left = Math.min(x, this.#frame.width - width);
      const row = left >= rowEnds[0] || rowEnds[0] <= rowEnds[1] ? 0 : 1;
      rowEnds[row] = left + width + 2;
      return { x, left, width, row, text: Text, color: colorByName[Color] ?? "#e6ecf7" };
    });
    // The outer row goes first, so that its stems pass behind the inner row's text.
    for (const { x, left, width, row, text, color } of placed.toSorted((a, b) => b.row - a.row)) {
      const y = this.#y(lane) + side * (CELL_HEIGHT / 2 + 11 + 16 * row);
      context.fillStyle = color;
      context.fillRect(x, this.#y(lane) + (side * CELL_HEIGHT) / 2, 1.5, side * (17 + 16 * row));
      context.fillStyle = "#0c121ee8";
      context.fillRect(left + 2, y - 7, width - 2, 15);
      context.fillStyle = color;
      context.fillText(text, left + width / 2 + 1, y + 1);
    }
  }
}
