// Sets up the position to search from, by playing its moves on the large board.

/** @import { Connection } from "../../connection.js" */
/** @import { Position } from "../../protocol.js" */
import { element, enable, onPress } from "../../dom.js";
import { LargeBoard } from "../../play/board.js";
import { sidesOfGame } from "../../play/sides.js";

export class PositionDialog {
  node = element("dialog", { className: "search-position", ariaLabel: "Set up a position" });
  #board = new LargeBoard((move) => this.#change((moves) => [...moves, move]));
  #status = element("p", { role: "status" });
  #undo = element("button", {}, "Undo");
  #clear = element("button", {}, "Clear");
  /** Without the passes, which make themselves. @type {string[]} */
  #moves = [];
  /** Each change waits for the one before, or a double click would play a move twice. */
  #isAsking = false;
  #game;
  #connection;

  /** @param {string} game @param {Connection} connection @param {(position: string) => void} onChosen */
  constructor(game, connection, onChosen) {
    this.#game = game;
    this.#connection = connection;
    const search = element("button", { className: "primary" }, "Search");
    const cancel = element("button", { onclick: () => this.node.close() }, "Cancel");
    onPress(this.#undo, () => this.#change((moves) => moves.slice(0, -1)));
    onPress(this.#clear, () => this.#change(() => []));
    onPress(search, () => {
      this.node.close();
      onChosen(this.#moves.join("") || "-");
    });
    this.node.append(
      element("h2", {}, "Set up a position"),
      element("p", { className: "aside" }, "Play the moves of both sides."),
      this.#status,
      element("div", { className: "board-holder" }, this.#board.node),
      element("p", { className: "row" }, this.#undo, this.#clear, cancel, search),
    );
  }

  /** @param {string} position */
  async open(position) {
    await this.#change(() => [position]);
    this.node.showModal();
    this.#board.focus();
  }

  /** @param {(moves: string[]) => string[]} change */
  async #change(change) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const question = { type: "board", game: this.#game, position: change(this.#moves).join("") || "-" };
    const answer = await this.#connection.ask(question).finally(() => (this.#isAsking = false));
    this.#show(answer.board);
  }

  /** @param {Position} board */
  #show(board) {
    const sides = sidesOfGame(this.#game);
    this.#moves = board.moves.filter((move) => move !== "xx");
    this.#board.show(board, sides, { takesMoves: true, isLive: false });
    this.#status.textContent = board.result
      ? "This game is over."
      : `${board.turn.toUpperCase()} (${sides[board.turn].name}) is to move.`;
    for (const button of [this.#undo, this.#clear]) enable(button, this.#moves.length > 0);
  }
}
