// The network panel.

import { byId, el, formatBytes, formatCount, setText, slider } from "../dom.js";
import { Plot } from "./plot.js";

/** @import { Send } from "../link.js" */

/**
 * The twin of status in Go's internal/tools/web/player.
 * @typedef {object} Status
 * @property {number} AtMs
 * @property {string} Game
 * @property {number} Seat
 * @property {string} Phase
 * @property {string} Problem
 * @property {number} Progress
 * @property {number} Tick
 * @property {number} Confirmed
 * @property {string} Pacing
 * @property {number} Speed
 * @property {number} TicksAhead
 * @property {number} RTTMs
 * @property {number} JitterMs
 * @property {number} Loss
 * @property {number} InputDelayMs
 * @property {number} StallMs
 * @property {number} BytesSent
 * @property {number} BytesReceived
 * @property {number} DelayTicks
 * @property {number} BufferTicks
 * @property {number} FramesWaiting
 * @property {number} CommandsWaiting
 * @property {number} Rollbacks
 * @property {number} ResimulatedTicks
 * @property {number} PredictedTicks
 * @property {number} LateInputs
 * @property {number} DirectLinks
 * @property {number} RelayedLinks
 * @property {number[] | null} WaitingFor
 * @property {string} Hash
 * @property {string} Digest
 * @property {string} Reference
 * @property {number} CheckedTick
 * @property {number} Mismatches
 * @property {number} Repairs
 * @property {boolean} Diverged
 * @property {Record<string, number> | null} Figures the game's own
 * @property {{Tick: number, Tone: string, Text: string, Lasting: boolean}[] | null} Entries
 * @property {string[] | null} News who has come or gone
 * @property {{RTTMs: number, JitterMs: number, LossPercent: number} | null} Conditions
 * @property {boolean} Tools
 */

const MAX_EVENTS = 60;

/** Rates are taken over this many statuses, which is a second. */
const RATE_WINDOW = 10;

/** @type {Record<string, string>} */
const PACING_TONES = { steady: "good", faster: "warn", slower: "warn", "fast-forward": "warn", stalled: "bad" };

const ms = (/** @type {number} */ value) => `${formatCount(value)} ms`;

/**
 * @param {string} id
 * @param {string} text
 * @param {string} tone
 */
function showChip(id, text, tone) {
  setText(byId(id), text);
  byId(id).dataset.tone = tone;
}

/**
 * Fills a description list, reusing its elements.
 * @param {string} id
 * @param {[string, string][]} figures
 */
function showFigures(id, figures) {
  const list = byId(id);
  while (list.children.length > 2 * figures.length) list.lastElementChild?.remove();
  while (list.children.length < 2 * figures.length) list.append(el("dt"), el("dd"));
  figures.flat().forEach((text, i) => setText(/** @type {HTMLElement} */ (list.children[i]), text));
}

