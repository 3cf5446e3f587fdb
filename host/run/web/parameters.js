// A control for each row of the firmware's `params` table. Each sends an ordinary `set` line.

import { create, find } from "./dom.js";
import { Follower } from "./follow.js";

/**
 * @typedef {import("./link.js").Parameter} Parameter
 * @typedef {import("./link.js").Catalog} Catalog
 * @typedef {(value: string) => void} Setter
 * @typedef {{elements: HTMLElement[], show: Setter}} Control
 */

const SLIDER_STEPS = 200;
const SIGNIFICANT_DIGITS = 3;
/** A default this near the bottom of its range gets a slider that is finer there. */
const LOW_DEFAULT = 0.1;
const FINE_CURVE = 3;
/** A wider range of whole numbers holds seeds, for which a slider is no use. */
const MAX_SLIDER_RANGE = 1e7;

const CONTROLS = { number: slider, integer: slider, choice, color };

/** @param {import("./link.js").Link} link */
export function setUpParameters(link) {
  /** @type {Map<string, Follower<string>>} */
  const followers = new Map();
  let scene = "";

  link.on("catalog", (catalog) => {
    scene = catalog.scene;
    followers.clear();
    const rows = catalog.parameters.map((parameter) => {
      const { name, kind, help } = parameter;
      /** @type {Setter} */
      const set = (value) => {
        follower.ask(value, value ? `set ${name} ${value}` : `help ${name}`);
      };
      const control = CONTROLS[kind](parameter, set, catalog);
      const follower = new Follower(link, control.show);
      followers.set(name, follower);
      const label = create("span", { class: "name" }, name);
      return create("div", { class: "parameter", title: help }, label, ...control.elements);
    });
    find("parameters", HTMLElement).replaceChildren(...rows);
  });

  link.on("state", (state) => {
    if (state.scene !== scene) return;
    for (const [name, follower] of followers) {
      const value = state.values[name];
      if (value !== undefined) follower.report(value);
    }
  });
}

/**
 * A box for typing a value, which the board's reports leave alone until it is entered. Emptied, it
 * shows what it takes.
 * @param {Parameter} parameter
 * @param {Setter} set
 */
function textBox({ name, kind, min, max }, set) {
  const box = create("input", {
    class: "value",
    "aria-label": name,
    placeholder: kind === "color" ? "#rrggbb" : `${min}…${max}`,
    spellcheck: "false",
  });
  let isEdited = false;
  box.addEventListener("input", () => (isEdited = true));
  box.addEventListener("blur", () => (isEdited = false));
  box.addEventListener("change", () => {
    isEdited = false;
    set(box.value.trim());
  });
  /** @type {Setter} */
  const show = (value) => {
    if (!isEdited && box.value !== value) box.value = value;
  };
  return { box, show };
}

/**
 * Converts between a slider's position and its parameter's value.
 * @param {Parameter} parameter
 */
function scaleOf(parameter) {
  const min = Number(parameter.min);
  const span = Number(parameter.max) - min;
  const isWhole = parameter.kind === "integer";
  const isDiscrete = isWhole && span <= SLIDER_STEPS;
  const steps = isDiscrete ? span : SLIDER_STEPS;
  const isLow = Number(parameter.default) - min < LOW_DEFAULT * span;
  const curve = isLow && !isDiscrete ? FINE_CURVE : 1;
  return {
    steps,
    span,
    /** @param {number} value */
    position: (value) => Math.round(steps * ((value - min) / span) ** (1 / curve)),
    /** @param {number} position */
    value(position) {
      if (position === 0) return parameter.min;
      if (position === steps) return parameter.max;
      const value = min + span * (position / steps) ** curve;
      const rounded = Number(value.toPrecision(SIGNIFICANT_DIGITS)).toFixed(isWhole ? 0 : 6);
      return String(Number(rounded));
    },
  };
}

/**
 * @param {Parameter} parameter
 * @param {Setter} set
 * @returns {Control}
 */
function slider(parameter, set) {
  const scale = scaleOf(parameter);
  const text = textBox(parameter, set);
  const unit = create("span", { class: "unit" }, parameter.unit);
  if (scale.span > MAX_SLIDER_RANGE) return { elements: [unit, text.box], show: text.show };

  const range = create("input", {
    type: "range",
    max: String(scale.steps),
    "aria-label": parameter.name,
  });
  /** @type {Setter} */
  const paint = (value) => {
    range.style.setProperty("--fill", `${(100 * range.valueAsNumber) / scale.steps}%`);
    range.ariaValueText = value;
    text.show(value);
  };
  range.addEventListener("input", () => set(scale.value(range.valueAsNumber)));
  return {
    elements: [unit, text.box, range],
    show(value) {
      const isOwn = Number(scale.value(range.valueAsNumber)) === Number(value);
      if (!isOwn && range.matches(":active")) return;
      // Several positions can round to one value, and the arrow keys must get past them.
      if (!isOwn && value) range.valueAsNumber = scale.position(Number(value)) || 0;
      paint(value);
    },
  };
}

/**
 * @param {Parameter} parameter
 * @param {Setter} set
 * @returns {Control}
 */
function choice({ name, choices }, set) {
  const buttons = choices.split("|").map((value) => {
    const button = create("button", {}, value);
    button.addEventListener("click", () => set(value));
    return button;
  });
  return {
    elements: [create("div", { class: "segments", role: "group", "aria-label": name }, ...buttons)],
    show(value) {
      for (const button of buttons) button.ariaPressed = String(button.textContent === value);
    },
  };
}

/**
 * @param {Parameter} parameter
 * @param {Setter} set
 * @param {Catalog} catalog
 * @returns {Control}
 */
function color(parameter, set, { colors }) {
  const text = textBox(parameter, set);
  const picker = create("input", { type: "color", "aria-label": `${parameter.name} picker` });
  // Each colour takes a place in the palette, so only the final choice is sent.
  picker.addEventListener("change", () => set(picker.value));
  let shown = "";
  return {
    elements: [picker, text.box],
    show(value) {
      text.show(value);
      const rgb = colors[value] ?? value;
      // Reports keep coming while the picker is open, and must not undo the choice in it.
      if (rgb !== shown && /^#[0-9a-f]{6}$/i.test(rgb)) picker.value = shown = rgb;
    },
  };
}
