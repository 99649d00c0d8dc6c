// Shows a scene's view.HUD over the stage.

import { cssColor, el, setText } from "../dom.js";

/** @import { HUD } from "./picture.js" */

/**
 * @param {number} fill
 * @param {number} color
 */
function gauge(fill, color) {
  const bar = el("i");
  bar.style.width = `${Math.min(Math.max(fill, 0), 1) * 100}%`;
  bar.style.background = cssColor(color);
  return el("span.gauge", bar);
}

/** What a finger does in place of the mouse. */
const TOUCHES = new Map([["click", "Tap"], ["left click", "Tap"], ["right click", "Hold"], ["drag", "Drag"]]);

/** @param {{Keys: string, Does: string}} help */
const helpEntry = ({ Keys, Does }) => el("span", el("kbd", Keys), Does);

/** @param {HUD} hud */
function touchHelp({ Help, Stick }) {
  if (!Help || Stick) return null;
  const own = Help.map(({ Keys, Does }) => ({ Keys: TOUCHES.get(Keys.toLowerCase()) ?? "", Does })).filter(({ Keys }) => Keys);
  return [...own, { Keys: "Two fingers", Does: "move and zoom" }];
}

export class Hud {
  #status = el("div.hud-status");
  #banner = el("div.hud-banner");
  #scores = el("div.hud-scores");
  #meters = el("div.hud-meters");
  #help = el("div.hud-help");
  #touchHelp = el("div.hud-help.for-touch");
  /** @type {Map<HTMLElement, string>} what each list last showed */
  #shown = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(el("div.hud", el("div.hud-top", this.#status, this.#scores), this.#banner, el("div.hud-bottom", this.#meters, this.#help, this.#touchHelp)));
  }

  /** @param {HUD} hud */
  show(hud) {
    setText(this.#status, hud.Status);
    setText(this.#banner, hud.Banner);
    this.#list(this.#scores, hud.Scores, ({ Name, Value, Color, Bar, Own }) => {
      const card = el(Own ? "div.score.own" : "div.score", el("span.name", Name), el("b", Value));
      card.style.setProperty("--color", cssColor(Color));
      if (Bar > 0) card.append(gauge(Bar, Color));
      return card;
    });
    this.#list(this.#meters, hud.Meters, ({ Name, Fill, Color }) => el("div.meter", Name, gauge(Fill, Color)));
    this.#list(this.#help, hud.Help, helpEntry);
    this.#list(this.#touchHelp, touchHelp(hud), helpEntry);
  }

  /**
   * @template T
   * @param {HTMLElement} list
   * @param {T[] | null} items
   * @param {(item: T) => HTMLElement} build
   */
  #list(list, items, build) {
    const key = JSON.stringify(items);
    if (this.#shown.get(list) === key) return;
    this.#shown.set(list, key);
    list.replaceChildren(...(items ?? []).map(build));
  }
}
