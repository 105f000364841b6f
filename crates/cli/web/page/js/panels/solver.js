// The switch that marks each legal move with its score. The solver has a
// connection of its own, so the machine never waits for it.

/** @import { Design } from "../machines/index.js" */
/** @import { Game, Verdicts } from "../protocol.js" */
import { Connection, Refusal } from "../connection.js";
import { field, setText } from "../dom.js";

export class SolverSwitch {
  /** For the position on the board. @type {Verdicts} */
  verdicts = {};
  /** @type {Connection | undefined} */
  #connection;
  /** @type {{ game: string, position: string } | undefined} */
  #question;
  #design;
  #onNews;

  /** @param {Design} design @param {() => void} onNews */
  constructor(design, onNews) {
    this.#design = design;
    this.#onNews = onNews;
    field("solver").onchange = () => {
      this.cancel();
      onNews();
    };
  }

  /**
   * Turns to the game's position, if that is new.
   * @param {Game} game
   * @param {boolean} isWanted Only a person's own moves are marked.
   */
  follow(game, isWanted) {
    const { name, position } = game;
    if (!field("solver").checked || !isWanted) return this.#forget();
    if (this.#question?.game === name && this.#question.position === position) return;
    this.#forget();
    this.#question = { game: name, position };
    this.#solve(this.#question, this.#design.sides(game)[game.turn].name);
  }

  cancel() {
    this.#forget();
    this.#connection?.close();
    this.#connection = undefined;
  }

  #forget() {
    [this.#question, this.verdicts] = [undefined, {}];
    setText("solver-progress", "");
  }

  /** @param {{ game: string, position: string }} question @param {string} side */
  async #solve(question, side) {
    this.#connection ??= new Connection((reason) => setText("solver-progress", reason));
    setText("solver-progress", "Solving…");
    try {
      for (let unsolved = 1; unsolved > 0;) {
        const answer = await this.#connection.ask({ type: "solve", ...question });
        if (question !== this.#question) return;
        ({ verdicts: this.verdicts, unsolved } = answer);
        const nodes = answer.nodes.toLocaleString("en", { notation: "compact" });
        setText(
          "solver-progress",
          unsolved ? `${unsolved} to go, ${nodes} nodes` : `For ${side}, with perfect play`,
        );
        this.#onNews();
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (question === this.#question) setText("solver-progress", error.message);
    }
  }
}
