// The board before one move, what that move did, and the buttons that step through the game.

/** @import { Art } from "../../play/board-art.js" */
/** @import { JudgedMove, Step, Verdicts } from "../../protocol.js" */
/** @import { Players } from "./players.js" */
import { element, enable, onPress } from "../../dom.js";
import { badge } from "../../drawing/badge.js";
import { svg } from "../../drawing/svg.js";
import { at } from "../../play/board-art.js";
import { LargeBoard } from "../../play/board.js";

export class Stage {
  #board = new LargeBoard(() => {});
  #caption = element("p", { className: "comment", role: "status" });
  #retry = element("a", { className: "button primary" }, "Try again from here");
  #back;
  #forward;
  #steps;
  #players;

  /** @param {Step[]} steps @param {Players} players @param {(change: number) => void} step */
  constructor(steps, players, step) {
    this.#steps = steps;
    this.#players = players;
    const button = (
      /** @type {string} */ sign,
      /** @type {string} */ label,
      /** @type {number} */ change,
    ) => {
      const node = element("button", { ariaLabel: label, title: label }, sign);
      onPress(node, () => step(change));
      return node;
    };
    this.#back = [button("«", "To the start", -Infinity), button("‹", "One move back", -1)];
    this.#forward = [button("›", "One move on", 1), button("»", "To the end", Infinity)];
    this.node = element(
      "section",
      { className: "review-stage", ariaLabel: "The board" },
      element("div", { className: "board-holder" }, this.#board.node),
      this.#caption,
      element("p", { className: "row" }, ...this.#back, ...this.#forward, this.#retry),
    );
  }

  /** @param {number} index @param {JudgedMove | null | undefined} judged @param {Verdicts} others */
  show(index, judged, others) {
    const step = this.#steps[index];
    this.#board.show(step.board, this.#players.sides, { takesMoves: false, isLive: false });
    this.#board.node.ariaLabel = "The board. The arrow keys move about.";
    this.#board.annotate((art) => this.#notes(art, step, judged, others));
    const caption = this.#describe(index, judged);
    if (this.#caption.textContent !== caption) this.#caption.textContent = caption;
    for (const button of this.#back) enable(button, index > 0);
    for (const button of this.#forward) enable(button, step.move !== null);
    this.#retry.hidden = step.position === null || step.board.result !== null;
    this.#retry.href = this.#players.addressToPlay(step.position || "-");
  }

  /** @param {number} index @param {JudgedMove | null | undefined} judged */
  #describe(index, judged) {
    const [{ board, move }, { names }] = [this.#steps[index], this.#players];
    if (board.result)
      return board.result === "draw"
        ? "The end: a draw."
        : `The end: ${names[board.result].toLowerCase()} won.`;
    if (move === null) return "The record stops here.";
    const played = `Move ${index + 1}, by ${names[board.turn].toLowerCase()}`;
    if (!judged) return `${played}: ${move}. Its score is on its way.`;
    const mistake = judged.mistake ? ` A ${judged.mistake}.` : "";
    return `${played}: ${judged.comparison}.${mistake}${judged.exact ? "" : " This is an estimate."}`;
  }

  /**
   * The piece that was played, rings round it and a better move, and each score that is known.
   * @param {Art} art @param {Step} step @param {JudgedMove | null | undefined} judged @param {Verdicts} others
   */
  #notes(art, { board, move }, judged, others) {
    const verdicts = { ...others };
    if (judged) Object.assign(verdicts, { [judged.best]: judged.best_verdict, [`${move}`]: judged.played });
    const scale = board.name === "tictactoe" ? 0.8 : 1.7;
    const notes = board.legal.map(({ name, ...cell }) => {
      const piece = name === move ? art.piece(this.#players.sides[board.turn]) : [];
      const kind = name === move ? "played" : name === judged?.best ? "better" : "other";
      const ring = kind === "other" ? [] : svg`<circle class="round-move" r="46"/>`;
      const label = verdicts[name] ? badge(verdicts[name], scale) : [];
      return at(cell, svg`<g class="${kind}">${piece}${ring}${label}</g>`);
    });
    return svg`<g>${notes}</g>`;
  }
}
