// The tokens with which a page returns to its seat. Each tab has its own, so two
// tabs are two players. A tab that closes leaves its token for the next one that opens the link.

import { recall, remember } from "../storage.js";

/** @typedef {{link: string, token: string, time: number}} LeftSeat */

const KEPT_MS = 24 * 60 * 60 * 1000;
const MAX_LEFT = 16;

/** @returns {LeftSeat[]} */
function leftSeats() {
  return JSON.parse(recall("localStorage", "left seats") || "[]").filter((/** @type {LeftSeat} */ seat) => Date.now() - seat.time < KEPT_MS);
}

/** @param {LeftSeat[]} seats */
const storeLeftSeats = (seats) => remember("localStorage", "left seats", JSON.stringify(seats.slice(-MAX_LEFT)));

/**
 * Returns this tab's token for a link, or else takes one that a closed tab has left.
 * @param {string} link
 */
export function claimToken(link) {
  const seats = leftSeats();
  const token = recall("sessionStorage", `token ${link}`) || (seats.findLast((seat) => seat.link === link)?.token ?? "");
  storeLeftSeats(seats.filter((seat) => seat.token !== token));
  storeToken(link, token);
  return token;
}

/**
 * @param {string} link
 * @param {string} token
 */
export function storeToken(link, token) {
  remember("sessionStorage", `token ${link}`, token);
}

/** @param {string} link */
export function leaveToken(link) {
  const token = recall("sessionStorage", `token ${link}`);
  if (token) storeLeftSeats([...leftSeats().filter((seat) => seat.token !== token), { link, token, time: Date.now() }]);
}
