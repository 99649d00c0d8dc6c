// The virtual stick and buttons of a touch screen.

import { el } from "../dom.js";

/** @import { HUD, Vec } from "../stage/picture.js" */

const STICK_RADIUS = 48;

export class TouchPad {
  /** @type {Vec | undefined} while a finger holds the stick */
  stick;

  #knob = el("i");
  #base = el("div.touch-stick", this.#knob);
  #buttons = el("div.touch-buttons");
  #layout = "";
  /** @type {{id: number, x: number, y: number} | undefined} */
  #finger;

  /**
   * @param {HTMLElement} root
   * @param {(key: string, down: boolean) => void} onKey
   */
  constructor(root, onKey) {
    this.root = root;
    this.onKey = onKey;
    this.#base.hidden = true;
    root.append(el("div.touch", this.#base, this.#buttons));
    const coarse = matchMedia("(pointer: coarse)");
    const followPointer = () => root.classList.toggle("touched", coarse.matches);
    coarse.addEventListener("change", followPointer);
    followPointer();
  }

  /** @param {HUD} hud */
  configure(hud) {
    const buttons = (hud.Help ?? []).filter((help) => help.Touch);
    const layout = JSON.stringify([hud.Stick, buttons]);
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#base.hidden = !hud.Stick;
    this.#buttons.replaceChildren(...buttons.map(({ Does, Touch }) => this.#button(Does, Touch)));
  }

  /**
   * Follows a finger on the stage, and reports whether the stick took it. The
   * stick centers itself wherever the finger lands.
   * @param {PointerEvent} event
   */
  handle(event) {
    this.root.classList.add("touched");
    if (event.target instanceof Node && this.#buttons.contains(event.target)) return true;
    if (event.type === "pointerdown" && !this.#base.hidden && !this.#finger) {
      this.#finger = { id: event.pointerId, x: event.clientX, y: event.clientY };
      const rest = this.#base.getBoundingClientRect();
      this.#base.style.translate = `${event.clientX - rest.left - rest.width / 2}px ${event.clientY - rest.top - rest.height / 2}px`;
    }
    if (this.#finger?.id !== event.pointerId) return false;
    const [x, y] = [event.clientX - this.#finger.x, event.clientY - this.#finger.y];
    const length = Math.max(Math.hypot(x, y), STICK_RADIUS);
    this.stick = { X: x / length, Y: y / length };
    this.#knob.style.translate = `${this.stick.X * STICK_RADIUS}px ${this.stick.Y * STICK_RADIUS}px`;
    if (event.type === "pointerup" || event.type === "pointercancel") this.release();
    return true;
  }

  /** Lets go of the stick. */
  release() {
    this.#finger = this.stick = undefined;
    this.#base.style.translate = this.#knob.style.translate = "";
  }

  /**
   * @param {string} label
   * @param {string} key
   */
  #button(label, key) {
    const button = el("div.touch-button", label);
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      button.addEventListener(type, () => {
        button.classList.toggle("down", type === "pointerdown");
        this.onKey(key, type === "pointerdown");
      });
    }
    return button;
  }
}
