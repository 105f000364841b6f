// The whole search tool: switches, tree, sentence, buttons and code. The lesson has it too.

/** @import { Connection } from "../../connection.js" */
/** @import { Question, SearchStep, Stop } from "./protocol.js" */
import { element } from "../../dom.js";
import { CodePanel } from "./code.js";
import { PositionDialog } from "./position-dialog.js";
import { THE_END } from "./protocol.js";
import { Switches } from "./switches.js";
import { Transport } from "./transport.js";
import { drawTree } from "./tree.js";
import { sentenceOn } from "./words.js";

export class SearchView {
  node = element("div", { className: "search", hidden: true });
  /** @type {(question: Question, step: number) => void} */
  onShown = () => {};
  #connection;
  #switches;
  #transport;
  #code = new CodePanel();
  #tree = element("div", { className: "search-tree", tabIndex: 0, role: "group", ariaLabel: "The tree" });
  #sentence = element("p", { className: "search-sentence", role: "status" });
  /** The latest wishes, which may be ahead of what is shown. @type {Question} */
  #question;
  /** @type {Stop | undefined} */
  #unasked;
  #isAsking = false;
  #isAtEnd = false;

  /** @param {string} game @param {Connection} connection @param {AbortSignal} signal */
  constructor(game, connection, signal) {
    this.#connection = connection;
    this.#question = { game, position: "-", pruning: false, order: "plain" };
    const dialog = new PositionDialog(game, connection, (position) => this.#change({ position }, 0));
    this.#switches = new Switches(
      game,
      // Whoever compares results stays at the end.
      (change) => this.#change(change, this.#isAtEnd ? THE_END : 0),
      () => {
        this.#transport.pause();
        dialog.open(this.#question.position);
      },
    );
    this.#transport = new Transport((stop) => this.#goTo(stop), signal);
    const narration = element("div", { className: "search-narration" }, this.#sentence, this.#transport.node);
    const stage = element("div", { className: "search-stage" }, this.#tree, narration);
    this.node.append(this.#switches.node, stage, this.#code.node, dialog.node);

    // On a phone the buttons stick to the screen's edge, where they may cover the tree.
    this.#transport.node.onclick = () => {
      const covered = this.#tree.getBoundingClientRect().bottom - narration.getBoundingClientRect().top;
      if (covered > 1) scrollBy(0, covered);
    };
    this.#tree.onclick = ({ target }) => {
      const moves = /** @type {Element} */ (target).closest("[data-moves]")?.getAttribute("data-moves");
      if (typeof moves === "string") this.#transport.jump({ settle: moves.split(" ").filter(Boolean) });
    };
  }

  /** @param {Question} question @param {number} step */
  start(question, step) {
    return this.#change(question, step);
  }

  /** @param {Partial<Question>} change @param {number} step */
  #change(change, step) {
    this.#question = { ...this.#question, ...change };
    this.#transport.pause();
    return this.#goTo({ step });
  }

  /** Asks one question at a time, so that a dragged slider builds up no queue. @param {Stop} stop */
  async #goTo(stop) {
    this.#unasked = stop;
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.node.classList.add("busy");
    try {
      while (this.#unasked) {
        const [question, stop] = [this.#question, this.#unasked];
        this.#unasked = undefined;
        const answer = await this.#connection.ask({ type: "search", ...question, ...stop });
        this.#show(question, answer);
      }
    } finally {
      this.#isAsking = false;
      this.node.classList.remove("busy");
    }
  }

  /** @param {Question} question @param {SearchStep} shown */
  #show(question, shown) {
    this.node.hidden = false;
    this.#tree.replaceChildren(drawTree(question.game, shown));
    // A screen reader could not keep up with Play.
    this.#sentence.ariaLive = this.#transport.isPlaying ? "off" : "polite";
    this.#sentence.replaceChildren(...sentenceOn(question.game, shown));
    this.#code.show(shown);
    this.followCurrentPosition();
    // The controls are not set back to what the visitor has since changed.
    if (this.#unasked) return;
    this.#isAtEnd = shown.step === shown.last_step;
    this.#switches.show(question, shown);
    this.#transport.show(shown);
    this.onShown({ ...question, position: shown.position }, shown.step);
  }

  /** Scrolls the tree, and never the page, to show the current position and its moves. */
  followCurrentPosition() {
    const frame = this.#tree.getBoundingClientRect();
    const current = this.#tree.querySelector(".current")?.getBoundingClientRect();
    if (!current) return;
    const spare = Math.max(0, (frame.height - current.height) / 2);
    const [beside, above, below] = [current.width / 2, current.height / 2, 1.4 * current.height];
    const shift = (/** @type {number} */ before, /** @type {number} */ after) =>
      Math.min(0, before) + Math.max(0, after);
    this.#tree.scrollBy(
      shift(current.left - beside - frame.left, current.right + beside - frame.right),
      shift(current.top - above - frame.top, current.bottom + Math.min(below, spare) - frame.bottom),
    );
  }
}
