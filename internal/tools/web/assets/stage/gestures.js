// Lets the viewer move the view of any game: by the wheel, the middle button,
// two fingers or the minimap. The game hears nothing of these.

/** @import { Stage } from "./stage.js" */
/** @import { Vec } from "./picture.js" */

/** In a game with a stick, a finger that lands this long after the first is not a pinch. */
const PINCH_WITHIN_MS = 250;

/** A press that moves less than this is a click. */
export const DRAG_PIXELS = 6;

export class Gestures {
  /** Whether any drag moves the view, as no game is listening. */
  free = false;
  /** Called when a press that the game has seen turns out to be a gesture. */
  onTakeOver = () => {};

  /** @type {Map<number, {at: Vec, time: number}>} the pointers that are down */
  #pointers = new Map();
  /** @type {"game" | "drag" | "pan" | "minimap"} what they are doing; a drag is the game's too */
  #use = "game";

  /**
   * @param {Stage} stage
   * @param {HTMLElement} minimap
   */
  constructor(stage, minimap) {
    this.stage = stage;
    this.minimap = minimap;
    stage.root.addEventListener("wheel", (event) => {
      event.preventDefault();
      stage.zoomBy(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 400, 0.2)));
    }, { passive: false });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      stage.root.addEventListener(type, (event) => this.#onPointer(event), { capture: true });
    }
  }

  /** @param {PointerEvent} event */
  #onPointer(event) {
    if (event.type === "pointerdown") this.#press(event);
    const pointer = this.#pointers.get(event.pointerId);
    if (!pointer) return;
    if (this.#use === "pan" || this.#use === "minimap") event.stopImmediatePropagation();
    if (event.type === "pointerup" || event.type === "pointercancel") this.#pointers.delete(event.pointerId);
    else this.#move(pointer, { X: event.clientX, Y: event.clientY });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { stage } = this;
    if (event.target instanceof Element && event.target.closest("button, .touch-button")) return;
    if (event.isPrimary) this.#pointers.clear();
    const [first] = this.#pointers.values();
    if (!first) {
      const onMinimap = event.target === this.minimap && event.button === 0;
      this.#use = onMinimap ? "minimap" : event.button === 1 || (this.free && event.button === 2) ? "pan" : "game";
    } else if (this.#pointers.size > 1 || (stage.picture?.HUD.Stick && !this.free && event.timeStamp - first.time > PINCH_WITHIN_MS)) {
      return;
    } else {
      this.#use = "pan";
      this.onTakeOver();
    }
    this.#pointers.set(event.pointerId, { at: { X: event.clientX, Y: event.clientY }, time: event.timeStamp });
    stage.root.setPointerCapture(event.pointerId);
  }

  /**
   * @param {{at: Vec}} pointer
   * @param {Vec} to
   */
  #move(pointer, to) {
    const { stage } = this;
    const drag = { X: to.X - pointer.at.X, Y: to.Y - pointer.at.Y };
    const other = [...this.#pointers.values()].find((each) => each !== pointer);
    if (this.#use === "game" && Math.hypot(drag.X, drag.Y) <= DRAG_PIXELS) return;
    if (this.#use === "game") this.#use = "drag";

    if (other) {
      const gap = (/** @type {Vec} */ at) => Math.max(Math.hypot(at.X - other.at.X, at.Y - other.at.Y), 20);
      stage.zoomBy(gap(to) / gap(pointer.at));
      stage.panBy({ X: drag.X / 2, Y: drag.Y / 2 });
    } else if (this.#use === "minimap") {
      stage.lookAtMinimap(to);
    } else if (this.#use === "pan" || (this.free && !stage.space)) {
      stage.panBy(drag);
    } else if (this.free || stage.space?.orbit) {
      stage.orbitBy(drag);
    }
    pointer.at = to;
  }
}
