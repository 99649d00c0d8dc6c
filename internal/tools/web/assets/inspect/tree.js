// The state tree: one row per value, one column per side.

import { button, el, formatCount } from "../dom.js";

/** @typedef {{Name: string, Path: string, Depth: number, Children: number, Values: string[], Differs: boolean}} Row */

/** As in Go's internal/tools/web/inspector. */
const PAGE_ROWS = 50;

export class Tree {
  /** @type {Map<string, number>} the open paths, and the first child that each lists */
  open = new Map();
  #shown = "";

  /**
   * @param {HTMLElement} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    this.table = table;
    this.onChange = onChange;
  }

  /**
   * @param {string[]} sides
   * @param {Row[]} rows
   */
  show(sides, rows) {
    const key = JSON.stringify([sides, rows, [...this.open]]);
    // Replacing a row between a press and its release would lose the click.
    if (key === this.#shown || this.table.matches(":active")) return;
    this.#shown = key;
    const focused = this.table.querySelector(":focus")?.getAttribute("data-focus");
    const body = el("tbody", ...rows.flatMap((row) => this.#rowsOf(row, sides.length)));
    if (rows.length === 0) body.append(el("tr", el("td", "Nothing matches.")));
    this.table.replaceChildren(el("thead", el("tr", el("th", "Field"), ...sides.map((name) => el("th", name)))), body);
    for (const control of focused ? body.querySelectorAll("button") : []) {
      if (control.dataset.focus === focused) control.focus({ preventScroll: true });
    }
  }

  /**
   * @param {Row} row
   * @param {number} sides
   */
  #rowsOf(row, sides) {
    const offset = this.open.get(row.Path);
    let name = el("span.leaf", row.Name);
    if (row.Children > 0) {
      name = button(row.Name, () => {
        if (!this.open.delete(row.Path)) this.open.set(row.Path, 0);
        this.onChange();
      });
      name.className = "branch";
      name.dataset.focus = row.Path;
      name.setAttribute("aria-expanded", String(offset !== undefined));
    }
    const cells = row.Values.map((value) => {
      const cell = el(row.Differs && value !== row.Values[0] ? "td.differs" : "td", value);
      cell.title = value;
      return cell;
    });
    const line = el(row.Differs ? "tr.differs" : "tr", el("td", name), ...cells);
    line.style.setProperty("--depth", String(row.Depth));
    line.dataset.path = row.Path;
    return offset !== undefined && (row.Children > PAGE_ROWS || offset > 0) ? [line, this.#pager(row, offset, sides)] : [line];
  }

  /**
   * @param {Row} row
   * @param {number} offset
   * @param {number} sides
   */
  #pager(row, offset, sides) {
    const turnTo = (/** @type {number} */ first) => {
      this.open.set(row.Path, Math.max(Math.min(Math.floor(first) || 0, row.Children - 1), 0));
      this.onChange();
    };
    const from = Object.assign(document.createElement("input"), { type: "number", value: String(offset), ariaLabel: "First row" });
    from.addEventListener("change", () => turnTo(from.valueAsNumber));
    const [back, on] = [button("‹", () => turnTo(offset - PAGE_ROWS)), button("›", () => turnTo(offset + PAGE_ROWS))];
    back.disabled = offset === 0;
    on.disabled = offset + PAGE_ROWS >= row.Children;
    [back.dataset.focus, on.dataset.focus] = [`${row.Path} back`, `${row.Path} on`];
    const cell = el("td", back, from, on, `of ${formatCount(row.Children)}`);
    cell.setAttribute("colspan", String(sides + 1));
    const line = el("tr.pager", cell);
    line.style.setProperty("--depth", String(row.Depth + 2));
    return line;
  }
}
