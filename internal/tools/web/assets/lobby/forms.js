import { el } from "../dom.js";

/**
 * Returns a labelled input, and the input itself.
 * @param {string} label
 * @param {string} value
 * @param {Partial<HTMLInputElement>} [properties]
 * @returns {[HTMLElement, HTMLInputElement]}
 */
export function field(label, value, properties) {
  const input = Object.assign(document.createElement("input"), { type: "text", name: label, value, autocomplete: "off" }, properties);
  return [input.type === "checkbox" ? el("label.check", input, label) : el("label.field", el("span", label), input), input];
}

/**
 * Returns a labelled list to choose from, and the list itself.
 * @param {string} label
 * @param {string[]} choices
 * @param {string} byDefault
 * @param {string} title
 * @returns {[HTMLElement, HTMLSelectElement]}
 */
export function choice(label, choices, byDefault, title) {
  const select = Object.assign(document.createElement("select"), { name: label, title });
  select.append(...choices.map((text) => new Option(text, text)));
  select.dataset.default = byDefault;
  return [el("label.field", el("span", label), select), select];
}

/**
 * @param {string} action the label of its button
 * @param {() => void} onSubmit
 * @param {...HTMLElement} fields
 */
export function form(action, onSubmit, ...fields) {
  const element = el(fields.length === 1 ? "form.inline" : "form", ...fields, el("button.primary", action));
  element.setAttribute("name", action);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}
