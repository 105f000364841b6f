// The line that says what is going on, with a button for each answer. Like the large board, it needs only a `Game`.

/** @import { Action } from "../dom.js" */
/** @import { Game } from "../protocol.js" */
/** @import { SideLook, Sides } from "./sides.js" */
import { element, whenChanged } from "../dom.js";
import { capitalised, countOf, isOthello, otherThan, personIn, token, whoseTurn } from "./sides.js";

/**
 * @typedef {object} Message
 * @property {"turn" | "busy" | "asks" | "over" | "trouble" | "idle"} tone
 * @property {string} text
 * @property {string} [detail]
 * @property {SideLook} [side] Whom it is about.
 * @property {Action[]} [answers]
 */

/** By the `state` line's cause. @type {Record<string, [what: string, remedy: string, line: string]>} */
const MISHAPS = {
  jam: ["did not fall", "The magazine has to be freed, or filled.", "redrop"],
  beam: ["waits for the sensor", "Its beam has to be cleared, or shaded from other light.", "redrop"],
  double: ["did not fall alone", "The other has to go back, as the magazine’s next disc.", "ok"],
  missed: ["may have missed", "The carriage had slipped. The disc has to lie in that column.", "ok"],
};

const columnInQuestion = (/** @type {Game} */ { moves, disc }) => moves[(disc ?? 1) - 1];

/**
 * What a machine's `state` means, in words.
 * @param {Game} game
 * @param {Sides} sides
 * @param {(line: string) => void} type Types a line on the machine's console.
 * @returns {Message}
 */
export function messageFor(game, sides, type) {
  const answer = (/** @type {string} */ label, /** @type {string} */ line) => ({
    label,
    run: () => type(line),
  });
  const error = game.error ? `The machine says: ${game.error}.` : undefined;
  switch (game.waiting) {
    case "move":
      return { tone: "turn", ...turnOf(game, sides), detail: error ?? asideOn(game, sides) };
    case "computer":
      return { tone: "busy", ...workOf(game, sides), detail: error ?? passIn(game, sides) };
    case "over":
      return { tone: "over", ...resultOf(game, sides), answers: [answer("Play again", "new")] };
    case "home":
      return {
        tone: "asks",
        text: "The robot needs its carriage at column 1",
        detail: error ?? "It cannot feel where the carriage is.",
        answers: [answer("Slide it there and go on", "home")],
      };
    case "rack":
      return {
        tone: "asks",
        text: "A new game needs an empty rack",
        detail: error ?? "The discs go back into the magazine.",
        answers: [answer("Empty the rack and start", "ok")],
      };
    case "disc":
      if (game.cause && Object.hasOwn(MISHAPS, game.cause)) {
        const [what, remedy, line] = MISHAPS[game.cause];
        const text = `Disc ${game.disc}, for column ${columnInQuestion(game)}, ${what}`;
        return {
          tone: "asks",
          text,
          detail: error ?? remedy,
          answers: [answer("Put it right and go on", line)],
        };
      }
      return {
        tone: "asks",
        text: `Did disc ${game.disc} fall into column ${columnInQuestion(game)}?`,
        detail: error ?? "The robot was interrupted, and cannot see it.",
        answers: [answer("No: drop it again", "redrop"), answer("Yes: go on", "ok")],
      };
    case "menu":
      return { tone: "idle", text: "The machine’s menu is open", detail: error };
    case "test":
      return { tone: "idle", text: "The machine is checking itself", detail: error };
    default:
      return { tone: "trouble", text: "A part has failed", detail: error };
  }
}

/** In place of the words for `home`, if the robot has an end stop. @param {(line: string) => void} type */
export const selfHoming = (type) => ({
  text: "The robot has to find column 1",
  detail: "Its carriage will go to the end stop. Keep your fingers off the rail.",
  answers: [{ label: "Find it", run: () => type("home") }],
});

/** @param {Game} game @param {Sides} sides */
function turnOf(game, sides) {
  const side = sides[game.turn];
  return { side, text: personIn(game) ? "Your move" : `${capitalised(side.name)}’s move` };
}

