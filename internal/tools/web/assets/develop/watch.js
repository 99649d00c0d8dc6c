// The bar of demo --watch: which build is playing, what is wrong with the next, and the replay.

import { button, byId, el, formatCount, isTyping, setText } from "../dom.js";

/** @import { Send } from "../link.js" */

/**
 * The twin of status in Go's internal/tools/watch.
 * @typedef {object} Status
 * @property {"playing" | "replaying" | "ended" | "stopped"} Phase
 * @property {boolean} Building
 * @property {number} Build
 * @property {number} Tick
 * @property {number} TookSeconds
 * @property {string[] | null} Notes
 * @property {{Title: string, Text: string} | null} BuildError
 * @property {{Title: string, Text: string} | null} Crash
 * @property {number} Replays
 * @property {number} ReplaySeconds
 * @property {boolean} CanRepeat
 */

/**
 * @param {Status} status
 * @returns {[string, string, string]} the chip's text and tone, and a sentence
 */
function headline({ Phase, Building, Build, Tick, TookSeconds, BuildError, Crash, ReplaySeconds }) {
  const meanwhile = Phase === "stopped" ? "" : `Build ${Build} plays on.`;
  if (Building) return ["building", "warn", meanwhile];
  if (BuildError) return ["build failed", "bad", meanwhile];
  if (Crash) return [Phase === "stopped" ? "stopped" : "not loaded", "bad", meanwhile];
  if (Phase === "replaying") return ["replaying", "warn", `The last ${ReplaySeconds.toFixed(0)} s of inputs, under build ${Build}.`];
  if (Phase === "ended") return [`build ${Build}`, "good", "A new match is about to start."];
  if (Build === 1) return ["build 1", "good", "Save a source file to play on under the new code."];
  return [`build ${Build}`, "good", `Ready in ${TookSeconds.toFixed(1)} s. Playing from tick ${formatCount(Tick)}.`];
}

/**
 * @param {string} id
 * @param {HTMLElement} element
 */
const named = (id, element) => Object.assign(element, { id });

class WatchBar {
  #chip = named("watch-state", el("span.chip"));
  #sentence = el("span.subject");
  #progress = el("i");
  #notes = named("watch-notes", el("pre"));
  #problemTitle = el("b");
  #problemText = el("pre");
  #problem = named("watch-problem", el("div", this.#problemTitle, this.#problemText));
  #replays = 0;

  /** @param {Send} send */
  constructor(send) {
    const action = (/** @type {string} */ name, /** @type {string} */ label, /** @type {string} */ title) => {
      const control = Object.assign(button(label, () => send({ Action: name })), { id: `watch-${name}`, title });
      control.addEventListener("pointerup", () => control.blur()); // or the game's keys would go on pressing it
      return control;
    };
    const replay = action("replay", "Replay 10 s", "Play the last ten seconds of inputs again, under this build (F8)");
    replay.append(el("kbd", "F8"));
    this.repeat = action("repeat", "Again", "Replay the same inputs as last time (Shift+F8)");
    const restart = action("restart", "Restart", "Start a new match under the newest build");
    const bar = named("watch", el("div.watch", this.#chip, this.#sentence, replay, this.repeat, restart, this.#progress));
    this.#chip.role = "status";
    this.#problem.role = "alert";
    document.querySelector(".bar")?.after(bar);
    this.#notes.title = "Click to hide";
    this.#notes.addEventListener("click", () => (this.#notes.hidden = true));
    byId("stage").after(el("div.watch-cards", this.#problem, this.#notes));
    addEventListener("keydown", (event) => {
      if (event.code !== "F8" || event.repeat || isTyping(event)) return;
      event.preventDefault();
      send({ Action: event.shiftKey ? "repeat" : "replay" });
    });
  }

  /** @param {Status} status */
  show(status) {
    const [state, tone, sentence] = headline(status);
    setText(this.#chip, state);
    this.#chip.dataset.tone = tone;
    setText(this.#sentence, sentence);
    this.repeat.disabled = !status.CanRepeat;
    document.body.dataset.watch = status.Phase;

    const problem = status.BuildError ?? status.Crash;
    this.#problem.hidden = !problem;
    setText(this.#problemTitle, problem?.Title ?? "");
    setText(this.#problemText, problem?.Text ?? "");
    const notes = (status.Notes ?? []).join("\n");
    if (notes !== this.#notes.textContent || !notes) this.#notes.hidden = !notes;
    setText(this.#notes, notes);

    this.#progress.hidden = status.Phase !== "replaying";
    if (status.Replays !== this.#replays) this.#progress.animate({ width: ["0%", "100%"] }, { duration: status.ReplaySeconds * 1000, fill: "forwards" });
    this.#replays = status.Replays;
  }
}

/** @type {WatchBar | undefined} */
let bar;

/**
 * @param {Status} status
 * @param {Send} send
 */
export function showWatch(status, send) {
  (bar ??= new WatchBar(send)).show(status);
}
