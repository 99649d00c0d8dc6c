// Gathers keyboard, mouse, gamepad and touch into reports for Go's view.Device.

import { isTyping } from "../dom.js";
import { DRAG_PIXELS } from "../stage/gestures.js";
import { TouchPad } from "./touchpad.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { HUD, Vec } from "../stage/picture.js" */
/** @import { Send } from "../link.js" */

const LONG_TOUCH_MS = 400;
const DEAD_ZONE = 0.18;
const CURSOR_PIXELS_PER_MS = 0.9;

/** The standard gamepad's buttons, by index. */
const PAD_KEYS = [
  "PadA", "PadB", "PadX", "PadY", "PadLeftBumper", "PadRightBumper", "PadLeftTrigger", "PadRightTrigger",
  "", "", "MouseLeft", "MouseRight", "PadUp", "PadDown", "PadLeft", "PadRight",
];

/** Keys that would scroll the page or press its buttons. */
const SWALLOWED = /^(Arrow|Space$)/;

/**
 * Removes a stick's dead zone, and keeps it within the unit circle.
 * @param {number} x
 * @param {number} y
 */
function stickOf(x = 0, y = 0) {
  const length = Math.hypot(x, y);
  const scale = length > DEAD_ZONE ? Math.min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length : 0;
  return { X: x * scale, Y: y * scale };
}

/** Other devices, such as wheels and some headsets, have axes that mean something else or never rest. */
function standardPad() {
  try {
    return navigator.getGamepads?.().find((pad) => pad?.connected && pad.mapping === "standard");
  } catch {
    return undefined; // a permissions policy forbids gamepads
  }
}

