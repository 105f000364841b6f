// Who was winning after each move: a bar up for the side that opened, or down for the other.

/** @import { Sides } from "../../play/sides.js" */
/** @import { JudgedMove, Scores } from "../../protocol.js" */
import { element } from "../../dom.js";
import { repeat } from "../../drawing/svg.js";
import { token } from "../../play/sides.js";

/** The score at which a bar is full. @type {Record<string, number>} */
const HIGHEST = { tictactoe: 5, connect4: 18, othello6: 36, othello8: 64 };

export class Graph {
  #bars;
  #game;
  #sides;

  /**
   * @param {string} game
   * @param {number} count Of the moves.
   * @param {{ sides: Sides, names: { x: string, o: string } }} players
   * @param {(index: number) => void} select
   */
  constructor(game, count, { sides, names }, select) {
    this.#game = game;
    this.#sides = sides;
    this.#bars = repeat(count, (index) => element("div", { onclick: () => select(index) }, element("i")));
    const legend = (/** @type {"x" | "o"} */ side) =>
      element("p", { className: "aside" }, token(sides[side]), `${names[side]} ahead`);
    // The list of moves says the same in words, and takes the keyboard.
    const bars = element("div", { className: "bars", role: "img" }, ...this.#bars);
    bars.ariaLabel = "A graph of who was winning after each move";
    this.node = element("div", { className: "graph" }, legend("x"), bars, legend("o"));
  }

  /** @param {Scores["moves"]} moves @param {number} selected */
  show(moves, selected) {
    this.#bars.forEach((bar, index) => {
      const judged = moves[index];
      bar.classList.toggle("selected", index === selected);
      if (judged) this.#fill(bar, judged, index);
    });
  }

  /** @param {HTMLElement} bar @param {JudgedMove} judged @param {number} index */
  #fill(bar, { lead, exact, mistake, comparison }, index) {
    // The narrowest win is still a win, so small scores get more than their share of the height.
    const height = Math.sqrt(Math.abs(lead) / HIGHEST[this.#game]);
    bar.style.setProperty("--height", String(height));
    bar.style.setProperty("--colour", lead === 0 ? "var(--faint)" : this.#sides[lead > 0 ? "x" : "o"].colour);
    bar.classList.toggle("down", lead < 0);
    bar.classList.toggle("estimate", !exact);
    bar.title = `Move ${index + 1}: ${comparison}`;
    bar.dataset.mistake = mistake ?? "";
  }
}