/** A robot is still busy after a move has been chosen. @param {Game} game @param {Sides} sides */
function workOf(game, sides) {
  if (game.result || game.computer.length === 0 || (game.moves.length === 0 && game.mode === "first"))
    return { text: "One moment…" };
  const side = sides[whoseTurn(game)];
  return { side, text: personIn(game) ? "The computer’s turn…" : `${capitalised(side.name)}’s turn…` };
}

/** @param {Game} game @param {Sides} sides */
function passIn(game, sides) {
  if (game.moves.at(-1) !== "xx") return undefined;
  const passer = otherThan(game.turn);
  if (passer === personIn(game)) return "You had no move, so the computer goes again.";
  return `${capitalised(sides[passer].name)} had no move, and passed.`;
}

/** @param {Game} game @param {Sides} sides */
function asideOn(game, sides) {
  if (game.hint) return `Hint: try ${game.name === "connect4" ? "column " : ""}${game.hint}.`;
  // After each side's first move the rule is no longer news.
  return passIn(game, sides) ?? (game.moves.length < 2 ? ruleOf(game) : undefined);
}

/** @param {Game} game */
function ruleOf(game) {
  if (isOthello(game)) return "Trap discs between two of yours. The most discs win.";
  return game.name === "connect4" ? "Pick a column. Four in a row win." : "Pick a cell. Three in a row win.";
}

/** @param {Game} game @param {Sides} sides */
function resultOf(game, sides) {
  const { result } = game;
  const counts = [countOf(game, "x"), countOf(game, "o")].sort((a, b) => b - a);
  const score = isOthello(game) ? `${counts.join(" discs to ")}.` : "";
  const level = game.auto && personIn(game) ? `Next: level ${game.level}.` : "";
  const detail = `${score} ${level}`.trim();
  if (!result || result === "draw") return { text: "A draw", detail };
  const side = sides[result];
  if (!personIn(game)) return { side, text: `${capitalised(side.name)} wins!`, detail };
  return { side, text: result === personIn(game) ? "You win!" : "The computer wins", detail };
}

export class Prompt {
  #sign = element("span", { className: "sign" });
  #text = element("strong");
  #detail = element("span", { className: "detail" });
  #answers = element("div", { className: "answers" });
  node = element(
    "div",
    { className: "prompt" },
    this.#sign,
    element("p", { role: "status" }, this.#text, " ", this.#detail),
    this.#answers,
  );
  /** @type {Action[]} */
  #actions = [];
  #moveFocusOn;

  /** @param {() => void} moveFocusOn Called when the button that had the keyboard's focus goes away. */
  constructor(moveFocusOn) {
    this.#moveFocusOn = moveFocusOn;
  }

  /** @param {Message} message */
  show({ tone, text, detail = "", side, answers = [] }) {
    this.#actions = answers;
    this.#showWords(tone, text, detail, side);
    // Of two answers to a question neither is suggested: only the person knows which is true.
    const suggestsFirst = tone === "over" || (answers.length === 1 && tone !== "turn");
    const labels = answers.map(({ label }) => label);
    this.#showAnswers(labels, suggestsFirst);
  }

  #showWords = whenChanged(
    (
      /** @type {string} */ tone,
      /** @type {string} */ text,
      /** @type {string} */ detail,
      /** @type {SideLook | undefined} */ side,
    ) => {
      this.node.dataset.tone = tone;
      this.#sign.replaceChildren(side ? token(side) : "");
      [this.#text.textContent, this.#detail.textContent] = [text, detail];
    },
  );

  #showAnswers = whenChanged((/** @type {string[]} */ labels, /** @type {boolean} */ suggestsFirst) => {
    const hadFocus = this.#answers.contains(document.activeElement);
    const buttons = labels.map((label, index) =>
      element("button", { onclick: () => this.#actions[index]?.run() }, label),
    );
    if (suggestsFirst) buttons[0]?.classList.add("primary");
    this.#answers.replaceChildren(...buttons);
    if (hadFocus && buttons.length > 0) buttons[0].focus();
    else if (hadFocus) this.#moveFocusOn();
  });
}
