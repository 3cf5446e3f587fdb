// Wires the panel's parts to the board.

import { setUpBoard } from "./board.js";
import { setUpConsole } from "./console.js";
import { download, find } from "./dom.js";
import { setUpGrowth } from "./growth.js";
import { Link } from "./link.js";
import { setUpMonitor } from "./monitor.js";
import { setUpMouse } from "./mouse.js";
import { setUpParameters } from "./parameters.js";
import { setUpScene } from "./scene.js";
import { setUpTilt } from "./tilt.js";

/** Below this share of real time, the board is shown as slow. */
const SLOW_RATIO = 0.9;

const link = new Link();
setUpMonitor(link);
setUpMouse(link);
setUpBoard(link);
setUpTilt(link);
setUpScene(link);
setUpParameters(link);
setUpGrowth(link);
setUpConsole(link);

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.line) link.send(target.dataset.line);
});

find("save-script", HTMLElement).addEventListener("click", () => link.request({ topic: "script" }));
link.on("script", ({ text }) => download(new Blob([text]), "txt"));

const speed = find("speed", HTMLElement);
link.on("speed", ({ ratio, seconds }) => {
  speed.textContent = `${ratio.toFixed(2)} × real time`;
  speed.title = `${seconds} s of emulated time have passed`;
  speed.classList.toggle("slow", ratio < SLOW_RATIO);
});

link.on("connection", ({ open }) => {
  document.body.classList.toggle("offline", !open);
  if (!open) speed.textContent = "offline";
});
link.connect();
