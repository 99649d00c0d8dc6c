// A stage shows a stream of pictures at the display's own rate.

import { button, cssColor, el } from "../dom.js";
import { Bursts } from "./bursts.js";
import { Gestures } from "./gestures.js";
import { Lens } from "./lens.js";
import { Minimap } from "./minimap.js";
import { decodePicture, lerp } from "./picture.js";
import { Renderer, paintTiles } from "./renderer.js";

/** @import { SpaceLens } from "../space/lens.js" */
/** @import { SpaceView } from "../space/view.js" */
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
  /** @type {SpaceView | undefined} once a 3D picture has come */
  spaceView;
  /** Frames drawn in the last second. */
  framesPerSecond = 0;
  /** @type {Picture | undefined} the one being shown */
  picture;

  #canvas = document.createElement("canvas");
  #text = document.createElement("canvas");
  #textContext = /** @type {CanvasRenderingContext2D} */ (this.#text.getContext("2d"));
  #hasText = false;
  #minimap = new Minimap();
  #bursts = new Bursts();
  /** @type {Picture[]} those that wait for the 3D code to load */
  #early = [];
  #recenter = button("Reset view", () => this.#moveView((lens) => lens.reset()));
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
    root.prepend(this.#canvas, this.#text, this.#minimap.canvas, this.#recenter);
    Object.assign(this.#recenter, { className: "recenter", hidden: true });
    this.gestures = new Gestures(this, this.#minimap.canvas);
    const gl = this.#canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (gl) this.#renderer = new Renderer(gl);
    else root.append(el("p.no-webgl", "This browser has WebGL2 turned off, so the game cannot be drawn."));
    this.#canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.#canvas.addEventListener("webglcontextrestored", () => {
      if (gl) this.#renderer = new Renderer(gl);
      this.redraw();
    });
    new ResizeObserver(() => this.#resize()).observe(root);

    const frame = (/** @type {number} */ now) => {
      requestAnimationFrame(frame);
      if (this.#renderer?.pacer.busy || this.spaceView?.busy) return;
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
    const mustWait = this.#early.length > 0 || (picture.Space && !this.spaceView);
    if (!mustWait) this.#enqueue(picture);
    else if (this.#early.push(picture) === 1) void this.#loadSpace();
    return picture;
  }

  /** A 2D game never downloads this code. */
  async #loadSpace() {
    const { SpaceView } = await import("../space/view.js");
    this.spaceView = new SpaceView(this.#canvas, () => this.redraw());
    for (const picture of this.#early.splice(0)) this.#enqueue(picture);
  }

  /** @param {Picture} picture */
  #enqueue(picture) {
    if (picture.Tiles) this.#tileImage = paintTiles(picture.Tiles, picture.cells);
    if (!picture.HasTiles) this.#tileImage = undefined;
    picture.space = this.spaceView?.tracker.follow(picture);
    this.#bursts.start((picture.Space ?? picture).Bursts ?? [], performance.now());
    this.#queue.push(picture);
    while (this.#queue.length > MAX_QUEUED) this.#nextPicture();
  }

  /** @param {string} name a quality, or anything else to follow the frame rate */
  setQuality(name) {
    this.#automatic = !Object.hasOwn(QUALITIES, name);
    this.#quality = this.#automatic ? (this.#renderer?.pacer.software ? "low" : "high") : /** @type {Quality} */ (name);
    this.#resize();
  }

  /** The 3D part of the picture being shown. */
  get space() {
    return this.picture?.space;
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#moveView((lens) => lens.zoomBy(factor));
  }

  /** @param {Vec} drag in CSS pixels */
  panBy(drag) {
    this.#moveView((lens) => lens.panBy(drag));
  }

  /** @param {Vec} drag in CSS pixels */
  orbitBy(drag) {
    this.#moveView(() => this.spaceView?.lens.orbitBy(drag));
  }

  /** @param {Vec} client a point of the window */
  lookAtMinimap(client) {
    this.#moveView((lens) => lens.lookAt(this.#minimap.toWorld(client)));
  }

  /** @param {(lens: Lens | SpaceLens) => void} move */
  #moveView(move) {
    const lens = (this.space && this.spaceView?.lens) ?? this.lens;
    move(lens);
    this.#recenter.hidden = !lens.moved;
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
    const { space } = picture;
    const alpha = this.#alpha;
    lens.aim(this.#fromCamera ?? picture.Camera, picture.Camera, alpha, shake);
    if (space) {
      this.spaceView?.draw({ picture, space, alpha, bursts: this.#bursts, now, detail }, lens);
    } else {
      this.spaceView?.close();
      this.#renderer?.draw({ picture, alpha, lens, tileImage: this.#tileImage, particles: this.#bursts.instances(now, detail), detail });
    }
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
    const { space } = picture;
    for (const { From, To, Text, Color } of space ? [] : (picture.Labels ?? [])) {
      this.#write(Text, this.lens.toScreen(lerp(From, To, this.#alpha)), 0, 12, Color, 1);
    }
    for (const { Text, at, Color } of (space && this.spaceView?.labels(space, this.#alpha)) ?? []) {
      this.#write(Text, at, 0, 12, Color, 1);
    }
    for (const { burst, t } of this.#bursts.texts(now)) {
      const at = space ? this.spaceView?.lens.toScreen({ Z: 0, ...burst.Pos }) : this.lens.toScreen(burst.Pos);
      this.#write(burst.Text, at, 10 + 36 * Math.sqrt(t), 17, burst.Color, 1 - t * t);
    }
  }

  /**
   * @param {string} text
   * @param {Vec | undefined} at on the screen
   * @param {number} rise in CSS pixels
   * @param {number} size in CSS pixels
   * @param {number} color
   * @param {number} opacity
   */
  #write(text, at, rise, size, color, opacity) {
    if (!at) return;
    const { X, Y } = at;
    const context = Object.assign(this.#textContext, {
      font: `700 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle",
      lineJoin: "round", lineWidth: 3, strokeStyle: "#070a10d0", fillStyle: cssColor(color), globalAlpha: opacity,
    });
    context.strokeText(text, X, Y - rise);
    context.fillText(text, X, Y - rise);
    this.#hasText = true;
  }
}
