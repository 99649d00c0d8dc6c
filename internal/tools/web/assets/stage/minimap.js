import { Field, INSTANCE_BYTES, Kind, Style } from "./picture.js";

/** @import { Picture, Vec } from "./picture.js" */
/** @import { Lens } from "./lens.js" */
/** @import { TileImage } from "./renderer.js" */

const SIDE = 168;
const REFRESH_MS = 150;

/** A small picture of the whole world, with the screen's part framed. */
export class Minimap {
  canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { willReadFrequently: true }));
  #drawnAt = -Infinity;
  /** Its pixels per world unit. */
  #scale = 1;
  #bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  /** @type {TileImage | undefined} */
  #tileImage;
  /** @type {ImageData | undefined} */
  #background;

  constructor() {
    this.canvas.className = "minimap";
    this.canvas.hidden = true;
    this.canvas.width = this.canvas.height = SIDE;
  }

  /**
   * @param {Picture} picture
   * @param {TileImage | undefined} tileImage
   * @param {Lens} lens
   * @param {number} now
   */
  draw(picture, tileImage, lens, now) {
    this.canvas.hidden = !picture.Camera.Minimap;
    if (this.canvas.hidden || (picture.DurationMs > 0 && now - this.#drawnAt < REFRESH_MS)) return;
    this.#drawnAt = now;
    this.canvas.classList.toggle("y-up", picture.Camera.YUp);

    const dots = [...dotsOf(picture)];
    if (tileImage !== this.#tileImage) this.#setTiles(tileImage);
    if (!tileImage) dots.forEach(({ x, y }) => this.#include(x, y));
    const { left, top, right, bottom } = this.#bounds;
    const scale = (tileImage ? SIDE : SIDE * 0.88) / Math.max(right - left, bottom - top, 1e-6);
    this.#scale = scale;
    const toX = (/** @type {number} */ x) => (x - (left + right) / 2) * scale + SIDE / 2;
    const toY = (/** @type {number} */ y) => (y - (top + bottom) / 2) * scale + SIDE / 2;

    const image = new ImageData(SIDE, SIDE);
    if (this.#background) image.data.set(this.#background.data);
    const pixels = new Uint32Array(image.data.buffer);
    for (const { x, y, color } of dots) {
      const [column, row] = [Math.floor(toX(x)), Math.floor(toY(y))];
      if (column >= 0 && column < SIDE && row >= 0 && row < SIDE) pixels[row * SIDE + column] = color;
    }
    const context = this.#context;
    context.putImageData(image, 0, 0);

    for (const { x, y, color } of dots.filter((dot) => dot.marked).slice(-64)) {
      context.fillStyle = `rgb(${color & 255} ${(color >>> 8) & 255} ${(color >>> 16) & 255})`;
      context.fillRect(toX(x) - 2.5, toY(y) - 2.5, 5, 5);
    }
    if (picture.Space) return;
    const [width, height] = [(lens.width / lens.scale) * scale, (lens.height / lens.scale) * scale];
    context.strokeStyle = "#ffffffb0";
    context.strokeRect(toX(lens.center.X) - width / 2, toY(lens.center.Y) - height / 2, width, height);
  }

  /**
   * Returns the point of the world that is under a point of the window, or nearest to it.
   * @param {Vec} client
   */
  toWorld({ X, Y }) {
    const box = this.canvas.getBoundingClientRect();
    const { left, top, right, bottom } = this.#bounds;
    const fromMiddle = (/** @type {number} */ share) => ((Math.min(Math.max(share, 0), 1) - 0.5) * SIDE) / this.#scale;
    const down = this.canvas.classList.contains("y-up") ? -1 : 1;
    return {
      X: (left + right) / 2 + fromMiddle((X - box.left) / box.width) || 0,
      Y: (top + bottom) / 2 + down * fromMiddle((Y - box.top) / box.height) || 0,
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #include(x, y) {
    if (!Number.isFinite(x + y)) return;
    const { left, top, right, bottom } = this.#bounds;
    this.#bounds = { left: Math.min(left, x), top: Math.min(top, y), right: Math.max(right, x), bottom: Math.max(bottom, y) };
  }

  /** @param {TileImage | undefined} tileImage */
  #setTiles(tileImage) {
    this.#tileImage = tileImage;
    this.#background = undefined;
    if (!tileImage) return;
    const { Origin: { X, Y }, CellSize, Width, Height } = tileImage.tiles;
    this.#bounds = { left: X, top: Y, right: X + Width * CellSize, bottom: Y + Height * CellSize };
    const source = new OffscreenCanvas(Width, Height);
    source.getContext("2d", { willReadFrequently: true })?.putImageData(tileImage.pixels, 0, 0);
    const scale = SIDE / Math.max(Width, Height);
    this.#context.clearRect(0, 0, SIDE, SIDE);
    this.#context.drawImage(source, (SIDE - Width * scale) / 2, (SIDE - Height * scale) / 2, Width * scale, Height * scale);
    this.#background = this.#context.getImageData(0, 0, SIDE, SIDE);
  }
}

/**
 * Yields the shapes that are objects, and not bars, rings or faint overlays.
 * @param {Picture} picture
 */
function* dotsOf({ instances }) {
  const view = new DataView(instances.buffer, instances.byteOffset, instances.length);
  for (let at = 0; at < instances.length; at += INSTANCE_BYTES) {
    const faint = instances[at + Field.color + 3] < 128 || instances[at + Field.style] & Style.outline;
    if (faint || instances[at + Field.kind] === Kind.healthBar) continue;
    yield {
      x: view.getFloat32(at + Field.to, true),
      y: view.getFloat32(at + Field.to + 4, true),
      color: view.getUint32(at + Field.color, true),
      marked: instances[at + Field.glow] > 0 || instances[at + Field.kind] === Kind.car,
    };
  }
}
