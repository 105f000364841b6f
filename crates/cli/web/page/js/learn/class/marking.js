// Mark: the handed-in files play a seeded tournament, each in a sandbox of its own.

/** @import { Connection } from "../../connection.js" */
/** @import { Plan, Played, Table } from "../opponent/tournament.js" */
import { element } from "../../dom.js";
import { download } from "../../handing-over.js";
import { card, options } from "../opponent/cards.js";
import { BadInput, explain } from "../opponent/libraries.js";
import { MOVE_SECONDS } from "../opponent/sandbox.js";
import { counted } from "../opponent/scoreboard.js";
import { LARGEST_SEED, MARKING_GAMES } from "../opponent/task.js";
import { playTournament, tableSoFar } from "../opponent/tournament.js";
import { labelled, LEVELS, numberBox } from "./assign.js";
import { Inbox } from "./inbox.js";
import { resultsTable } from "./results.js";

/** With this in front, Excel reads letters such as ë as they are. */
const BYTE_ORDER_MARK = "\uFEFF";
const REDRAW_MILLIS = 500;

/** The last finished table outlasts a look at another tool. @type {{ table: Table, plan: Plan } | undefined} */
let finished;

export class Marking {
  #against = element("select", {}, ...options({ ...LEVELS, all: "Each other" }));
  #games = numberBox(MARKING_GAMES, 1, 10_000);
  #seed = numberBox(1, 0, LARGEST_SEED);
  #seconds = Object.assign(numberBox(MOVE_SECONDS, 0.1, 60), { step: "any" });
  #button = element("button", { className: "primary" }, "Mark");
  #save = element("button", { type: "button", hidden: true }, "Save the CSV");
  #progress = element("progress", { hidden: true, ariaLabel: "Games played" });
  #status = element("span", { role: "status" });
  #count = element("span", { className: "aside" });
  #results = element("div", { className: "results", role: "region", ariaLabel: "Results", tabIndex: 0 });
  /** @type {AbortController | undefined} */
  #running;
  #connection;
  #game;
  #hasPython;
  #inbox;

  /** @param {Connection} connection @param {string} game @param {{ hasPython: boolean, signal: AbortSignal }} options */
  constructor(connection, game, { hasPython, signal }) {
    this.#connection = connection;
    this.#game = game;
    this.#hasPython = hasPython;
    this.#inbox = new Inbox(connection, signal);
    const fields = element(
      "div",
      { className: "fields" },
      labelled("Against", this.#against),
      labelled("Games", this.#games),
      labelled("Seed of the games", this.#seed),
      labelled("Seconds a move", this.#seconds),
    );
    const parts = [this.#button, this.#save, this.#status, this.#progress, this.#count];
    const form = element("form", {}, fields, element("p", { className: "row" }, ...parts));
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#running) this.#running.abort();
      else this.#mark().catch(explain);
    };
    this.node = card("2. Mark what is handed in", this.#inbox.node, form, this.#results);
    signal.addEventListener("abort", () => this.#running?.abort());
    addEventListener("beforeunload", (event) => this.#running && event.preventDefault(), { signal });
    if (finished?.plan.game === game) this.#showFinished(finished);
  }

  /** The task's level and seed are what it is marked by. @param {string} level @param {string} seed */
  follow(level, seed) {
    [this.#against.value, this.#seed.value] = [level, seed];
  }

  /** @returns {Plan} */
  #plan() {
    const { entries } = this.#inbox;
    const level = Number(this.#against.value) || undefined;
    if (entries.length === 0) throw new BadInput("First drop or choose the files to mark.");
    if (entries.length === 1 && !level) throw new BadInput("It takes two files to play each other.");
    if (!this.#hasPython && entries.some(({ program }) => program.language === "python"))
      throw new BadInput("Python is missing: see the note above.");
    const [games, seed, seconds] = [this.#games, this.#seed, this.#seconds].map((box) => box.valueAsNumber);
    return { game: this.#game, level, games, seed, seconds };
  }

  async #mark() {
    const [plan, { entries }] = [this.#plan(), this.#inbox];
    const { signal } = (this.#running = new AbortController());
    this.#showRunning(true);
    let [redrawAt, isComplete] = [0, false];
    const onGame = async (/** @type {Played} */ { progress: [played, all] }) => {
      Object.assign(this.#progress, { max: all, value: played });
      [this.#count.textContent, isComplete] = [`${played} of ${counted(all, "game")}`, played === all];
      if (performance.now() < redrawAt) return;
      redrawAt = performance.now() + REDRAW_MILLIS;
      this.#results.replaceChildren(resultsTable((await tableSoFar(this.#connection)).rows, plan));
    };
    try {
      const table = await playTournament(this.#connection, entries, plan, { signal, onGame });
      if (isComplete) this.#showFinished((finished = { table, plan }));
      else this.#results.replaceChildren(resultsTable(table.rows, plan));
    } finally {
      this.#running = undefined;
      this.#showRunning(false);
      this.#status.textContent = isComplete ? "Marked." : "Stopped: the table is not complete.";
    }
  }

  /** @param {boolean} isRunning */
  #showRunning(isRunning) {
    this.#button.textContent = isRunning ? "Stop" : "Mark";
    this.#button.formNoValidate = isRunning;
    this.#progress.hidden = !isRunning;
    if (!isRunning) return;
    this.#progress.value = 0;
    [this.#status.textContent, this.#count.textContent, this.#save.hidden] = ["Marking…", "", true];
    this.#results.replaceChildren();
  }

  /** @param {{ table: Table, plan: Plan }} result */
  #showFinished({ table, plan }) {
    this.#results.replaceChildren(resultsTable(table.rows, plan));
    this.#save.hidden = false;
    this.#save.onclick = () => download(`${plan.game}-results.csv`, BYTE_ORDER_MARK + table.csv);
  }
}
