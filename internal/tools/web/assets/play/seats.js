// The tokens with which a page returns to its seat. Each tab has its own, so two
// tabs are two players. A tab that has gone leaves its token to the next one that opens the link.

import { recall, remember } from "../storage.js";

/** @typedef {{link: string, token: string, time: number, tab: string}} Seat `tab` is empty once that has closed */

const KEPT_MS = 24 * 60 * 60 * 1000;
const MAX_SEATS = 16;

// A tab that crashes, or that a phone discards, gets no last event. But its lock is released.
// Only secure pages have locks.
const thisTab = `tab ${Math.random()}`;
navigator.locks?.request(thisTab, () => new Promise(() => {})).catch(() => {});

/** @returns {Seat[]} */
function seats() {
  return JSON.parse(recall("localStorage", "seats") || "[]").filter((/** @type {Seat} */ seat) => Date.now() - seat.time < KEPT_MS);
}

/** @param {Seat[]} all */
const storeSeats = (all) => remember("localStorage", "seats", JSON.stringify(all.slice(-MAX_SEATS)));

/**
 * Returns this tab's token for a link, or else takes one that another tab has left.
 * @param {string} link
 */
export async function claimToken(link) {
  const locks = await navigator.locks?.query().catch(() => undefined);
  const isLeft = (/** @type {Seat} */ { tab }) => !tab || locks?.held?.every(({ name }) => name !== tab);
  const token = recall("sessionStorage", `token ${link}`) || (seats().findLast((seat) => seat.link === link && isLeft(seat))?.token ?? "");
  storeToken(link, token);
  return token;
}

/**
 * @param {string} link
 * @param {string} token empty for none
 */
export function storeToken(link, token) {
  remember("sessionStorage", `token ${link}`, token);
  const others = seats().filter((seat) => seat.token !== token && !(seat.tab === thisTab && seat.link === link));
  storeSeats(token ? [...others, { link, token, time: Date.now(), tab: thisTab }] : others);
}

export function leaveTokens() {
  storeSeats(seats().map((seat) => (seat.tab === thisTab ? { ...seat, tab: "" } : seat)));
}
