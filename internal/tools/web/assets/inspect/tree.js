// The state tree: one row per value, one column per side.

import { button, el, formatCount } from "../dom.js";

/** @typedef {{Name: string, Path: string, Depth: number, Children: number, Values: string[], Differs: boolean, Aside: string}} Row */

/** As in Go's internal/tools/web/inspector. */
const PAGE_ROWS = 50;
const MIN_MATCHES = 200;
const MAX_ROWS = 2000;

/**
 * @param {number} sides
 * @param {...(Node | string)} content
 */
function remark(sides, ...content) {
  const cell = el("td", ...content);
  cell.setAttribute("colspan", String(sides + 1));
  return el("tr.remark", cell);
}

export class Tree {
  /** @type {Map<string, number>} the open paths, and the first child that each lists */
  open = new Map();
  /** The most matches of a search to list. */
  matches = MIN_MATCHES;
  #shown = "";

  /**
   * @param {HTMLElement} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    this.table = table;
    this.onChange = onChange;
  }

  resetMatches() {
    this.matches = MIN_MATCHES;
  }

  /**
   * @param {string[]} sides
   * @param {Row[]} rows
   * @param {boolean} cutShort
   * @param {boolean} searching
   */
  show(sides, rows, cutShort, searching) {
    const key = JSON.stringify([sides, rows, cutShort, [...this.open]]);
    // Replacing a row between a press and its release would lose the click.
    if (key === this.#shown || this.table.matches(":active")) return;
    this.#shown = key;
    const focused = this.table.querySelector(":focus")?.getAttribute("data-focus");
    const body = el("tbody", ...rows.flatMap((row) => this.#rowsOf(row, sides.length)));
    if (rows.length === 0 && sides.length > 0) body.append(remark(sides.length, searching ? "Nothing matches." : "The state is empty."));
    if (cutShort) {
      body.prepend(this.#more(rows.length, sides.length, searching));
      body.append(this.#more(rows.length, sides.length, searching));
    }
    this.table.style.setProperty("--sides", String(sides.length));
    this.table.replaceChildren(el("thead", el("tr", el("th", "Field"), ...sides.map((name) => el("th", name)))), body);
    for (const control of focused ? body.querySelectorAll("button") : []) {
      if (control.dataset.focus === focused) control.focus({ preventScroll: true });
    }
  }

  /**
   * @param {number} listed
   * @param {number} sides
   * @param {boolean} searching
   */
  #more(listed, sides, searching) {
    if (!searching || listed >= MAX_ROWS) return remark(sides, `Only the first ${formatCount(listed)} rows are listed. Close some, or narrow the search.`);
    const more = button("List more", () => {
      this.matches = Math.min(this.matches * 4, MAX_ROWS);
      this.onChange();
    });
    return remark(sides, `Only the first ${formatCount(this.matches)} matches are listed. `, more);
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
    const line = el(row.Differs ? "tr.differs" : "tr", el("td", name, row.Aside ? el("small", row.Aside) : ""), ...cells);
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
