// The timeline: a match that Go runs on a virtual clock, and the controls to disturb it.

import { byId, el, setText, slider } from "../dom.js";
import { linkToServer } from "../link.js";
import { COLORS, Chart } from "./chart.js";

/** @typedef {{Pacing: string, Tone: string, Figures: string}} Lane */

/**
 * @typedef {object} Report
 * @property {string} [Error]
 * @property {number} Match rises at each restart
 * @property {number} NowMs
 * @property {number} Speed
 * @property {string} Story
 * @property {Lane[]} Lanes
 * @property {import("./chart.js").Flight[] | null} Flights those sent since the last report
 * @property {import("./chart.js").Mark[] | null} Marks likewise
 */

const NAMES = ["Client A", "Server", "Client B"];
const [A, B] = [0, 2];
const MAX_EVENTS = 80;

const chart = new Chart(byId("chart", HTMLCanvasElement), NAMES);
const clock = { match: 0, reportedMs: 0, shownMs: 0, speed: 0, lastFrame: 0 };
const send = linkToServer("link/timeline", { onMessage: onReport, onClose: showProblem });

const lanes = NAMES.map((name) => {
  const [pacing, figures] = [el("span.chip"), el("span.figures")];
  byId("lanes").append(el("div.lane", el("b", name), pacing, figures));
  return { pacing, figures };
});

for (const [color, meaning] of [
  [COLORS.tick, "confirmed tick"], [COLORS.guess, "predicted tick"], [COLORS.command, "runs a command"],
  [COLORS.input, "carries or uses a new input"], [COLORS.replay, "rollback"], [COLORS.packet, "sealed frames"],
  ["#93a1ba", "inputs and hashes"], [COLORS.stream, "stream, such as a keyframe"], [COLORS.bad, "lost or wrong"],
]) {
  const swatch = el("i");
  swatch.style.background = color;
  byId("legend").append(el("li", swatch, meaning));
}

/** @param {string} text */
function showProblem(text) {
  if (byId("problem").hidden) setText(byId("problem"), text);
  byId("problem").hidden = false;
}

/** @param {Report} report */
function onReport(report) {
  if (report.Error) return showProblem(report.Error);
  if (report.Match !== clock.match) {
    chart.clear();
    byId("events").replaceChildren();
    clock.shownMs = report.NowMs;
  }
  Object.assign(clock, { match: report.Match, reportedMs: report.NowMs, speed: report.Speed });
  chart.add(report.Flights ?? [], report.Marks ?? [], report.NowMs);
  setText(byId("story"), report.Story);
  setText(byId("clock"), `${(report.NowMs / 1000).toFixed(2)} s`);
  report.Lanes.forEach(({ Pacing, Tone, Figures }, i) => {
    setText(lanes[i].pacing, Pacing);
    lanes[i].pacing.dataset.tone = Tone;
    setText(lanes[i].figures, Figures);
  });
  const events = byId("events");
  for (const { AtMs, Lane: lane, Text, Color } of report.Marks ?? []) {
    if (!Text) continue;
    const line = el("li", el("time", `${(AtMs / 1000).toFixed(3)} s`), `${NAMES[lane]}: ${Text}`);
    line.dataset.tone = Color === "bad" ? "bad" : "";
    events.prepend(line);
    events.children[MAX_EVENTS]?.remove();
  }
}

/**
 * Trails the reports by a moment, so that the chart glides between them.
 * @param {number} now
 */
function frame(now) {
  requestAnimationFrame(frame);
  clock.shownMs += (clock.reportedMs - clock.shownMs) * (1 - Math.exp((clock.lastFrame - now) / 70));
  clock.lastFrame = now;
  chart.draw(clock.shownMs);
}
requestAnimationFrame(frame);

function sendSettings() {
  const number = (/** @type {string} */ id) => byId(id, HTMLInputElement).valueAsNumber;
  const barrier = byId("mode", HTMLSelectElement).value === "barrier";
  setText(byId("k-name"), barrier ? "Delay" : "Buffer K");
  send({
    Settings: {
      Speed: number("speed") / 100,
      RoundTripMs: [number("rtt-a"), number("rtt-b")],
      Rules: { Barrier: barrier, Predict: byId("predict", HTMLInputElement).checked, Ticks: number("k") },
    },
  });
}

slider("speed", (percent) => (percent === 0 ? "stopped" : `${percent}%`), sendSettings);
slider("k", (ticks) => `${ticks} ticks`, sendSettings);
slider("rtt-a", (ms) => `${ms} ms`, sendSettings);
slider("rtt-b", (ms) => `${ms} ms`, sendSettings);
byId("mode").addEventListener("change", sendSettings);
byId("predict").addEventListener("change", sendSettings);
sendSettings();

for (const [id, message] of Object.entries({
  "command-a": { Action: "command", Lane: A },
  "command-b": { Action: "command", Lane: B },
  "input-a": { Action: "input", Lane: A },
  "input-b": { Action: "input", Lane: B },
  "clock-back": { Action: "shift", Lane: B, ShiftMs: -200 },
  "clock-on": { Action: "shift", Lane: B, ShiftMs: 200 },
  corrupt: { Action: "corrupt", Lane: B },
  late: { Action: "late", Lane: B },
})) {
  byId(id).addEventListener("click", () => send(message));
}
