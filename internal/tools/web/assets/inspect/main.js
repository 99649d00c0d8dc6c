// The frame-step debugger. One request is in flight at a time, and always asks
// for the newest wish, so scrubbing never queues up work.

import { byId, el, formatCount, isTyping, setText } from "../dom.js";
import { linkToServer } from "../link.js";
import { Hud } from "../stage/hud.js";
import { Stage } from "../stage/stage.js";
import { showDifferences, showLines, showSides } from "./details.js";
import { Tree } from "./tree.js";

/**
 * @typedef {object} Outline
 * @property {string} Title
 * @property {string} Note
 * @property {number} First
 * @property {number} Last
 * @property {number} TickRate
 * @property {boolean} Live
 * @property {boolean} Paused
 * @property {boolean} Ended
 * @property {boolean} Busy
 * @property {number} Divergence
 * @property {number[] | null} Divergences
 * @property {{First: number, Last: number, Of: string}[] | null} Corrections
 * @property {number[] | null} Stops The only ticks that can be shown, if not all.
 */

/**
 * @typedef {object} Reply
 * @property {string} [Error] the session has ended
 * @property {string} Problem this request failed
 * @property {Outline} Outline
 * @property {import("./details.js").Side[] | null} Sides
 * @property {import("./details.js").Line[] | null} Inputs
 * @property {import("./details.js").Line[] | null} Commands
 * @property {import("./details.js").Difference[] | null} Differences
 * @property {import("./tree.js").Row[] | null} Rows
 * @property {boolean} CutShort there are more rows
 * @property {string[] | null} Lost those whose state differs, and is known only by its hash
 */

const LIVE_POLL_MS = 120;
const BUSY_POLL_MS = 700;
const MAX_FLAGS = 400;

const scrub = byId("scrub", HTMLInputElement);
const tickBox = byId("tick", HTMLInputElement);
const search = byId("search", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);

/** @type {Outline | undefined} */
let outline;
const wish = { tick: 0, correction: -1, side: 0, playing: false };
/** @type {string[]} */
const actions = [];
const request = { waiting: false, wanted: true, sentAt: 0, reach: "" };
let lastFrame = 0;
/** Until the user moves, the page goes to a divergence as soon as one is known. */
let unmoved = true;

const stage = new Stage(byId("stage"), onFrame);
stage.setQuality("high"); // it mostly shows a still picture
stage.gestures.free = true;
stage.root.addEventListener("contextmenu", (event) => event.preventDefault());
const hud = new Hud(stage.root);
const tree = new Tree(byId("tree"), refresh);
const send = linkToServer("link/inspect", {
  onMessage: onReply,
  onPicture: (bytes) => hud.show(stage.show(bytes).HUD),
  onClose: (reason) => byId("problem").hidden && showProblem(reason),
});

function refresh() {
  request.wanted = true;
  if (request.waiting) return;
  const now = performance.now();
  const moving = outline?.Live ? !outline.Paused : wish.playing;
  send({
    Action: actions.shift(), Tick: Math.floor(wish.tick), Correction: wish.correction, Side: wish.side,
    Reach: shownReach(), DurationMs: moving ? Math.min(now - request.sentAt, 300) : 0,
    Query: search.value.trim(), Matches: tree.matches, Open: Object.fromEntries(tree.open),
  });
  Object.assign(request, { waiting: true, wanted: actions.length > 0, sentAt: now });
}

/** Returns how far from the game's camera the view reaches, with the pan. */
function shownReach() {
  const { X, Y } = stage.lens.reach;
  return { X: Math.ceil(X * 2) / 2, Y: Math.ceil(Y * 2) / 2 };
}

