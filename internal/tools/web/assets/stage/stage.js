// A stage shows a stream of pictures at the display's own rate.

import { cssColor, el } from "../dom.js";
import { Bursts } from "./bursts.js";
import { Lens } from "./lens.js";
import { Minimap } from "./minimap.js";
import { decodePicture, lerp } from "./picture.js";
import { Renderer, paintTiles } from "./renderer.js";

/** @import { Camera, Picture, Vec } from "./picture.js" */
/** @import { TileImage } from "./renderer.js" */

/** Each quality's most device pixels per CSS pixel, and whether it has shadows. Best first. */
const QUALITIES = {
  high: { density: 2, detail: true },
  medium: { density: 1, detail: true },
  low: { density: 0.6, detail: false },
};

/** @typedef {keyof typeof QUALITIES} Quality */

const MAX_QUEUED = 2;

/** The pictures' worth of motion kept in hand, so that uneven arrival doesn't show. */
const TARGET_BACKLOG = 0.8;

export class Stage {
  lens = new Lens();
  /** Frames drawn in the last second. */
  framesPerSecond = 0;
  /** Moves the view from the game's camera, in CSS pixels. */
  pan = { X: 0, Y: 0 };
  /** @type {Picture | undefined} the one being shown */
  picture;

  #canvas = document.createElement("canvas");
  #text = document.createElement("canvas");
  #textContext = /** @type {CanvasRenderingContext2D} */ (this.#text.getContext("2d"));
  #hasText = false;
  #minimap = new Minimap();
  #bursts = new Bursts();
  /** @type {Renderer | undefined} */
  #renderer;
  /** @type {TileImage | undefined} */
  #tileImage;
  /** @type {Picture[]} */
  #queue = [];
  /** @type {Camera | undefined} */
  #fromCamera;
  #alpha = 1;
  #stale = true;
  #lastFrame = 0;
  #second = { start: 0, frames: 0, slow: 0 };
  /** @type {Quality} */
  #quality = "high";
  #automatic = true;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onFrame called before each frame is drawn
   */
  constructor(root, onFrame) {
    this.root = root;
    root.prepend(this.#canvas, this.#text, this.#minimap.canvas);
    const gl = this.#canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (gl) this.#renderer = new Renderer(gl);
    else root.append(el("p.no-webgl", "This browser has WebGL2 turned off, so the game cannot be drawn."));
    this.#canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.#canvas.addEventListener("webglcontextrestored", () => {
      if (gl) this.#renderer = new Renderer(gl);
      this.redraw();
    });
    new ResizeObserver(() => this.#resize()).observe(root);
    root.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 400, 0.2)));
    }, { passive: false });

    const frame = (/** @type {number} */ now) => {
      requestAnimationFrame(frame);
      if (this.#renderer?.busy) return;
      onFrame();
      this.#frame(now);
    };
    requestAnimationFrame(frame);
  }

  /**
   * Queues a picture, and returns it decoded.
   * @param {ArrayBuffer} bytes
   */
  show(bytes) {
    const picture = decodePicture(bytes);
    if (picture.Tiles) this.#tileImage = paintTiles(picture.Tiles, picture.cells);
    if (!picture.HasTiles) this.#tileImage = undefined;
    this.#bursts.start(picture.Bursts ?? [], performance.now());
    this.#queue.push(picture);
    while (this.#queue.length > MAX_QUEUED) this.#nextPicture();
    return picture;
  }

  /** @param {string} name a quality, or anything else to follow the frame rate */
  setQuality(name) {
    this.#automatic = !Object.hasOwn(QUALITIES, name);
    this.#quality = this.#automatic ? (this.#renderer?.software ? "low" : "high") : /** @type {Quality} */ (name);
    this.#resize();
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.lens.zoomBy(factor);
    this.pan = { X: this.pan.X * factor, Y: this.pan.Y * factor };
    this.redraw();
  }

  /** Draws the next frame even if nothing is moving. */
  redraw() {
    this.#stale = true;
  }

  #resize() {
    const width = (this.lens.width = Math.max(this.root.clientWidth, 1));
    const height = (this.lens.height = Math.max(this.root.clientHeight, 1));
    const density = Math.min(devicePixelRatio, QUALITIES[this.#quality].density);
    [this.#canvas.width, this.#canvas.height] = [Math.ceil(width * density), Math.ceil(height * density)];
    [this.#text.width, this.#text.height] = [width * devicePixelRatio, height * devicePixelRatio];
    this.#textContext.scale(devicePixelRatio, devicePixelRatio);
    this.redraw();
  }

  #nextPicture() {
    const next = /** @type {Picture} */ (this.#queue.shift());
    this.#fromCamera = (this.picture ?? next).Camera;
    this.picture = next;
    this.redraw();
  }

  /** @param {number} elapsed milliseconds since the last frame */
  #advance(elapsed) {
    const backlog = 1 - this.#alpha + this.#queue.length;
    let remaining = elapsed * (1 + 0.2 * (backlog - TARGET_BACKLOG));
    for (;;) {
      const duration = this.picture?.DurationMs ?? 0;
      const needed = (1 - this.#alpha) * duration;
      if (remaining < needed) {
        this.#alpha += remaining / duration;
        return;
      }
      this.#alpha = 1;
      if (this.#queue.length === 0) return;
      remaining -= needed;
      this.#nextPicture();
      this.#alpha = 0;
    }
  }

  /** @param {number} now */
  #frame(now) {
    const alphaBefore = this.#alpha;
    this.#advance(now - this.#lastFrame);
    this.#measure(now);
    const { picture, lens } = this;
    const still = !this.#stale && this.#alpha === alphaBefore && this.#bursts.idle;
    if (!picture || still) return;
    this.#stale = false;

    const shake = this.#bursts.shake(now);
    const { detail } = QUALITIES[this.#quality];
    lens.aim(this.#fromCamera ?? picture.Camera, picture.Camera, this.#alpha, { X: this.pan.X + shake.X, Y: this.pan.Y + shake.Y });
    const particles = this.#bursts.instances(now, detail);
    this.#renderer?.draw({ picture, alpha: this.#alpha, lens, tileImage: this.#tileImage, particles, detail });
    this.#minimap.draw(picture, this.#tileImage, lens, now);
    this.#drawText(picture, now);
  }

  /**
   * Counts frames, and lowers an automatic quality after three slow seconds.
   * @param {number} now
   */
  #measure(now) {
    const second = this.#second;
    second.frames++;
    this.#lastFrame = now;
    if (now - second.start < 1000) return;
    this.framesPerSecond = (second.frames * 1000) / (now - second.start);
    this.#second = { start: now, frames: 0, slow: this.framesPerSecond < 28 ? second.slow + 1 : 0 };
    if (this.#automatic && this.#second.slow >= 3 && this.#quality !== "low") {
      this.#quality = this.#quality === "high" ? "medium" : "low";
      this.#second.slow = 0;
      this.#resize();
    }
  }

  /**
   * @param {Picture} picture
   * @param {number} now
   */
  #drawText(picture, now) {
    if (this.#hasText) this.#textContext.clearRect(0, 0, this.lens.width, this.lens.height);
    this.#hasText = false;
    for (const { From, To, Text, Color } of picture.Labels ?? []) {
      this.#write(Text, lerp(From, To, this.#alpha), 0, 12, Color, 1);
    }
    for (const { burst, t } of this.#bursts.texts(now)) {
      this.#write(burst.Text, burst.Pos, 10 + 36 * Math.sqrt(t), 17, burst.Color, 1 - t * t);
    }
  }

  /**
   * @param {string} text
   * @param {Vec} world
   * @param {number} rise in CSS pixels
   * @param {number} size in CSS pixels
   * @param {number} color
   * @param {number} opacity
   */
  #write(text, world, rise, size, color, opacity) {
    const { X, Y } = this.lens.toScreen(world);
    const context = Object.assign(this.#textContext, {
      font: `700 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle",
      lineJoin: "round", lineWidth: 3, strokeStyle: "#070a10d0", fillStyle: cssColor(color), globalAlpha: opacity,
    });
    context.strokeText(text, X, Y - rise);
    context.fillText(text, X, Y - rise);
    this.#hasText = true;
  }
}
