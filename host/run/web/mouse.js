// The pointer on the monitor, as the PS/2 mouse.

import { ARROWS, clamp, find, fractionOf, isActivation } from "./dom.js";

/** The mouse's buttons, by their bits in `PointerEvent.buttons`. */
const BUTTONS = { left: 1, right: 2, middle: 4 };
const ARROW_PIXELS = 10;
/** What browsers scroll for one notch of a wheel. */
const PIXELS_PER_NOTCH = 100;

const canvas = find("screen", HTMLCanvasElement);
const position = find("position", HTMLElement);

const isGrabbed = () => document.pointerLockElement === canvas;

/** @param {import("./link.js").Link} link */
export function setUpMouse(link) {
  driveMouse(link);
  offerGrab();
}

/** A grabbed pointer never meets an edge, which a scene that looks around needs. */
function offerGrab() {
  const grab = find("grab", HTMLElement);
  grab.addEventListener("click", () => {
    canvas.focus();
    // Browsers refuse for a moment after Esc; the button then stays as it is, to be tried again.
    Promise.resolve(canvas.requestPointerLock()).catch(() => {});
  });
  document.addEventListener("pointerlockchange", () => {
    grab.ariaPressed = String(isGrabbed());
    grab.textContent = isGrabbed() ? "Esc lets go" : "Grab mouse";
    position.textContent = "";
  });
}

/** @param {import("./link.js").Link} link */
function driveMouse(link) {
  let cursor = { x: canvas.width / 2, y: canvas.height / 2 };
  /** Whether the pointer has come from elsewhere, so that its way here is no movement. */
  let hasJumped = true;
  let held = 0;
  let scrolled = 0;

  /**
   * @param {number} x
   * @param {number} y
   */
  const moveTo = (x, y) => {
    const from = cursor;
    cursor = {
      x: clamp(Math.floor(x), 0, canvas.width - 1),
      y: clamp(Math.floor(y), 0, canvas.height - 1),
    };
    position.textContent = `${cursor.x}, ${cursor.y}`;
    const [dx, dy] = hasJumped ? [0, 0] : [cursor.x - from.x, cursor.y - from.y];
    hasJumped = false;
    link.request({ topic: "point", ...cursor, dx, dy });
  };

  /** @param {number} buttons */
  const hold = (buttons) => {
    for (const [name, bit] of Object.entries(BUTTONS)) {
      if ((buttons ^ held) & bit) link.send(`${buttons & bit ? "@press" : "@release"} ${name}`);
    }
    held = buttons;
  };

  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (isGrabbed()) {
      const [dx, dy] = [event.movementX, event.movementY].map(Math.round);
      if (dx || dy) link.send(`@nudge ${dx} ${dy}`);
      return hold(event.buttons);
    }
    const { x, y } = fractionOf(canvas, event);
    moveTo(x * canvas.width, y * canvas.height);
    // A drag that began elsewhere is not a press on the monitor.
    if (canvas.hasPointerCapture(event.pointerId)) hold(event.buttons);
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (!isGrabbed()) canvas.setPointerCapture(event.pointerId);
    follow(event);
  });
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerenter", () => (hasJumped = true));
  document.addEventListener("pointerlockchange", () => (hasJumped = true));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    canvas.addEventListener(type, () => hold(0));
  }

  canvas.addEventListener("wheel", (event) => {
    // In a narrow window the monitor fills the view, and the page below it must stay in reach.
    const { scrollHeight, clientHeight } = document.documentElement;
    if (scrollHeight > clientHeight && !isGrabbed()) return;
    event.preventDefault();
    scrolled += event.deltaY / PIXELS_PER_NOTCH;
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    if (notches) link.send(`@wheel ${notches}`);
  });

  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && !isActivation(event)) return;
    event.preventDefault();
    const stride = event.shiftKey ? 1 : ARROW_PIXELS;
    hasJumped = false;
    moveTo(cursor.x + stride * (arrow?.x ?? 0), cursor.y + stride * (arrow?.y ?? 0));
    hasJumped = true;
    if (!arrow) hold(event.shiftKey ? BUTTONS.right : BUTTONS.left);
  });
  canvas.addEventListener("keyup", (event) => isActivation(event) && hold(0));
}
