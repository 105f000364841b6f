// The function that is running, with its current line lit and its variables below.

/** @import { SearchStep } from "./protocol.js" */
import { element, whenChanged } from "../../dom.js";
import { coloured } from "./colouring.js";
import { currentLine, lastTried } from "./protocol.js";
import { signed, windowOf } from "./words.js";

export class CodePanel {
  #lines = element("pre", { tabIndex: 0, role: "group", ariaLabel: "The code that is running" });
  #variables = element("dl");
  node = element("div", { className: "search-code" }, this.#lines, this.#variables);

  /** @param {SearchStep} shown */
  show(shown) {
    this.#list(shown.code);
    [...this.#lines.children].forEach((line, index) => {
      line.ariaCurrent = index === shown.code_line ? "step" : null;
    });
    this.#keepInView(/** @type {HTMLElement} */ (this.#lines.children[shown.code_line]));
    const entry = (/** @type {[string, string | undefined]} */ [name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value ?? "–"));
    this.#variables.replaceChildren(...Object.entries(variablesOf(shown)).map(entry));
  }

  #list = whenChanged((/** @type {string[]} */ code) => {
    this.#lines.replaceChildren(...code.map((line) => element("code", {}, ...coloured(line))));
  });

  /** @param {HTMLElement} line */
  #keepInView({ offsetTop, offsetHeight }) {
    const least = offsetTop + 2 * offsetHeight - this.#lines.clientHeight;
    this.#lines.scrollTop = Math.min(Math.max(this.#lines.scrollTop, least), offsetTop);
  }
}

/** Those of the call that the lit line belongs to. @param {SearchStep} shown */
function variablesOf({ tree, event, depth }) {
  const line = currentLine(tree).slice(0, event === "try" ? -1 : undefined);
  const node = line.at(-1) ?? tree;
  const hasBest = !["start", "over", "estimate"].includes(event);
  const hasScore = ["compare", "narrow", "prune"].includes(event);
  const [alpha, beta] = windowOf(node) ?? [];
  return {
    depth: String(depth + 1 - line.length),
    score: hasScore ? signed(lastTried(node)?.score ?? 0) : undefined,
    best: hasBest ? signed(node.score ?? (node.turn === "x" ? -Infinity : Infinity)) : undefined,
    ...(alpha && { alpha, beta }),
  };
}
