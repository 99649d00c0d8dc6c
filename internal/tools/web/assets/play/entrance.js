// Decides what a page with a peer of its own plays: the invite in its link, or
// that of the site, or else what the visitor chooses.

import { byId, button, el } from "../dom.js";
import { field, form } from "../lobby/forms.js";
import { recall, remember } from "../storage.js";
import { showNotice } from "./notice.js";
import { claimToken, leaveTokens, storeToken } from "./seats.js";

/** @import { Send } from "../link.js" */

/** The link's fragment never reaches a server. */
const fragment = () => new URLSearchParams(location.hash.slice(1));

/** The parts of an invite's query that are the same for every player. */
const SHARED_PARAMETERS = ["secret", "plaintext"];

/** The invite of the link, with any ticket. */
let ownInvite = "";

/** @type {(() => void) | undefined} starts another match, if the page plays offline */
export let playAgain;

/**
 * Puts an invite in the page's link without the player's ticket or pass: people
 * pass links on. The tab keeps the whole invite, for a reload.
 * @param {string} invite
 */
function linkToInvite(invite) {
  const bare = invite.replace(/\?([^#]*)/, (_, query) => {
    const shared = new URLSearchParams([...new URLSearchParams(query)].filter(([name]) => SHARED_PARAMETERS.includes(name)));
    return shared.size > 0 ? `?${shared}` : "";
  });
  if (invite !== bare) remember("sessionStorage", `invite ${bare}`, invite);
  const parts = fragment();
  parts.set("invite", bare);
  history.replaceState(null, "", `#${parts}`);
  ownInvite = invite !== bare ? invite : recall("sessionStorage", `invite ${bare}`) || bare;
  return ownInvite;
}

/** @param {Send} send */
export async function enter(send) {
  addEventListener("hashchange", () => location.reload()); // another link was pasted
  addEventListener("pagehide", leaveTokens);
  addEventListener("pageshow", ({ persisted }) => persisted && claimToken(seatLink()));
  let invite = fragment().get("invite") ?? "";
  invite &&= linkToInvite(invite);
  let host = "";
  if (!invite) {
    const response = await fetch("invite.txt").catch(() => undefined);
    invite = response?.ok ? (await response.text()).trim() : "";
    // A match that serves its own site is at the address by which the page came.
    if (response?.headers.has("Lockstep-Same-Port")) host = `${location.hostname}:${location.port || (location.protocol === "https:" ? 443 : 80)}`;
  }
  const start = async (/** @type {string} */ chosen) => {
    playAgain = chosen ? undefined : () => void start("");
    const query = new URLSearchParams(location.search);
    showNotice("connecting", { title: "Connecting", progress: NaN });
    send({
      Start: {
        Invite: chosen, Host: host, Room: fragment().get("room") ?? "",
        Transport: query.get("transport") ?? "", Spectate: query.has("spectate"), RelayOnly: query.has("relay-only"),
        Name: recall("localStorage", "name"), Token: await claimToken(seatLink()),
      },
    });
  };
  if (invite.startsWith("lockstep:") || fragment().has("invite")) await start(invite);
  else ask(start);
}

/**
 * Brings the form back when the link's invite has led nowhere, and reports whether it did.
 * @param {string} reason
 */
export function askAgain(reason) {
  if (!ownInvite) return false;
  const failed = ownInvite;
  ask((chosen) => {
    // The peer has stopped, so the page must start afresh. A room belongs to its invite.
    if (chosen !== failed) linkToRoom("");
    if (!chosen) linkToInvite("");
    location.reload();
  }, failed);
  byId("lobby").prepend(Object.assign(el("p.failure", reason), { role: "alert" }));
  return true;
}

/** @param {(invite: string) => void} start */
function ask(start, typed = "") {
  const [label, invite] = field("Invite", typed, { placeholder: "lockstep://…", required: true });
  const leave = (/** @type {string} */ chosen) => {
    byId("lobby").hidden = true;
    document.body.classList.remove("in-lobby");
    start(chosen && linkToInvite(chosen));
  };
  showNotice("choosing", undefined);
  byId("lobby").hidden = false;
  document.body.classList.add("in-lobby");
  byId("lobby").replaceChildren(el("div.cards.single", el("section",
    el("h2", "Play"),
    form("Join", () => leave(invite.value), label),
    el("p.dim", "Or try it with no network:"),
    button("Play offline", () => leave("")))));
}

/**
 * Names a place for storage that outlasts the tab, where no ticket may be kept. A checksum tells players' invites apart.
 * @param {string} room
 */
function seatLink(room = fragment().get("room") ?? "") {
  const checksum = [...ownInvite].reduce((sum, c) => Math.imul(sum ^ c.charCodeAt(0), 0x01000193), 0);
  return `${location.pathname} ${checksum} ${room.trim().toUpperCase()}`;
}

/** @param {string} code of a room at this page's relay */
export const tokenFor = (code) => claimToken(seatLink(code));

/**
 * Keeps the secret with which this tab returns to its seat after a reload.
 * @param {string} token
 */
export function keepToken(token) {
  storeToken(seatLink(), token);
}

/**
 * Makes the page's link lead to a room, so that it can be shared.
 * @param {string} code empty for none
 */
export function linkToRoom(code) {
  const parts = fragment();
  if ((parts.get("room") ?? "") === code) return;
  if (code) parts.set("room", code);
  else parts.delete("room");
  history.replaceState(null, "", parts.size > 0 ? `#${parts}` : location.pathname + location.search);
}
