// The position, the three switches, and the count of positions that they come to.

/** @import { Question, SearchStep } from "./protocol.js" */
import { element } from "../../dom.js";
import { repeat } from "../../drawing/svg.js";
import { counted, withCommas } from "./words.js";

/** What each order means in each game. @param {string} game */
function ordersOf(game) {
  if (game === "tictactoe") return { plain: "Cells 1 to 9", strong: "Centre first", weak: "Sides first" };
  if (game === "connect4") return { plain: "Columns 1 to 7", strong: "Centre first", weak: "Edges first" };
  return { plain: "Row by row", strong: "Corners first", weak: "Corners last" };
}

export class Switches {
  node = element("div", { className: "search-switches" });
  #pruning = element("input", { type: "checkbox", role: "switch" });
  #order = element("select");
  #depth = element("select");
  #count = element("strong");
  #saving = element("span", { className: "aside" });
  #bar = element("i");

  /** @param {string} game @param {(change: Partial<Question>) => void} onChange @param {() => void} onSetUp */
  constructor(game, onChange, onSetUp) {
    this.#order.append(...Object.entries(ordersOf(game)).map(([order, label]) => new Option(label, order)));
    this.#pruning.onchange = () => onChange({ pruning: this.#pruning.checked });
    this.#order.onchange = () => onChange({ order: this.#order.value });
    this.#depth.onchange = () => onChange({ depth: Number(this.#depth.value) });
    const bar = element("span", { className: "search-bar" }, this.#bar);
    this.node.append(
      element("button", { onclick: onSetUp }, "Set up a position"),
      element("label", {}, this.#pruning, "Pruning"),
      element("label", {}, "Order", this.#order),
      element("label", {}, "Depth", this.#depth),
      element("p", { className: "search-count", role: "status" }, this.#count, " ", this.#saving, bar),
    );
  }

  /** @param {Question} question @param {SearchStep} shown */
  show({ game, pruning, order }, { depth, deepest, positions, unpruned }) {
    if (this.#depth.length === 0) {
      const label = (/** @type {number} */ plies) =>
        game === "tictactoe" && plies === deepest ? "To the end" : counted(plies, "move");
      this.#depth.append(...repeat(deepest, (index) => new Option(label(index + 1), String(index + 1))));
    }
    this.#pruning.checked = pruning;
    this.#order.value = order.toLowerCase();
    this.#depth.value = String(depth);
    const count = counted(positions, "position");
    const saving = pruning ? `out of ${withCommas(unpruned)}` : "none pruned";
    // A screen reader would read equal text again at every step.
    if (this.#count.textContent !== count) this.#count.textContent = count;
    if (this.#saving.textContent !== saving) this.#saving.textContent = saving;
    this.#bar.style.width = `${(100 * positions) / unpruned}%`;
  }
}
