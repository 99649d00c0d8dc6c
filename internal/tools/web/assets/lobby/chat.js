// A room's chat: its log, which outlasts a reload, and the newest lines over the game.

import { el } from "../dom.js";
import { showOverGame } from "../play/overlay.js";
import { recall, remember } from "../storage.js";

/** @typedef {{Name: string, Text: string, ToTeam?: boolean}} Line */

const MAX_LINES = 100;

/** @param {Line} line */
const row = ({ Name, Text, ToTeam }) => el("li", el("b", `${Name || "Player"}${ToTeam ? " (to the team)" : ""}: `), Text);

export class Chat {
  log = el("ol.events.chat");
  /** @type {Line[]} */
  #lines;
  /** @type {HTMLElement[]} */
  #unsent = [];

  /** @param {string} code of the room */
  constructor(code) {
    this.key = `chat ${code}`;
    this.#lines = JSON.parse(recall("sessionStorage", this.key) || "[]");
    this.log.append(...this.#lines.map(row));
    // A log that is hidden, or not yet in the page, can't be scrolled.
    new ResizeObserver(() => (this.log.scrollTop = this.log.scrollHeight)).observe(this.log);
  }

  /** @param {Line} line */
  add({ Name, Text, ToTeam }) {
    const line = { Name, Text, ToTeam };
    this.#lines = [...this.#lines, line].slice(-MAX_LINES);
    remember("sessionStorage", this.key, JSON.stringify(this.#lines));
    this.log.insertBefore(row(line), this.#unsent[0] ?? null);
    if (this.log.children.length > MAX_LINES + this.#unsent.length) this.log.firstElementChild?.remove();
    this.log.scrollTop = this.log.scrollHeight;
    showOverGame(row(line));
  }

  /** @param {string[]} texts our own lines that the relay has yet to answer */
  showUnsent(texts) {
    for (const old of this.#unsent) old.remove();
    this.#unsent = texts.map((text) => el("li.unsent", el("b", "Sending: "), text));
    this.log.append(...this.#unsent);
    if (texts.length > 0) this.log.scrollTop = this.log.scrollHeight;
  }
}
