// The play page. It is the same whether the peer is native or runs in the page.

import { byId, el, setText } from "../dom.js";
import { linkToServer, linkToWasm } from "../link.js";
import { Lobby } from "../lobby/lobby.js";
import { Hud } from "../stage/hud.js";
import { Stage } from "../stage/stage.js";
import { recall, remember } from "../storage.js";
import { Controls } from "./controls.js";
import { askAgain, enter, keepToken, linkToRoom, playAgain, tokenFor } from "./entrance.js";
import { noticeOf, showNotice } from "./notice.js";
import { showOverGame } from "./overlay.js";
import { Panel } from "./panel.js";

/** @import { View } from "../lobby/lobby.js" */
/** @import { Status } from "./panel.js" */

/** The figures that count a game's entities, if it reports one. Otherwise shapes are counted. */
const ENTITY_FIGURES = ["entities", "agents", "units", "bodies"];

/** Whether the notice already says how the match ended, or why the page failed. */
let settled = false;
/** Whether the page has reached a room or a match. */
let arrived = false;
let askedAgain = false;
let unacknowledged = 0;
let reportedReach = "";
/** @type {Lobby | undefined} */
let lobby;

const stage = new Stage(byId("stage"), onFrame);
const hud = new Hud(stage.root);
const receiver = { onMessage, onPicture, onClose };
const inPage = document.querySelector("meta[name=peer]")?.getAttribute("content") === "wasm";
const send = inPage ? linkToWasm(receiver) : linkToServer("link/play", receiver);
const develop = inPage ? undefined : import("../develop/develop.js");
const controls = new Controls(stage, byId("cursor"), send);
const panel = new Panel(send);
offerQualities();
if (inPage) enter(send);

/** Pictures are acknowledged as frames are drawn, so a hidden tab is sent none. */
function onFrame() {
  controls.poll();
  const roundUp = (/** @type {number} */ n) => Math.ceil(n * 8) / 8;
  const shown = { Reach: { X: roundUp(stage.lens.reach.X), Y: roundUp(stage.lens.reach.Y) } };
  if (JSON.stringify(shown) !== reportedReach) unacknowledged ||= 1;
  reportedReach = JSON.stringify(shown);
  for (; unacknowledged > 0; unacknowledged--) send({ Shown: shown });
}

/** @param {ArrayBuffer} bytes */
function onPicture(bytes) {
  const { HUD } = stage.show(bytes);
  hud.show(HUD);
  controls.configure(HUD);
  unacknowledged++;
}

/** @param {{Status?: Status, Lobby?: View, Room?: string, Token?: string, Error?: string}} message */
function onMessage(message) {
  if (askedAgain) return;
  if (message.Error) onClose(message.Error);
  if (message.Status) onStatus(message.Status);
  if (message.Lobby) onLobby(message.Lobby);
  if (message.Room) onRoomWithoutLobby(message.Room);
  if (message.Token) keepToken(message.Token);
  develop?.then((tools) => tools.onMessage(message, send));
}

/** @param {View} view */
function onLobby(view) {
  (lobby ??= new Lobby(send, tokenFor)).show(view);
  arrived ||= view.Room !== null;
  if (document.body.classList.contains("in-lobby")) {
    setText(byId("title"), view.Game);
    document.title = `${view.Game} · lockstep`;
    settled = false;
  }
  if (view.Joining) return;
  linkToRoom(view.Room?.Code ?? "");
  keepToken(view.Token);
}

/** @param {string} code */
function onRoomWithoutLobby(code) {
  lobby?.close();
  linkToRoom(code);
}

/** @param {Status} status */
function onStatus(status) {
  const who = status.Seat >= 0 ? ` · seat ${status.Seat}` : status.Tick > 0 ? " · watching" : "";
  setText(byId("title"), status.Game + who);
  document.title = `${status.Game} · lockstep`;
  byId("tools").hidden = !status.Tools;
  const entities = ENTITY_FIGURES.map((name) => status.Figures?.[name]).find((count) => count !== undefined);
  panel.show(status, entities ?? stage.picture?.Shapes ?? 0, stage.framesPerSecond);
  showNotice(status.Phase, noticeOf(status, () => send({ Action: "resume" }), lobby?.wayBack ?? (playAgain && ["Play again", playAgain])));
  for (const text of status.News ?? []) showOverGame(el("li.news", text));
  settled = status.Phase === "ended" || status.Phase === "stopped";
  arrived ||= !settled && status.Phase !== "connecting";
  if (status.Problem && !arrived) onClose(status.Problem);
}

/** @param {string} reason */
function onClose(reason) {
  if (askedAgain) return;
  lobby?.close();
  byId("lobby").hidden = true;
  askedAgain = !arrived && askAgain(reason);
  if (askedAgain) return;
  if (!settled) showNotice("failed", { title: "Stopped", detail: reason, action: ["Try again", () => location.reload()] });
  settled = true;
}

/** The choice is remembered, and ?quality= overrides it. */
function offerQualities() {
  const select = byId("quality", HTMLSelectElement);
  select.value = new URLSearchParams(location.search).get("quality") ?? recall("localStorage", "quality");
  select.value ||= "auto";
  stage.setQuality(select.value);
  select.addEventListener("change", () => {
    stage.setQuality(select.value);
    remember("localStorage", "quality", select.value);
  });
}
