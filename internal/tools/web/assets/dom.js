// Builds pages from elements and text nodes only, so that no string from a
// player or a file is ever parsed as markup.

/**
 * Creates an element. `tag` may carry classes, as in "div.card.own".
 * @param {string} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function el(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/**
 * Returns the element that a page is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id} of the expected kind`);
  return /** @type {T} */ (element);
}

/**
 * Sets an element's text, without disturbing layout or a selection if it is the same.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick) {
  const element = document.createElement("button");
  element.type = "button";
  element.textContent = label;
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Gives an element these children, and leaves alone those that it has already.
 * One that is taken out and put back loses the focus, and any click that has begun on it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function setChildren(parent, children) {
  for (const old of [...parent.children]) {
    if (!children.some((child) => child === old)) old.remove();
  }
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * Converts a view.Color, 0xRRGGBBAA, to CSS. Zero gives the fallback.
 * @param {number} color
 */
export function cssColor(color, fallback = "#f4f7fb") {
  return color ? `#${color.toString(16).padStart(8, "0")}` : fallback;
}

/** @param {number} n */
export function formatCount(n) {
  return Math.round(n).toLocaleString("en-US");
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  if (bytes < 1e4) return `${formatCount(bytes)} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * Keeps a range input and the <output> beside it in step.
 * @param {string} id
 * @param {(value: number) => string} format
 * @param {(value: number) => void} onInput
 * @returns {(value: number) => void} moves the slider, unless the user is holding it
 */
export function slider(id, format, onInput) {
  const input = byId(id, HTMLInputElement);
  const output = input.parentElement?.querySelector("output");
  const show = () => output && setText(output, format(input.valueAsNumber));
  input.addEventListener("input", () => {
    show();
    onInput(input.valueAsNumber);
  });
  show();
  return (value) => {
    if (input.matches(":active")) return;
    input.max = String(Math.max(Number(input.max), value));
    input.valueAsNumber = value;
    show();
  };
}

/**
 * Reports whether a key event belongs to a form control and not to the page.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  const target = event.target;
  return target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type !== "range");
}
