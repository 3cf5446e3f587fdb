// The serial console: what crosses the wire, and a line to type on.

import { complete } from "./complete.js";
import { clamp, create, find } from "./dom.js";

const MAX_LINES = 1000;
/** The transcript follows new lines while it is scrolled to within this of its end. */
const FOLLOW_PIXELS = 40;
/** A line that is answered sooner than this is not shown as waiting. */
const WAITING_MS = 150;

/** @param {import("./link.js").Link} link */
export function setUpConsole(link) {
  showTranscript(link);
  takeCommands(link);
  offerCompletion(link);
}

/** @param {import("./link.js").Link} link */
function showTranscript(link) {
  const transcript = find("transcript", HTMLElement);
  /** @type {HTMLElement[]} */
  let pending = [];

  let isFollowing = true;
  const size = () => `${transcript.clientWidth} ${transcript.clientHeight}`;
  let knownSize = size();
  const follow = () => {
    knownSize = size();
    if (isFollowing) transcript.scrollTop = transcript.scrollHeight;
  };
  transcript.addEventListener("scroll", () => {
    // A change of size scrolls it too, which is not the reader looking back.
    if (size() !== knownSize) return;
    const below = transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight;
    isFollowing = below < FOLLOW_PIXELS;
  });
  new ResizeObserver(follow).observe(transcript);

  // Lines are added in batches, since a dump brings a thousand a second.
  const flush = () => {
    transcript.append(...pending);
    pending = [];
    while (transcript.childElementCount > MAX_LINES) transcript.firstElementChild?.remove();
    follow();
  };

  link.on("connection", ({ open }) => open && transcript.replaceChildren());
  link.on("line", ({ kind, text }) => {
    if (pending.length === 0) requestAnimationFrame(flush);
    if (pending.length === MAX_LINES) pending.shift();
    pending.push(create("div", { class: kind }, text));
  });
}

/** @param {import("./link.js").Link} link */
function takeCommands(link) {
  const input = find("command", HTMLInputElement);
  /** @type {string[]} */
  const history = [];
  let recalled = 0;
  const enter = showWaiting(link);
  const interrupt = () => link.request({ topic: "interrupt" });

  find("command-form", HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    enter(input.value);
    if (input.value.trim() && input.value !== history.at(-1)) history.push(input.value);
    recalled = history.length;
    input.value = "";
  });

  // A text box would join pasted lines into one.
  input.addEventListener("paste", (event) => {
    const lines = event.clipboardData?.getData("text").split(/[\r\n]+/) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    for (const line of lines) enter(line);
  });

  input.addEventListener("keydown", (event) => {
    const hasSelection = input.selectionStart !== input.selectionEnd;
    if (event.key === "c" && event.ctrlKey && !hasSelection) {
      interrupt();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      recalled = clamp(recalled + (event.key === "ArrowUp" ? -1 : 1), 0, history.length);
      input.value = history[recalled] ?? "";
    }
  });
  find("interrupt", HTMLElement).addEventListener("click", interrupt);
}

/**
 * Lists the typed lines that the board has not answered yet.
 * @param {import("./link.js").Link} link
 * @returns {(text: string) => Promise<void>} Sends a typed line.
 */
function showWaiting(link) {
  const list = find("waiting", HTMLElement);
  /** @type {Set<{text: string}>} */
  const lines = new Set();
  let timer = 0;

  const show = () => {
    timer = 0;
    const texts = [...lines].slice(0, 4).map(({ text }) => text);
    const more = lines.size > texts.length ? `, and ${lines.size - texts.length} more` : "";
    list.textContent = `Not answered yet: ${texts.join(", ")}${more}`;
    list.hidden = lines.size === 0;
  };
  return async (text) => {
    const line = { text };
    lines.add(line);
    timer ||= setTimeout(show, WAITING_MS);
    await link.send(text, true);
    lines.delete(line);
    if (!list.hidden) show();
  };
}

/** @param {import("./link.js").Link} link */
function offerCompletion(link) {
  const input = find("command", HTMLInputElement);
  const list = find("candidates", HTMLElement);
  /** @type {import("./link.js").Catalog | undefined} */
  let catalog;
  link.on("catalog", (reported) => (catalog = reported));

  input.addEventListener("blur", () => (list.hidden = true));
  input.addEventListener("keydown", (event) => {
    list.hidden = true;
    const caret = input.selectionStart ?? 0;
    // From an empty line Tab moves on, so that the keyboard can reach the rest of the page.
    if (event.key !== "Tab" || event.shiftKey || !catalog || !input.value.trim()) return;
    event.preventDefault();
    const { added, candidates } = complete(catalog, input.value.slice(0, caret));
    input.setRangeText(added, caret, caret, "end");
    list.textContent = candidates.join("  ");
    list.hidden = candidates.length === 0;
  });
}
