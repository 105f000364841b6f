// The moves of the game, each with its score.

/** @import { Sides } from "../../play/sides.js" */
/** @import { Scores, Step } from "../../protocol.js" */
import { element } from "../../dom.js";
import { token } from "../../play/sides.js";

export class MoveList {
  node = element("ol", { className: "move-list", ariaLabel: "The moves" });
  #rows;

  /** @param {Step[]} steps Those that have a move. @param {Sides} sides @param {(index: number) => void} select */
  constructor(steps, sides, select) {
    this.#rows = steps.map(({ board, move }, index) => {
      const [mark, score] = [element("b"), element("span", { className: "score" }, "…")];
      const number = element("span", { className: "aside" }, `${index + 1}.`);
      const button = element("button", { onclick: () => select(index), title: sides[board.turn].name });
      button.append(number, token(sides[board.turn]), element("strong", {}, `${move}`), mark, score);
      return { button, mark, score };
    });
    this.node.append(...this.#rows.map(({ button }) => element("li", {}, button)));
  }

  /** @param {Scores["moves"]} moves */
  showScores(moves) {
    this.#rows.forEach(({ mark, score }, index) => {
      const judged = moves[index];
      if (!judged) return;
      Object.assign(mark, { textContent: judged.mark, title: judged.mistake ?? "" });
      score.textContent = judged.played.label;
      score.dataset.verdict = judged.played.result;
      score.classList.toggle("estimate", !judged.exact);
    });
  }

  /** The list is one stop for the Tab key. @param {number} selected */
  select(selected) {
    this.#rows.forEach(({ button }, index) => {
      button.ariaCurrent = index === selected ? "step" : null;
      button.tabIndex = index === Math.min(selected, this.#rows.length - 1) ? 0 : -1;
    });
    const button = this.#rows.find(({ button }) => button.tabIndex === 0)?.button;
    if (!button) return;
    if (this.node.contains(document.activeElement)) button.focus({ preventScroll: true });
    // Only the list scrolls, so on a phone the board stays in view.
    this.node.scrollTop = button.offsetTop - (this.node.clientHeight - button.offsetHeight) / 2;
  }
}
