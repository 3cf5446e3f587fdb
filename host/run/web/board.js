// The DE1-SoC's switches, keys, LEDs and seven-segment displays.

import { create, find, onHold } from "./dom.js";
import { Follower } from "./follow.js";

const SWITCHES = 10;
const KEYS = 4;
const DISPLAYS = 6;

const SVG = "http://www.w3.org/2000/svg";
/** The outlines of segments a to g. */
const SEGMENTS = [
  "8,6 10,4 20,4 22,6 20,8 10,8",
  "23,7 25,9 25,18 23,20 21,18 21,9",
  "23,22 25,24 25,33 23,35 21,33 21,24",
  "8,36 10,34 20,34 22,36 20,38 10,38",
  "7,22 9,24 9,33 7,35 5,33 5,24",
  "7,7 9,9 9,18 7,20 5,18 5,9",
  "8,21 10,19 20,19 22,21 20,23 10,23",
];

/** @param {import("./link.js").Link} link */
export function setUpBoard(link) {
  const leds = row(SWITCHES, () => create("span", { class: "led", role: "img" }));
  const switches = row(SWITCHES, (index) => createSwitch(link, index));
  const keys = row(KEYS, (index) => createKey(link, index));
  const displays = row(DISPLAYS, createDisplay);

  place(
    "switches",
    row(SWITCHES, (index) => part(`SW${index}`, leds[index], switches[index])),
  );
  place(
    "keys",
    row(KEYS, (index) => part(`KEY${index}`, keys[index])),
  );
  place("displays", displays);

  link.on("lights", (lights) => {
    light(leds, lights.leds);
    leds.forEach((led, index) => {
      led.ariaLabel = `LEDR${index} ${led.classList.contains("lit") ? "on" : "off"}`;
    });
    displays.forEach((display, index) => light([...display.children], lights.hex[index]));
  });
}

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
function row(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}

/**
 * On the board, number 0 is the rightmost.
 * @param {string} id
 * @param {Element[]} parts
 */
function place(id, parts) {
  find(id, HTMLElement).append(...parts.toReversed());
}

/**
 * @param {string} name
 * @param {Element[]} pieces
 */
function part(name, ...pieces) {
  const legend = create("span", { class: "silk", "aria-hidden": "true" }, name);
  return create("div", { class: "part" }, ...pieces, legend);
}

/**
 * @param {Element[]} lamps
 * @param {number} bits
 */
function light(lamps, bits) {
  lamps.forEach((lamp, index) => lamp.classList.toggle("lit", Boolean(bits & (1 << index))));
}

/**
 * @param {import("./link.js").Link} link
 * @param {number} index
 */
function createSwitch(link, index) {
  const slider = create("button", {
    class: "switch",
    role: "switch",
    "aria-checked": "false",
    "aria-label": `SW${index}`,
  });
  const follower = new Follower(link, (/** @type {boolean} */ on) => {
    slider.ariaChecked = String(on);
  });
  slider.addEventListener("click", () => {
    const on = slider.ariaChecked !== "true";
    follower.ask(on, `@switch ${index} ${on ? "on" : "off"}`);
  });
  link.on("connection", ({ open }) => open && follower.report(false));
  link.on("switch", (moved) => moved.index === index && follower.report(moved.on));
  return slider;
}

/**
 * @param {import("./link.js").Link} link
 * @param {number} index
 */
function createKey(link, index) {
  const key = create("button", {
    class: "key",
    "aria-label": `KEY${index}`,
    title: `Or hold ${index} after a click on the monitor`,
  });
  const hold = onHold(key, (held) => link.send(`@key ${index} ${held ? "down" : "up"}`));

  // On the monitor its digit holds it too, which leaves the pointer free to aim.
  const screen = find("screen", HTMLElement);
  const isOwn = (/** @type {KeyboardEvent} */ event) => event.code === `Digit${index}`;
  screen.addEventListener("keydown", (event) => isOwn(event) && hold(true));
  screen.addEventListener("keyup", (event) => isOwn(event) && hold(false));
  screen.addEventListener("blur", () => hold(false));
  return key;
}

function createDisplay() {
  const display = document.createElementNS(SVG, "svg");
  display.setAttribute("viewBox", "0 0 30 42");
  for (const points of SEGMENTS) {
    const segment = document.createElementNS(SVG, "polygon");
    segment.setAttribute("points", points);
    segment.setAttribute("transform", "translate(2.2) skewX(-6)");
    display.append(segment);
  }
  return display;
}
