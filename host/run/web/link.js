// The WebSocket to `frazil run`, which reconnects by itself.

const RETRY_MS = 700;
const GIF_SIGNATURE = "GIF";

/**
 * @typedef {{name: string, help: string}} Described
 *
 * @typedef {object} Parameter A row of the firmware's `params` table.
 * @property {string} name
 * @property {"number" | "integer" | "choice" | "color"} kind
 * @property {string} min
 * @property {string} max
 * @property {string} default
 * @property {string} unit
 * @property {string} choices Joined by `|`.
 * @property {string} help
 *
 * @typedef {object} Catalog What the firmware offers in one scene.
 * @property {string} scene
 * @property {Described[]} scenes
 * @property {Described[]} presets
 * @property {Parameter[]} parameters
 * @property {string[]} commands
 * @property {string[]} tables
 * @property {Record<string, string | undefined>} colors Each name's `#rrggbb`.
 *
 * @typedef {object} State How the board stands.
 * @property {string | null} scene
 * @property {Record<string, string | undefined>} values
 * @property {boolean} paused
 * @property {boolean} picture Whether the FPGA holds our design.
 * @property {boolean} changing Whether the catalog is about to be another scene's.
 * @property {string | null} busy A long command that is running.
 *
 * @typedef {object} Growth How the scene has grown.
 * @property {Record<string, number>[]} rows As from `dump growth`, or none if it keeps no history.
 * @property {number | null} dimension
 * @property {string | null} estimator
 *
 * @typedef {object} Topics Everything that the link reports.
 * @property {{open: boolean}} connection
 * @property {Blob} picture A PNG of the monitor; answer with `drawn` to get more.
 * @property {Blob} gif Answer with `claim`, or it is offered again.
 * @property {{ticket: number}} done A line has been answered, or withdrawn.
 * @property {{text: string}} script
 * @property {{on: boolean}} filming
 * @property {{kind: string, text: string}} line A line of the console.
 * @property {{leds: number, hex: number[]}} lights
 * @property {{index: number, on: boolean}} switch
 * @property {{x: number, y: number}} tilt
 * @property {{ratio: number, seconds: number}} speed
 * @property {Catalog} catalog
 * @property {State} state
 * @property {Growth} growth
 *
 * @typedef {{topic: "line", text: string, typed: boolean, ticket: number}
 *   | {topic: "point", x: number, y: number, dx: number, dy: number}
 *   | {topic: "film", on: boolean}
 *   | {topic: "drawn" | "claim" | "interrupt" | "script"}} Request
 */

export class Link {
  #events = new EventTarget();
  /** @type {WebSocket | undefined} */
  #socket;
  #tickets = 0;
  /** @type {Map<number, (value: void) => void>} */
  #unanswered = new Map();

  constructor() {
    this.on("done", ({ ticket }) => this.#settle(ticket));
  }

  connect() {
    const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => this.#report("connection", { open: true }));
    socket.addEventListener("message", (event) => this.#receive(event.data));
    socket.addEventListener("close", () => {
      for (const ticket of this.#unanswered.keys()) this.#settle(ticket);
      this.#report("connection", { open: false });
      setTimeout(() => this.connect(), RETRY_MS);
    });
    this.#socket = socket;
  }

  /**
   * @template {keyof Topics} Topic
   * @param {Topic} topic
   * @param {(message: Topics[Topic]) => void} listener
   */
  on(topic, listener) {
    this.#events.addEventListener(topic, (event) => {
      if (event instanceof CustomEvent) listener(event.detail);
    });
  }

  /** @param {Request} request */
  request(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /**
   * Sends a console line or an `@` line. A typed one waits for a long command; a control's does not.
   * @param {string} text
   * @returns {Promise<void>} Settles once the board's reports take account of the line.
   */
  async send(text, typed = false) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const ticket = ++this.#tickets;
    this.request({ topic: "line", text, typed, ticket });
    await new Promise((resolve) => this.#unanswered.set(ticket, resolve));
  }

  /** @param {number} ticket */
  #settle(ticket) {
    this.#unanswered.get(ticket)?.();
    this.#unanswered.delete(ticket);
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    if (typeof data === "string") {
      const message = JSON.parse(data);
      this.#report(message.topic, message);
    } else {
      const signature = new TextDecoder().decode(data.slice(0, GIF_SIGNATURE.length));
      this.#report(signature === GIF_SIGNATURE ? "gif" : "picture", new Blob([data]));
    }
  }

  /**
   * @template {keyof Topics} Topic
   * @param {Topic} topic
   * @param {Topics[Topic]} detail
   */
  #report(topic, detail) {
    this.#events.dispatchEvent(new CustomEvent(topic, { detail }));
  }
}
