// Run: the code plays each level in turn, until one is too strong for it or it fails.

/** @import { Connection } from "../../connection.js" */
/** @import { Message } from "../../play/prompt.js" */
/** @import { Answer } from "./sandbox.js" */
/** @import { Judged } from "./scoreboard.js" */
/** @import { Program } from "./sources.js" */
/** @import { Task } from "./task.js" */
/** @import { Played } from "./tournament.js" */
import { element } from "../../dom.js";
import { Prompt } from "../../play/prompt.js";
import { Output } from "./output.js";
import { Replay } from "./replay.js";
import { troubleIn } from "./sandbox.js";
import { Scoreboard } from "./scoreboard.js";
import { levelName, MARKING_GAMES } from "./task.js";
import { playTournament } from "./tournament.js";

const GAMES_A_LEVEL = 10;
const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @type {Message} */
const WELCOME = {
  tone: "idle",
  text: "How far up can it get?",
  detail: `It plays ${GAMES_A_LEVEL} games a level, and goes up with half of the points.`,
};

export class Ladder {
  output = new Output();
  button = element("button", { className: "primary large" }, "Run");
  #prompt = new Prompt(() => this.button.focus());
  /** @type {AbortController | undefined} */
  #running;
  /** @type {Message | undefined} */
  #failure;
  #connection;
  #game;
  #editor;
  #replay;
  #scoreboard;

  /**
   * @param {Connection} connection @param {string} game
   * @param {{ mark(line?: number): void, goTo(line: number): void }} editor
   */
  constructor(connection, game, editor) {
    this.#connection = connection;
    this.#game = game;
    this.#editor = editor;
    this.#replay = new Replay(connection, game);
    this.#scoreboard = new Scoreboard(this.#replay);
    const top = element("div", { className: "run" }, this.button, this.#prompt.node);
    this.node = element("section", { className: "card", ariaLabel: "The ladder" });
    this.node.append(top, this.#scoreboard.node, this.#replay.node);
    this.#prompt.show(WELCOME);
  }

  get isRunning() {
    return Boolean(this.#running);
  }

  stop() {
    this.#running?.abort();
  }

  /** @param {Program} program @param {number} seed */
  climb(program, seed) {
    return this.#run(async (signal) => {
      for (const level of LEVELS) {
        const score = await this.#play(program, { level, games: GAMES_A_LEVEL, seed }, signal);
        if (signal.aborted) return undefined;
        if (score.has_half) continue;
        const text = level > 1 ? `It reaches ${levelName(level - 1)}` : "It does not reach level 1 yet";
        return { text, detail: `Level ${level} held it to ${score.points} of ${score.games} points.` };
      }
      return { text: "It reaches level 10, the top!", detail: "No level got the better of it." };
    });
  }

  /** Plays the very games that the teacher's marking will. @param {Program} program @param {Task} task */
  check(program, { level, seed }) {
    return this.#run(async (signal) => {
      const score = await this.#play(program, { level, games: MARKING_GAMES, seed }, signal);
      return {
        text: score.has_half ? "The task is done!" : "Not there yet",
        detail: `${score.points} of ${score.games} points against level ${level}. It takes ${score.games / 2}.`,
      };
    });
  }

  /** @param {(signal: AbortSignal) => Promise<{ text: string, detail: string } | undefined>} work */
  async #run(work) {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    [this.#failure, this.button.textContent] = [undefined, "Stop"];
    this.output.clear();
    this.#scoreboard.clear();
    this.#editor.mark();
    /** @type {Message} */
    let message = { tone: "idle", text: "Stopped" };
    try {
      const words = await work(signal);
      if (words && !signal.aborted) message = { tone: "over", ...words };
    } finally {
      this.#prompt.show(this.#failure ?? message);
      [this.#running, this.button.textContent] = [undefined, "Run"];
    }
  }

  /** @param {Program} program @param {{ level: number, games: number, seed: number }} plan @param {AbortSignal} signal */
  async #play(program, plan, signal) {
    const [game, row] = [this.#game, this.#scoreboard.addLevel(plan.level)];
    this.#prompt.show({ tone: "busy", text: `Playing ${levelName(plan.level)}…` });
    /** @type {Answer} */
    let last = { move: "" };

    const onGame = async (/** @type {Played} */ { playing, position, has_won, forfeit }) => {
      const own = playing.indexOf(0);
      const side = own === 0 ? "x" : "o";
      if (forfeit) {
        this.#fail(last, forfeit);
        return this.#replay.show({ title: "It failed here", position, side, mistakes: [] });
      }
      /** @type {Judged} */
      const judged = await this.#connection.ask({ type: "opponent", do: "judge", game, position, side });
      this.#scoreboard.count(judged);
      const result = has_won[own] ? "won" : has_won[1 - own] ? "lost" : "drawn";
      return row.addGame(result, { position, side, mistakes: judged.mistakes });
    };
    const onAnswer = (/** @type {Answer} */ answer) => (last = answer);
    const watcher = { signal, onGame, onAnswer, onPrint: this.output.print };
    const table = await playTournament(this.#connection, [{ name: "", program }], { game, ...plan }, watcher);
    if (!signal.aborted) row.finish(table.rows[0]);
    return table.rows[0];
  }

  /** @param {Answer} answer @param {string} forfeit The referee's reason. */
  #fail(answer, forfeit) {
    const line = "error" in answer ? answer.line : undefined;
    const answers = line ? [{ label: `Go to line ${line}`, run: () => this.#editor.goTo(line) }] : [];
    const words =
      "clock" in answer
        ? { text: "Your code was stopped", detail: `It took longer than ${answer.clock}. ${SLOW}` }
        : { text: "Your code has an error", detail: troubleIn(answer) ?? forfeit };
    this.#failure = { tone: "trouble", ...words, answers };
    this.#editor.mark(line);
    this.stop();
  }
}

const SLOW = "Is there a loop that never ends, or does it look too far ahead?";