function onFrame() {
  const now = performance.now();
  const pollEvery = outline?.Live ? LIVE_POLL_MS : outline?.Busy ? BUSY_POLL_MS : Infinity;
  const reach = JSON.stringify(shownReach());
  if (reach !== request.reach || now - request.sentAt > pollEvery) refresh();
  request.reach = reach;
  if (outline && wish.playing) {
    const before = Math.floor(wish.tick);
    const { Last } = range(outline);
    wish.tick = Math.min(wish.tick + (Math.min(now - lastFrame, 250) / 1000) * outline.TickRate * Number(speed.value), Last);
    wish.playing = wish.tick < Last;
    if (Math.floor(wish.tick) !== before || !wish.playing) refresh();
  }
  lastFrame = now;
}

/** @param {Outline} of */
function range(of) {
  return of.Corrections?.[wish.correction] ?? of;
}

/** @param {string} text */
function showProblem(text) {
  setText(byId("problem"), text);
  byId("problem").hidden = text === "";
}

/** @param {Reply} reply */
function onReply(reply) {
  if (reply.Error) return showProblem(reply.Error);
  if (!outline) wish.tick = reply.Outline.First;
  if (outline?.Busy !== reply.Outline.Busy || outline.Ended !== reply.Outline.Ended) showOutline(reply.Outline);
  outline = reply.Outline;
  request.waiting = false;
  if (unmoved && !outline.Live && outline.Divergence >= 0) return seek(outline.Divergence);
  showProblem(reply.Problem);
  wish.playing &&= reply.Problem === "";
  const sides = reply.Sides ?? [];
  showTransport(outline, sides[0]?.Tick ?? Math.floor(wish.tick));
  showSides(sides, reply.Lost ?? [], Math.min(wish.side, sides.length - 1), (index) => {
    wish.side = index;
    refresh();
  });
  showDifferences(reply.Differences ?? [], sides, (path) => {
    search.value = path;
    onSearch();
    byId("search").scrollIntoView({ block: "nearest" });
  });
  showLines("inputs", reply.Inputs ?? []);
  showLines("commands", reply.Commands ?? []);
  stage.root.classList.toggle("stale", sides.length === 0);
  document.body.classList.toggle("many-sides", sides.length > 3 || (sides.length === 0 && document.body.classList.contains("many-sides")));
  tree.show(sides.map((side) => side.Name), reply.Rows ?? [], reply.CutShort, search.value.trim() !== "");
  if (request.wanted) refresh();
}

/** @param {Outline} of */
function showOutline({ Title, Note, First, Last, Live, Divergence, Divergences, Corrections }) {
  setText(byId("title"), Title);
  setText(byId("note"), Note);
  for (const id of ["scrubbing", "back", "speed"]) byId(id).hidden = Live;
  tickBox.disabled = Live;
  byId("divergence").hidden = Divergence < 0;
  byId("corrections").hidden = !Corrections?.length;

  const flag = (/** @type {number} */ tick, /** @type {string} */ tone) => {
    const mark = el("i");
    mark.dataset.tone = tone;
    mark.style.left = `${(100 * (tick - First)) / Math.max(Last - First, 1)}%`;
    return mark;
  };
  const stride = Math.ceil((Corrections?.length ?? 0) / MAX_FLAGS);
  byId("flags").replaceChildren(...(Corrections ?? []).filter((_, i) => i % stride === 0).map((each) => flag(each.First, "warn")));
  byId("flags").append(...(Divergences ?? []).map((tick) => flag(tick, "bad")));
}

/**
 * @param {Outline} of
 * @param {number} tick the one being shown
 */
function showTransport(of, tick) {
  const { First, Last } = range(of);
  const correcting = wish.correction >= 0;
  Object.assign(scrub, { min: First, max: Last });
  if (!scrub.matches(":active")) scrub.valueAsNumber = tick;
  if (document.activeElement !== tickBox) tickBox.valueAsNumber = tick;
  setText(byId("range"), of.Live ? "" : `of ${formatCount(Last)}`);
  setText(byId("play"), of.Live ? (of.Paused ? "Resume" : "Pause everyone") : wish.playing ? "Pause" : "Play");
  byId("play", HTMLButtonElement).disabled = of.Ended;
  byId("step", HTMLButtonElement).disabled = of.Live && !of.Paused;
  byId("flags").style.visibility = correcting ? "hidden" : "";
  byId("leave-correction").hidden = !correcting;
  const count = formatCount(of.Corrections?.length ?? 0);
  const file = of.Corrections?.[wish.correction]?.Of;
  setText(byId("correction"), correcting ? `${wish.correction + 1} of ${count}: ticks ${First} to ${Last}${file ? ` of ${file}` : ""}` : `${count} recorded`);
  byId("next-divergence").hidden = !of.Divergences?.some((each) => each > Math.max(tick, of.Divergence));
}

