// The pad that tilts the board, and the button that shakes it.

import { ARROWS, clamp, find, fractionOf, onHold } from "./dom.js";
import { Follower } from "./follow.js";

const MAX_DEGREES = 90;
const ARROW_DEGREES = 5;
const SHAKE_G = 2;

/** @param {import("./link.js").Link} link */
export function setUpTilt(link) {
  const pad = find("tilt", HTMLElement);
  const bubble = find("bubble", HTMLElement);
  const angles = find("angles", HTMLElement);
  let tilt = { x: 0, y: 0 };

  /** @param {{x: number, y: number}} degrees */
  const show = ({ x, y }) => {
    tilt = { x, y };
    bubble.style.left = `${50 + (50 * x) / MAX_DEGREES}%`;
    bubble.style.top = `${50 + (50 * y) / MAX_DEGREES}%`;
    angles.textContent = `Tilt ${x}° ${y}°`;
  };
  const follower = new Follower(link, show);
  const switchOn = switchesOfMotion(link);

  /**
   * @param {number} x
   * @param {number} y
   */
  const tiltTo = (x, y) => {
    const limit = (/** @type {number} */ degrees) =>
      clamp(Math.round(degrees), -MAX_DEGREES, MAX_DEGREES);
    if (x || y) switchOn("tilt");
    follower.ask({ x: limit(x), y: limit(y) }, `@swing ${limit(x)} ${limit(y)}`);
  };

  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!pad.hasPointerCapture(event.pointerId)) return;
    const { x, y } = fractionOf(pad, event);
    tiltTo((2 * x - 1) * MAX_DEGREES, (2 * y - 1) * MAX_DEGREES);
  };

  pad.addEventListener("pointerdown", (event) => {
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("dblclick", () => tiltTo(0, 0));
  pad.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) tiltTo(tilt.x + ARROW_DEGREES * arrow.x, tilt.y + ARROW_DEGREES * arrow.y);
    else if (event.key === "Home") tiltTo(0, 0);
    else return;
    event.preventDefault();
  });
  onHold(find("shake", HTMLElement), (held) => {
    if (held) switchOn("shake");
    link.send(`@shake ${held ? SHAKE_G : 0}`);
  });

  link.on("connection", () => follower.report({ x: 0, y: 0 }));
  link.on("tilt", (degrees) => follower.report(degrees));
}

/**
 * A scene ignores the sensor until its `tilt` or `shake` is on, and a touch says that it should be.
 * @param {import("./link.js").Link} link
 * @returns {(name: string) => Promise<void>}
 */
function switchesOfMotion(link) {
  /** @type {import("./link.js").State | undefined} */
  let state;
  const asked = new Set();
  link.on("state", (reported) => (state = reported));
  return async (name) => {
    // The pen has a use for the tilt already.
    const isHeeded = name === "tilt" && state?.values.pen === "on";
    if (state?.values[name] !== "off" || state.busy || isHeeded || asked.has(name)) return;
    asked.add(name);
    await link.send(`set ${name} on`);
    asked.delete(name);
  };
}
