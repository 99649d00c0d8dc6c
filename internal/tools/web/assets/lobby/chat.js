// A room's chat: its log, which outlasts a reload, and the newest lines over the game.

import { byId, el } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @typedef {{Name: string, Text: string}} Line */

const MAX_LINES = 100;
const MAX_OVER_GAME = 5;
const OVER_GAME_MS = 12_000;

/** @param {Line} line */
const row = ({ Name, Text }) => el("li", el("b", `${Name || "Someone"}: `), Text);

export class Chat {
  log = el("ol.events.chat");
  /** @type {Line[]} */
  #lines;

  /** @param {string} code of the room */
  constructor(code) {
    this.key = `chat ${code}`;
    this.#lines = JSON.parse(recall("sessionStorage", this.key) || "[]");
    this.log.append(...this.#lines.map(row));
    // A log that is hidden, or not yet in the page, can't be scrolled.
    new ResizeObserver(() => (this.log.scrollTop = this.log.scrollHeight)).observe(this.log);
  }

  /** @param {Line} line */
  add({ Name, Text }) {
    const line = { Name, Text };
    this.#lines = [...this.#lines, line].slice(-MAX_LINES);
    remember("sessionStorage", this.key, JSON.stringify(this.#lines));
    this.log.append(row(line));
    if (this.log.children.length > MAX_LINES) this.log.firstElementChild?.remove();
    this.log.scrollTop = this.log.scrollHeight;

    const overGame = byId("recent-chat");
    const recent = overGame.appendChild(row(line));
    if (overGame.children.length > MAX_OVER_GAME) overGame.firstElementChild?.remove();
    setTimeout(() => recent.remove(), OVER_GAME_MS);
  }
}