export class Controls {
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} */
  #heldOnPad = new Set();
  /** @type {{Key: string, Down: boolean}[]} */
  #changes = [];
  /** @type {object[]} */
  #clicks = [];
  /** @type {Map<string, {screen: Vec, world: Vec, time: number, dragged: boolean}>} by button */
  #presses = new Map();
  /** In CSS pixels, since the camera moves the world under a resting mouse. */
  #pointer = { X: 0, Y: 0 };
  #padStick = { X: 0, Y: 0 };
  #polledAt = 0;
  #lastReport = "";

  /**
   * @param {Stage} stage
   * @param {HTMLElement} cursor shown when a gamepad moves the pointer
   * @param {Send} send
   */
  constructor(stage, cursor, send) {
    this.stage = stage;
    this.cursor = cursor;
    this.send = send;
    this.touchPad = new TouchPad(stage.root, (key, down) => this.#key(key, down));
    stage.gestures.onTakeOver = () => this.#cancelPress();
    this.#pointer = { X: stage.root.clientWidth / 2, Y: stage.root.clientHeight / 2 };

    addEventListener("keydown", (event) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      const onControl = event.target instanceof Element && event.target.matches(":is(button, input, a):focus-visible");
      if (SWALLOWED.test(event.code) && !onControl) event.preventDefault();
      this.#key(event.code, true);
    });
    addEventListener("keyup", (event) => {
      this.#key(event.code, false);
      // macOS reports no release of a key that is let go while Cmd is down.
      if (event.code.startsWith("Meta")) [...this.#held].filter((key) => !/^(Mouse|Pad)/.test(key)).forEach((key) => this.#key(key, false));
    });
    addEventListener("blur", () => this.#releaseAll());
    stage.root.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      stage.root.addEventListener(type, (event) => this.#onPointer(event));
    }
  }

  /** @param {HUD} hud */
  configure(hud) {
    this.touchPad.configure(hud);
  }

  /** Reads the gamepad and reports what has changed. Call it every frame. */
  poll() {
    const now = performance.now();
    this.#pollGamepad(Math.min(now - this.#polledAt, 50));
    this.#polledAt = now;
    this.#report();
  }

  /** @param {PointerEvent} event */
  #onPointer(event) {
    if (event.target instanceof HTMLButtonElement) return;
    const touch = event.pointerType === "touch";
    if (touch && this.touchPad.handle(event)) return this.#report();
    if (!event.isPrimary) return;
    const { left, top } = this.stage.root.getBoundingClientRect();
    this.#pointer = { X: event.clientX - left, Y: event.clientY - top };
    this.cursor.hidden = true;
    if (event.type === "pointercancel") this.#presses.clear();
    if (event.type === "pointerdown") this.stage.root.setPointerCapture(event.pointerId);
    // A second button raises no pointerdown of its own, so read them all.
    this.#button("MouseLeft", (event.buttons & 1) !== 0, touch, event.shiftKey);
    this.#button("MouseRight", (event.buttons & 2) !== 0, touch, event.shiftKey);
  }

  /**
   * @param {string} key
   * @param {boolean} down
   * @param {boolean} touch
   * @param {boolean} shift
   */
  #button(key, down, touch, shift) {
    const screen = this.#pointer;
    const world = this.stage.lens.toWorld(screen);
    const press = this.#presses.get(key);
    if (press) press.dragged ||= Math.hypot(screen.X - press.screen.X, screen.Y - press.screen.Y) > DRAG_PIXELS;
    if (down && !press) this.#presses.set(key, { screen, world, time: performance.now(), dragged: false });
    if (!down && press) {
      const long = touch && !press.dragged && performance.now() - press.time > LONG_TOUCH_MS;
      this.#clicks.push({ Button: long ? "MouseRight" : key, From: press.world, To: world, Ray: this.#ray(), Dragged: press.dragged, Shift: shift });
      this.#presses.delete(key);
    }
    this.#key(key, down);
  }

  /** @param {number} elapsed */
  #pollGamepad(elapsed) {
    const pad = standardPad();
    this.#padStick = stickOf(pad?.axes[0], pad?.axes[1]);
    const aim = stickOf(pad?.axes[2], pad?.axes[3]);
    if (aim.X !== 0 || aim.Y !== 0) {
      const move = (/** @type {number} */ from, /** @type {number} */ by, /** @type {number} */ limit) =>
        Math.min(Math.max(from + by * elapsed * CURSOR_PIXELS_PER_MS, 0), limit);
      this.#pointer = { X: move(this.#pointer.X, aim.X, this.stage.lens.width), Y: move(this.#pointer.Y, aim.Y, this.stage.lens.height) };
      this.cursor.hidden = false;
      this.cursor.style.translate = `${this.#pointer.X}px ${this.#pointer.Y}px`;
    }
    PAD_KEYS.forEach((key, index) => {
      const down = pad?.buttons[index]?.pressed ?? false;
      if (!key || (!down && !this.#heldOnPad.delete(key))) return;
      if (down) this.#heldOnPad.add(key);
      if (key.startsWith("Mouse")) this.#button(key, down, false, false);
      else this.#key(key, down);
    });
  }

  /**
   * Reports a key at once: waiting for the next frame would add input delay.
   * @param {string} key
   * @param {boolean} down
   */
  #key(key, down) {
    if (this.#held.has(key) === down) return;
    if (down) this.#held.add(key);
    else this.#held.delete(key);
    this.#changes.push({ Key: key, Down: down });
    this.#report();
  }

  #ray() {
    return this.stage.space && this.stage.spaceView?.lens.toRay(this.#pointer);
  }

  /** Ends a press with no click. */
  #cancelPress() {
    this.#presses.clear();
    this.touchPad.release();
    this.#key("MouseLeft", false);
    this.#report();
  }

  /** The page hears of no release that happens while it lacks the focus. */
  #releaseAll() {
    this.#presses.clear();
    this.touchPad.release();
    for (const key of [...this.#held]) this.#key(key, false);
    this.#report();
  }

  #report() {
    const drag = this.#presses.get("MouseLeft");
    const device = {
      Keys: this.#changes.splice(0),
      Clicks: this.#clicks.splice(0),
      Stick: this.touchPad.stick ?? this.#padStick,
      Pointer: this.stage.lens.toWorld(this.#pointer),
      Ray: this.#ray(),
      Dragging: drag?.dragged ?? false,
      DragFrom: drag?.world,
    };
    const report = JSON.stringify(device);
    if (report !== this.#lastReport) this.send({ Device: device });
    this.#lastReport = report;
  }
}
