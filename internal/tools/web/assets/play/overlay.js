// Lines that show over the game for a while: chat, and who has come or gone.

import { byId } from "../dom.js";

const MAX_LINES = 5;
const SHOWN_MS = 12_000;

/** @param {HTMLElement} line */
export function showOverGame(line) {
  const list = byId("recent-chat");
  list.append(line);
  if (list.children.length > MAX_LINES) list.firstElementChild?.remove();
  setTimeout(() => line.remove(), SHOWN_MS);
}
