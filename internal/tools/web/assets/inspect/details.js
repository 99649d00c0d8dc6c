// The lists beside the inspector's stage: sides, differences, inputs and commands.

import { button, byId, el, formatCount, setText } from "../dom.js";

/** @typedef {{Name: string, Hash: string, Tick: number}} Side */
/** @typedef {{Seat: number, Kind: string, Value: string}} Line */
/** @typedef {{Side: number, Group: {Pattern: string, Count: number, First: {Path: string, A: string, B: string}[] | null}}} Difference */

/**
 * @param {Side[]} sides
 * @param {string[]} lost those whose state differs, and is known only by its hash
 * @param {number} drawn
 * @param {(index: number) => void} onChoose
 */
export function showSides(sides, lost, drawn, onChoose) {
  const list = byId("sides");
  while (list.children.length > sides.length) list.lastElementChild?.remove();
  const compared = sides.slice(1).filter((side) => side.Tick === sides[0].Tick);
  sides.forEach((side, index) => {
    const card = /** @type {HTMLElement} */ (list.children[index] ?? list.appendChild(sideCard(() => onChoose(index))));
    const [name, hash] = /** @type {HTMLElement[]} */ ([...card.children]);
    setText(name, `${side.Name} · tick ${formatCount(side.Tick)}`);
    setText(hash, side.Hash);
    card.ariaPressed = String(index === drawn);
    card.dataset.tone = !compared.includes(side) ? "" : side.Hash === sides[0].Hash ? "good" : "bad";
  });
  byId("lost").hidden = lost.length === 0;
  setText(byId("lost"), lost.map((name) => `On this tick ${name} has another hash than its log gives. That state itself was not recorded.`).join(" "));
  const differs = lost.length > 0 || compared.some((side) => side.Hash !== sides[0].Hash);
  const verdict = byId("verdict");
  verdict.dataset.tone = differs ? "bad" : "good";
  setText(verdict, differs ? "states differ" : compared.length > 0 && compared.length === sides.length - 1 ? "states agree" : "");
}

/** @param {() => void} onClick */
function sideCard(onClick) {
  const card = button("", onClick);
  card.title = "Draw this side";
  card.append(el("span"), el("code"));
  return card;
}

/**
 * @param {Difference[]} differences
 * @param {Side[]} sides
 * @param {(path: string) => void} onChoose
 */
export function showDifferences(differences, sides, onChoose) {
  byId("differing").hidden = differences.length === 0;
  const list = byId("differences");
  const key = JSON.stringify([differences, sides.map((side) => side.Name)]);
  // Replacing a line between a press and its release would lose the click.
  if (list.dataset.key === key || list.matches(":active")) return;
  list.dataset.key = key;
  list.replaceChildren(...differences.flatMap(({ Side: side, Group: { Pattern, Count, First } }) => {
    const examples = (First ?? []).map(({ Path, A, B }) =>
      el("li", button(Path, () => onChoose(Path)), ` is ${B} on ${sides[side].Name} and ${A} on ${sides[0].Name}`));
    const more = Count - examples.length;
    return more > 0 ? [...examples, el("li.dim", `and ${formatCount(more)} more of ${Pattern}`)] : examples;
  }));
}

/**
 * @param {string} id
 * @param {Line[]} lines
 */
export function showLines(id, lines) {
  byId(id).replaceChildren(...lines.map(({ Seat, Kind, Value }) =>
    el("li", el("b", Seat < 0 ? "authority" : `seat ${Seat}`), Kind ? el("span.kind", Kind) : "", Value)));
}
