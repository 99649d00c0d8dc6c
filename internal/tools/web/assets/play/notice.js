// The card over the stage that says why the game is not simply running.

import { byId, formatCount, setText } from "../dom.js";

/** @import { Status } from "./panel.js" */

/**
 * @typedef {object} Notice
 * @property {string} title
 * @property {string} [detail]
 * @property {number} [progress] from 0 to 1, or NaN for a wait of unknown length
 * @property {[string, () => void]} [action] a button
 */

/** A hold-up shorter than this passes without a word. */
const PATIENCE_MS = 400;

let heldUpSince = Infinity;

/**
 * @param {string} phase
 * @param {Notice | undefined} notice
 */
export function showNotice(phase, notice) {
  byId("notice").dataset.phase = phase;
  byId("notice").hidden = !notice;
  if (!notice) return;
  const { title, detail, progress, action } = notice;
  setText(byId("notice-title"), title);
  setText(byId("notice-detail"), detail ?? "");
  const bar = byId("notice-progress", HTMLProgressElement);
  bar.hidden = progress === undefined;
  if (Number.isFinite(progress)) bar.value = Number(progress);
  else bar.removeAttribute("value");
  const button = byId("notice-action");
  button.hidden = !action;
  setText(button, action?.[0] ?? "");
  button.onclick = action?.[1] ?? null;
}

/**
 * @param {Status} status
 * @param {() => void} resume
 * @param {Notice["action"]} afterwards what to offer once the match has ended
 * @returns {Notice | undefined}
 */
export function noticeOf(status, resume, afterwards) {
  const heldUp = status.Phase === "playing" && status.Pacing === "stalled";
  heldUpSince = heldUp ? Math.min(heldUpSince, performance.now()) : Infinity;
  if (status.Problem) return { title: "Out of the match", detail: status.Problem };
  switch (status.Phase) {
    case "connecting":
      return { title: "Connecting", progress: NaN };
    case "gathering":
      return { title: "Waiting for players", detail: "The match starts when enough have joined.", progress: NaN };
    case "loading":
      return { title: "Catching up", detail: `Tick ${formatCount(status.Tick)}`, progress: status.Progress };
    case "reconnecting":
      return { title: "Reconnecting", detail: "Your seat is kept for you.", progress: NaN };
    case "paused":
      return { title: "Paused", detail: `Tick ${formatCount(status.Tick)}`, action: status.Seat < 0 ? undefined : ["Resume", resume] };
    case "ended":
    case "stopped":
      return { title: "The match has ended", detail: `Tick ${formatCount(status.Confirmed)}, hash ${status.Hash}`, action: afterwards };
  }
  if (performance.now() - heldUpSince < PATIENCE_MS) return undefined;
  return { title: status.WaitingFor ? `Waiting for seat ${status.WaitingFor.join(", ")}` : "Waiting for the network", progress: NaN };
}