export class Panel {
  #element = byId("panel");
  #plots = {
    roundTrip: new Plot("Round trip", "#5aa2ff", 50, ms),
    rollback: new Plot("Re-run", "#ff9f43", 20, (ticks) => `${formatCount(ticks)} ticks/s`),
    received: new Plot("Down", "#5fe08b", 1000, (bytes) => `${formatBytes(bytes)}/s`),
    sent: new Plot("Up", "#4fd8e8", 1000, (bytes) => `${formatBytes(bytes)}/s`),
    entities: new Plot("Entities", "#b48cff", 10, formatCount),
    frames: new Plot("Frame rate", "#ffd95a", 60, (rate) => `${formatCount(rate)}/s`),
  };
  /** @type {Status[]} */
  #recent = [];
  #paused = false;
  #slidersSet = false;

  /** @param {Send} send */
  constructor(send) {
    byId("plots").append(...Object.values(this.#plots).map((plot) => plot.element));
    const toggle = byId("toggle-panel");
    const setOpen = (/** @type {boolean} */ open) => {
      this.#element.hidden = !open;
      toggle.ariaExpanded = String(open);
    };
    toggle.addEventListener("click", () => setOpen(toggle.ariaExpanded !== "true"));
    const roomy = matchMedia("(min-width: 721px) and (min-height: 480px)");
    roomy.addEventListener("change", () => setOpen(roomy.matches));
    setOpen(roomy.matches);

    const value = (/** @type {string} */ id) => byId(id, HTMLInputElement).valueAsNumber;
    const sendConditions = () => send({ Conditions: { RTTMs: value("rtt"), JitterMs: value("jitter"), LossPercent: value("loss") } });
    this.sliders = {
      rtt: slider("rtt", ms, sendConditions),
      jitter: slider("jitter", ms, sendConditions),
      loss: slider("loss", (percent) => `${percent}%`, sendConditions),
    };
    byId("cut").addEventListener("click", () => send({ Action: "cut" }));
    byId("corrupt").addEventListener("click", () => send({ Action: "corrupt" }));
    byId("pause").addEventListener("click", () => send({ Action: this.#paused ? "resume" : "pause" }));

    // The game's keys must not go on pressing whatever was last clicked.
    for (const type of ["pointerup", "change"]) {
      document.addEventListener(type, ({ target }) => {
        const control = type === "change" ? ":is(.panel select)" : ":is(.panel, .bar) :is(button, input, a)";
        if (target instanceof HTMLElement && target.matches(control)) target.blur();
      });
    }
  }

  /**
   * @param {Status} status
   * @param {number} entities
   * @param {number} framesPerSecond
   */
  show(status, entities, framesPerSecond) {
    const playing = status.Phase === "playing" || status.Phase === "loading";
    showChip("pacing", playing ? status.Pacing : status.Phase, playing ? PACING_TONES[status.Pacing] : "");
    const links = status.DirectLinks + status.RelayedLinks;
    /** @type {[string, string][]} */
    const peerToPeer = links > 0 ? [["Direct links", `${status.DirectLinks} of ${links}`]] : [];
    showFigures("pacing-figures", [
      ["Tick", formatCount(status.Tick)],
      ["Speed", `${status.Speed.toFixed(2)}×`],
      [status.TicksAhead < 0 ? "Behind" : "Ahead", Math.abs(status.TicksAhead).toFixed(1)],
      ["Predicted", String(status.PredictedTicks)],
      ["Buffer", String(status.BufferTicks)],
      ["Input delay", ms(status.InputDelayMs)],
      ["Jitter", ms(status.JitterMs)],
      ["Loss", `${(status.Loss * 100).toFixed(1)}%`],
      ["Rollbacks", formatCount(status.Rollbacks)],
      ["Late inputs", formatCount(status.LateInputs)],
      ["Stalled", `${(status.StallMs / 1000).toFixed(1)} s`],
      ["Frames due", formatCount(status.FramesWaiting)],
      ["Repairs", formatCount(status.Repairs)],
      ["Orders due", formatCount(status.CommandsWaiting)],
      ...peerToPeer,
    ]);
    this.#showHashes(status);
    this.#showPlots(status, entities, framesPerSecond);
    this.#showEvents(status);
    this.#showControls(status);
  }

  /** @param {Status} status */
  #showHashes({ CheckedTick, Diverged, Hash, Digest, Reference }) {
    if (Diverged) showChip("verdict", "out of sync", "bad");
    else showChip("verdict", CheckedTick > 0 ? `in sync at ${formatCount(CheckedTick)}` : "", "good");
    showFigures("hash-figures", [["Hash", Hash], ["Own, reference", `${Digest} ${Digest === Reference ? "=" : "≠"} ${Reference}`]]);
  }

  /**
   * @param {Status} status
   * @param {number} entities
   * @param {number} framesPerSecond
   */
  #showPlots(status, entities, framesPerSecond) {
    const rematch = status.BytesSent < (this.#recent.at(-1)?.BytesSent ?? 0);
    if (rematch) [this.#recent, this.#slidersSet] = [[], false];
    if (this.#recent.push(status) > RATE_WINDOW + 1) this.#recent.shift();
    const [oldest] = this.#recent;
    const rate = (/** @type {"BytesSent" | "BytesReceived" | "ResimulatedTicks"} */ counter) =>
      ((status[counter] - oldest[counter]) * 1000) / Math.max(status.AtMs - oldest.AtMs, 500);
    const visible = !this.#element.hidden && !document.hidden;
    const plots = this.#plots;
    plots.roundTrip.add(status.RTTMs, visible);
    plots.rollback.add(rate("ResimulatedTicks"), visible);
    plots.received.add(rate("BytesReceived"), visible);
    plots.sent.add(rate("BytesSent"), visible);
    plots.entities.add(entities, visible);
    plots.frames.add(framesPerSecond, visible);
  }

  /** @param {Status} status */
  #showEvents({ Entries }) {
    const list = byId("events");
    for (const { Tick, Tone, Text, Lasting } of Entries ?? []) {
      const line = el("li", el("time", formatCount(Tick)), Text);
      line.dataset.tone = Tone;
      list.prepend(line);
      // The repair soon pushes these events out of view.
      if (Lasting) setText(byId("desync"), `Tick ${formatCount(Tick)}: ${Text}`);
      if (Text.startsWith("corrupted ")) setText(byId("corrupted"), `Tick ${formatCount(Tick)}: ${Text}`);
      list.children[MAX_EVENTS]?.remove();
    }
  }

  /** @param {Status} status */
  #showControls({ Phase, Seat, Conditions }) {
    this.#paused = Phase === "paused";
    setText(byId("pause"), this.#paused ? "Resume" : "Pause");
    byId("pause", HTMLButtonElement).disabled = Seat < 0 || !(this.#paused || Phase === "playing");
    byId("faults").hidden = !Conditions;
    if (!Conditions || this.#slidersSet) return;
    this.#slidersSet = true;
    this.sliders.rtt(Conditions.RTTMs);
    this.sliders.jitter(Conditions.JitterMs);
    this.sliders.loss(Conditions.LossPercent);
  }
}
