// What the code prints, as text.

import { element, extendLog } from "../../dom.js";

const MOST_LINES = 300;

export class Output {
  node = element("div", {
    className: "printed",
    role: "log",
    ariaLive: "off",
    ariaLabel: "What your code prints",
    tabIndex: 0,
  });
  /** @type {string[]} */
  #waiting = [];

  /** Lines are shown a frame's worth at a time, however fast they come. */
  print = (/** @type {string} */ line) => {
    if (this.#waiting.length === 0) requestAnimationFrame(() => this.#show());
    if (this.#waiting.push(line) > MOST_LINES) this.#waiting.shift();
  };

  clear() {
    this.#waiting = [];
    this.node.replaceChildren();
  }

  #show() {
    const lines = this.#waiting.splice(0).map((line) => element("div", {}, line));
    extendLog(this.node, MOST_LINES, () => this.node.append(...lines));
  }
}
