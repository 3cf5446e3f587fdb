// Lets a control follow both the hand and the board, which is behind the hand.

/** @template T */
export class Follower {
  #link;
  #show;
  #unanswered = 0;
  /** @type {T | undefined} */
  #reported;

  /**
   * @param {import("./link.js").Link} link
   * @param {(value: T) => void} show
   */
  constructor(link, show) {
    this.#link = link;
    this.#show = show;
  }

  /**
   * Takes the board's word, unless it has yet to hear what the hand has done.
   * @param {T} value
   */
  report(value) {
    this.#reported = value;
    if (this.#unanswered === 0) this.#show(value);
  }

  /**
   * Shows a value at once, and sends the line that asks for it. A refusal puts the old one back.
   * @param {T} value
   * @param {string} line
   */
  async ask(value, line) {
    this.#show(value);
    this.#unanswered++;
    await this.#link.send(line);
    this.#unanswered--;
    if (this.#reported !== undefined) this.report(this.#reported);
  }
}
