// Buttons for the scenes and presets that the firmware reports, and for play and pause.

import { create, find, setText } from "./dom.js";
import { Follower } from "./follow.js";

/** @param {import("./link.js").Link} link */
export function setUpScene(link) {
  const showChoice = lockWhatWouldMisfire(link);
  offerScenes(link, showChoice);
  offerPlay(link);

  link.on("catalog", (catalog) => {
    const presets = catalog.presets.map(({ name, help }) =>
      create("button", { "data-line": `preset ${name}`, title: help }, name),
    );
    find("presets", HTMLElement).replaceChildren(...presets);
    find("presets-title", HTMLElement).hidden = presets.length === 0;
  });
}

/**
 * Locks the controls of a scene that is on its way out, and all while a long command runs.
 * @param {import("./link.js").Link} link
 * @returns {(scene: string | null) => void} Takes the scene whose tab is chosen.
 */
function lockWhatWouldMisfire(link) {
  /** @type {import("./link.js").State | undefined} */
  let state;
  /** @type {string | null} */
  let chosen = null;

  const lock = () => {
    const isBusy = Boolean(state?.busy);
    const isLeaving = Boolean(state?.changing) || chosen !== state?.scene;
    find("scenes", HTMLElement).inert = isBusy;
    find("commands", HTMLElement).inert = isBusy;
    find("settings", HTMLElement).inert = isBusy || isLeaving;
    find("busy", HTMLElement).hidden = !isBusy;
    find("scene-help", HTMLElement).hidden = isBusy;
    find("busy-line", HTMLElement).textContent = state?.busy ?? "";
  };
  link.on("state", (reported) => {
    state = reported;
    lock();
  });
  return (scene) => {
    chosen = scene;
    lock();
  };
}

/**
 * @param {import("./link.js").Link} link
 * @param {(scene: string | null) => void} showChoice
 */
function offerScenes(link, showChoice) {
  const tabs = find("scenes", HTMLElement);
  /** @type {string | null} */
  let chosen = null;

  /** @param {string | null} scene */
  const show = (scene) => {
    chosen = scene;
    for (const tab of tabs.querySelectorAll("button")) {
      tab.ariaPressed = String(tab.dataset.scene === scene);
      if (tab.dataset.scene === scene) setText(find("scene-help", HTMLElement), tab.title);
    }
    showChoice(scene);
  };
  const follower = new Follower(link, show);

  let built = "";
  link.on("catalog", ({ scenes }) => {
    // A tab that is replaced under the pointer loses its click.
    if (built === JSON.stringify(scenes)) return;
    built = JSON.stringify(scenes);
    const buttons = scenes.map(({ name, help }) => {
      const tab = create("button", { "data-scene": name, title: help }, name);
      // To enter a scene again would start it afresh, which is what Reset is for.
      tab.addEventListener("click", () => name !== chosen && follower.ask(name, `scene ${name}`));
      return tab;
    });
    tabs.replaceChildren(...buttons);
    show(chosen);
  });
  link.on("state", ({ scene }) => follower.report(scene));
}

/** @param {import("./link.js").Link} link */
function offerPlay(link) {
  const button = find("play", HTMLElement);
  let isPaused = false;
  let isBusy = false;

  const label = () => setText(button, isBusy ? "Stop" : isPaused ? "Play" : "Pause");
  const follower = new Follower(link, (/** @type {boolean} */ paused) => {
    isPaused = paused;
    label();
  });
  link.on("state", ({ paused, busy }) => {
    isBusy = busy !== null;
    follower.report(paused);
    label();
  });
  button.addEventListener("click", () => {
    if (isBusy) link.request({ topic: "interrupt" });
    else follower.ask(!isPaused, isPaused ? "play" : "pause");
  });
}