/**
 * @param {number} tick
 * @param {number} correction
 */
function seek(tick, correction = wish.correction) {
  if (!outline || !Number.isFinite(tick)) return;
  unmoved = false;
  wish.correction = correction;
  const { First, Last } = range(outline);
  const stop = tick > wish.tick ? outline.Stops?.find((each) => each >= tick) : outline.Stops?.findLast((each) => each <= tick);
  Object.assign(wish, { tick: Math.min(Math.max(Math.floor(stop ?? tick), First), Last), playing: false });
  refresh();
}

/** @param {number} ticks */
function step(ticks) {
  if (outline?.Live && ticks > 0 && outline.Paused) actions.push("step");
  seek(wish.tick + ticks);
}

function togglePlay() {
  if (!outline || outline.Ended) return;
  unmoved = false;
  if (outline.Live) actions.push(outline.Paused ? "resume" : "pause");
  else wish.playing = !wish.playing;
  if (wish.playing && wish.tick >= range(outline).Last) wish.tick = range(outline).First;
  refresh();
}

function onSearch() {
  tree.resetMatches();
  refresh();
}

/** @param {1 | -1} direction */
function goToCorrection(direction) {
  const all = outline?.Corrections ?? [];
  const nearest = direction > 0 ? all.findIndex((each) => each.First >= wish.tick) : all.findLastIndex((each) => each.First <= wish.tick);
  const index = wish.correction >= 0 ? wish.correction + direction : nearest;
  if (all[index]) seek(all[index].First, index);
}

for (const [id, onClick] of Object.entries({
  back: () => step(-1),
  step: () => step(1),
  play: togglePlay,
  divergence: () => seek(outline?.Divergence ?? 0, -1),
  "next-divergence": () => seek(outline?.Divergences?.find((tick) => tick > Math.max(wish.tick, outline?.Divergence ?? 0)) ?? NaN, -1),
  "previous-correction": () => goToCorrection(-1),
  "next-correction": () => goToCorrection(1),
  "leave-correction": () => seek(wish.tick, -1),
})) {
  byId(id).addEventListener("click", onClick);
}
scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
tickBox.addEventListener("change", () => seek(tickBox.valueAsNumber));
search.addEventListener("input", onSearch);
addEventListener("click", refresh);

// A control that was clicked would keep the focus, and take the page's keys. One reached by Tab keeps them.
let pointing = false;
addEventListener("pointerdown", ({ target }) => {
  pointing = true;
  if (target instanceof Node && stage.root.contains(target) && document.activeElement instanceof HTMLElement) document.activeElement.blur();
}, true);
for (const [type, control] of [["click", "button, #scrub"], ["change", "select, #tick"]]) {
  addEventListener(type, ({ target }) => {
    const used = target instanceof Element ? target.closest(control) : null;
    if (pointing && used instanceof HTMLElement) used.blur();
  }, true);
}

addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.code === "Tab") pointing = false;
  const typing = isTyping(event) && !(event.code === "Space" && target === tickBox) && !(pointing && target === speed);
  if (typing || event.altKey || event.metaKey || event.ctrlKey) return;
  if (event.code === "ArrowLeft" || event.code === "ArrowRight") step((event.code === "ArrowLeft" ? -1 : 1) * (event.shiftKey ? 10 : 1));
  else if (event.code === "Space" && (pointing || !(target instanceof HTMLButtonElement))) togglePlay();
  else return;
  event.preventDefault();
});
