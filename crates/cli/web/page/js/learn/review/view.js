// One game under review. It can be stepped through at once, and the scores come in as the solver finds them.

/** @import { Connection } from "../../connection.js" */
/** @import { Scores, Step, Verdicts } from "../../protocol.js" */
/** @import { Players } from "./players.js" */
import { element, isGameKey } from "../../dom.js";
import { Graph } from "./graph.js";
import { MoveList } from "./move-list.js";
import { Stage } from "./stage.js";

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class ReviewView {
  #verdict = element("p", { className: "summary", role: "status" }, "Looking for the move that lost…");
  #showMistake = element("button", { className: "small", hidden: true }, "Show that move");
  #progress = element("span", { className: "aside" });
  /** @type {Scores} */
  #scores = { moves: [], lost_at: null, verdict: null, done: false };
  /** Of the moves that were not played, for the steps that the visitor has stayed on. @type {Map<number, { verdicts: Verdicts, unsolved: number }>} */
  #others = new Map();
  #selected;
  /** Until the visitor picks a move, the board goes to the one that lost. */
  #hasChosen = false;
  #wake = () => {};
  #steps;
  #players;
  #graph;
  #list;

  /** @param {Step[]} steps @param {Players} players */
  constructor(steps, players) {
    this.#steps = steps;
    this.#players = players;
    this.#selected = steps.length - 1;
    const choose = (/** @type {number} */ index) => this.#choose(index);
    this.stage = new Stage(steps, players, (change) => this.#choose(this.#selected + change));
    this.#graph = new Graph(steps[0].board.name, steps.length - 1, players, choose);
    this.#list = new MoveList(steps.slice(0, -1), players.sides, choose);
    this.#showMistake.onclick = () => this.#choose(this.#scores.lost_at ?? 0);
    const status = element("p", { className: "row" }, this.#showMistake, this.#progress);
    this.findings = [this.#verdict, status, this.#graph.node, this.#list.node];
  }

  /** @param {AbortSignal} signal */
  takeKeyboard(signal) {
    const step = (/** @type {KeyboardEvent} */ event) => {
      // On the board itself, the arrows go from cell to cell.
      if (!KEY_STEPS[event.key] || event.defaultPrevented || !isGameKey(event)) return;
      event.preventDefault();
      this.#choose(this.#selected + KEY_STEPS[event.key]);
    };
    addEventListener("keydown", step, { signal });
  }

  /** Goes on until the connection is closed. @param {Connection} connection */
  async follow(connection) {
    this.#select(this.#selected);
    const { x, o } = this.#players.names;
    while (!this.#scores.done) {
      this.#scores = await connection.ask({ type: "review", ask: "scores", names: [x, o] });
      this.#showScores();
    }
    for (;;) {
      const index = this.#selected;
      if (this.#scores.moves[index]?.exact && this.#others.get(index)?.unsolved !== 0) {
        this.#others.set(index, await connection.ask({ type: "review", ask: "verdicts", index }));
        this.#draw();
      } else await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    }
  }

  #showScores() {
    const { moves, lost_at, verdict, done } = this.#scores;
    if (verdict && this.#verdict.textContent !== verdict) this.#verdict.textContent = verdict;
    this.#showMistake.hidden = lost_at === null;
    const exact = moves.filter((judged) => judged?.exact).length;
    const estimates = `Up to move ${moves.length - exact} the scores are estimates.`;
    const finished = exact < moves.length ? estimates : "Every score is exact.";
    this.#progress.textContent = done ? finished : `Solving: ${exact} of ${moves.length} moves…`;
    this.#list.showScores(moves);
    if (!this.#hasChosen && lost_at !== null && lost_at !== this.#selected) this.#select(lost_at);
    else this.#draw();
  }

  /** @param {number} index */
  #choose(index) {
    this.#hasChosen = true;
    this.#select(Math.max(0, Math.min(this.#steps.length - 1, index)));
    this.#wake();
  }

  /** @param {number} index */
  #select(index) {
    this.#selected = index;
    this.#list.select(index);
    this.#draw();
  }

  #draw() {
    const [index, { moves }] = [this.#selected, this.#scores];
    this.stage.show(index, moves[index], this.#others.get(index)?.verdicts ?? {});
    this.#graph.show(moves, index);
  }
}
