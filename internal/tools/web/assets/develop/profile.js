// The panel's profiler.

import { button, byId, el, formatCount, setChildren, setText } from "../dom.js";

/** @import { Send } from "../link.js" */

/**
 * The twins of those in Go's internal/tools/profiler.
 * @typedef {{Path: string, Name: string, Depth: number, Minor: boolean, MS: number, Share: number, WorstMS: number}} Row
 * @typedef {{Tick: number, MS: number, Section: string, SectionMS: number, Repeat: string}} SlowTick
 * @typedef {{Ticks: number, MS: number, Sections: Row[], Rollbacks: {Ticks: number, Share: number}, Slowest: SlowTick[]}} Report
 * @typedef {{Running: boolean, Problem: string, Report: Report | null}} View
 */

const ms = (/** @type {number} */ value) => value.toFixed(value < 0.1 ? 4 : value < 10 ? 3 : 1);
const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

class ProfileSection {
  #running = false;
  #summary = el("p");
  #rows = el("tbody");
  #table = el("table", el("thead", el("tr", ...["Section", "ms/tick", "Share", "Worst"].map((name) => el("th", name)))), this.#rows);
  #slowestTitle = el("h3", "Slowest ticks");
  #slowest = el("ol");
  /** @type {Map<string, HTMLElement>} by command, so that a selection in one outlasts the next report */
  #lines = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.toggle = button("Start", () => send({ Action: this.#running ? "stop-profile" : "start-profile" }));
    this.toggle.id = "toggle-profile";
    const section = el("section.profile", el("h3", "Profiler", this.toggle), this.#summary, this.#table, this.#slowestTitle, this.#slowest);
    section.id = "profile";
    byId("plots").after(section);
  }

  /** @param {View} view */
  show({ Running, Problem, Report }) {
    this.#running = Running;
    setText(this.toggle, Running ? "Stop" : "Start");
    this.#table.hidden = !Report?.Sections.length;
    this.#slowestTitle.hidden = !Report?.Slowest.length;
    this.#summary.dataset.tone = Problem ? "bad" : "";
    setText(this.#summary, Problem || (Report
      ? `${ms(Report.MS)} ms a tick, over ${formatCount(Report.Ticks)} ticks. Rollbacks take ${percent(Report.Rollbacks.Share)} of that.`
      : ""));
    this.#rows.replaceChildren(...(Report?.Sections ?? []).filter((row) => !row.Minor).map(rowOf));
    this.#lines = new Map((Report?.Slowest ?? []).map((slow) => [slow.Repeat, this.#lines.get(slow.Repeat) ?? lineOf(slow)]));
    setChildren(this.#slowest, [...this.#lines.values()]);
  }
}

/** @param {Row} row */
function rowOf({ Path, Name, Depth, MS, Share, WorstMS }) {
  const line = el(Depth === 0 ? "tr.part" : "tr", ...[Name, ms(MS), percent(Share), ms(WorstMS)].map((text) => el("td", text)));
  line.title = line.dataset.path = Path;
  line.style.setProperty("--depth", String(Depth));
  line.style.setProperty("--share", percent(Math.min(Share, 1)));
  return line;
}

/** @param {SlowTick} slow */
function lineOf({ Tick, MS, Section, SectionMS, Repeat }) {
  return el("li", el("b", `Tick ${formatCount(Tick)}`), ` ${ms(MS)} ms, with ${ms(SectionMS)} in ${Section}`, el("code", Repeat));
}

/** @type {ProfileSection | undefined} */
let section;

/**
 * @param {View} view
 * @param {Send} send
 */
export function showProfile(view, send) {
  (section ??= new ProfileSection(send)).show(view);
}
