// Small helpers for the document. Text always goes in as text, never as markup.

/**
 * The page's element with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

/**
 * A new element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves text that is right already in place, so that a click or a selection on it survives.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * How far across and down an element the pointer is, each from 0 to 1.
 * @param {Element} element
 * @param {MouseEvent} event
 */
export function fractionOf(element, event) {
  const box = element.getBoundingClientRect();
  return {
    x: clamp((event.clientX - box.left) / box.width, 0, 1),
    y: clamp((event.clientY - box.top) / box.height, 0, 1),
  };
}

/** @type {Record<string, {x: number, y: number} | undefined>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {KeyboardEvent} event */
export function isActivation(event) {
  return event.key === " " || event.key === "Enter";
}

/**
 * Makes a button that acts for as long as it is held, by pointer or by keyboard.
 * @param {HTMLElement} button
 * @param {(held: boolean) => void} changed
 * @returns {(held: boolean) => void} Holds or releases it from elsewhere.
 */
export function onHold(button, changed) {
  /** @param {boolean} held */
  const hold = (held) => {
    if (button.classList.contains("held") === held) return;
    button.classList.toggle("held", held);
    changed(held);
  };
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    hold(true);
  });
  button.addEventListener("keydown", (event) => isActivation(event) && hold(true));
  for (const type of ["lostpointercapture", "keyup", "blur"]) {
    button.addEventListener(type, () => hold(false));
  }
  return hold;
}

/**
 * Hands a file to the browser, named by the local time.
 * @param {Blob} file
 * @param {string} extension
 */
export function download(file, extension) {
  const time = new Date().toLocaleString("sv").replace(/\D/g, "-");
  const href = URL.createObjectURL(file);
  create("a", { href, download: `frazil-${time}.${extension}` }).click();
  URL.revokeObjectURL(href);
}
