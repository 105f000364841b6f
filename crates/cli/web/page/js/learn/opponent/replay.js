// One of the games that the code has played, to step through.

/** @import { Connection } from "../../connection.js" */
/** @import { Side } from "../../protocol.js" */
import { element } from "../../dom.js";
import { LargeBoard } from "../../play/board.js";
import { isOthello, sidesOfGame, token } from "../../play/sides.js";
import { learnAddress } from "../address.js";

/**
 * @typedef {{ position: string, move: string, before: string, after: string }} Mistake
 *
 * @typedef {object} PlayedGame
 * @property {string} title
 * @property {string} position
 * @property {Side} side The code's.
 * @property {Mistake[]} mistakes
 */

export class Replay {
  #board = new LargeBoard(() => {});
  #title = element("strong");
  #side = element("p", { className: "own-side" });
  #mistake = element("p", { className: "aside" });
  #slider = element("input", { type: "range", min: "0", ariaLabel: "Moves shown" });
  #review = element("a", {}, "Review this game");
  node = element(
    "div",
    { className: "replay", hidden: true },
    element("div", { className: "board-holder" }, this.#board.node),
    element("div", {}, this.#title, this.#side, this.#mistake, this.#slider, this.#review),
  );
  #connection;
  #game;

  /** @param {Connection} connection @param {string} game */
  constructor(connection, game) {
    this.#connection = connection;
    this.#game = game;
  }

  /** @param {PlayedGame} played */
  show({ title, position, side, mistakes: [mistake] }) {
    const look = sidesOfGame(this.#game)[side];
    const moves = this.#movesIn(position);
    this.#title.textContent = title;
    this.#side.replaceChildren(token(look), `Your code is ${look.name}: “${side}”.`);
    this.#mistake.textContent = mistake
      ? `Move ${this.#movesIn(mistake.position).length + 1}, “${mistake.move}”, turned a ${mistake.before} into a ${mistake.after}.`
      : "";
    this.#review.href = learnAddress("review", { game: this.#game, position, you: side });
    this.#review.hidden = this.#slider.hidden = moves.length === 0;
    this.#slider.max = String(moves.length);
    this.#slider.value = this.#slider.max;
    this.#slider.oninput = () => this.#draw(moves.slice(0, this.#slider.valueAsNumber));
    return this.#draw(moves);
  }

  /** @param {string} position */
  #movesIn(position) {
    return position.match(isOthello({ name: this.#game }) ? /\w\d/g : /\d/g) ?? [];
  }

  /** @param {string[]} moves */
  async #draw(moves) {
    const [game, position] = [this.#game, moves.join("") || "-"];
    const { board } = await this.#connection.ask({ type: "board", game, position });
    this.#board.show(board, sidesOfGame(game), { takesMoves: false, isLive: false });
    this.#board.node.ariaLabel = "The board. The arrow keys move about.";
    this.node.hidden = false;
  }
}
