// Loads an opponent written in JavaScript, and asks it for moves. `entry.py` is its twin, and has the questions.
// The page and `boardbox match` each join this to `boardbox.js` and to a few lines of their own, as one plain script.

/* global choose */

import { Game, unfinishedGame } from "./boardbox.js";

/**
 * @typedef {{ move?: string, error?: string, line?: number }} Answer
 *
 * @typedef {object} Host
 * @property {(source: string) => void} run Runs it as a script of its own.
 * @property {(error: unknown) => number | undefined} lineOf The opponent's own line that was the last to run.
 * @property {(text: string) => void} print
 */

/** A file may be written as a module. Without these words it is a script, and each line keeps its number. */
const MODULE_WORDS = /^import .*["']boardbox["'];?|^export *\{[\w ,]*\};?|^export (default )?/gm;

// Lehmer's generator, as `seeded.py` has it.
const [FACTOR, MODULUS] = [48271, 2147483647];
let state = 1;

function random() {
  state = (state * FACTOR) % MODULUS;
  return state / MODULUS;
}

/** @param {number} number */
function seed(number) {
  state = (number % (MODULUS - 1)) + 1;
  random();
}

/** @param {unknown} value */
function textOf(value) {
  if (typeof value !== "object" || value instanceof Game || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value instanceof Map || value instanceof Set ? [...value] : value);
  } catch {
    return "(an object that contains itself)";
  }
}

/** @param {Host} host @returns {(request: string) => Promise<string>} */
export function answerer({ run, lineOf, print }) {
  /** @type {{ exports: any }} */
  const module = { exports: {} };
  /** @type {(game: Game) => unknown} */
  let chooser;

  /** @param {string} source @returns {Answer} */
  function load(source) {
    const log = (/** @type {unknown[]} */ ...values) => print(values.map(textOf).join(" "));
    for (const method of Object.keys(console)) Object.assign(console, { [method]: log });
    Object.assign(globalThis, { print: log, module, exports: module.exports });
    Math.random = random;
    run(source.replace(MODULE_WORDS, ""));
    // @ts-expect-error: the script has just declared it, if anything has.
    chooser = typeof choose === "function" ? choose : (module.exports?.choose ?? module.exports);
    return typeof chooser === "function" ? {} : { error: "there is no function choose(game)" };
  }

  /** @param {{ game: string, cells: string[], side: "x" | "o", seed: number }} question @returns {Promise<Answer>} */
  async function moveIn(question) {
    seed(question.seed);
    const move = await chooser(unfinishedGame(question.game, question.cells, question.side));
    if (typeof move === "string" || typeof move === "number") return { move: String(move).slice(0, 100) };
    return { error: `choose returned ${textOf(move).slice(0, 100)}, and must return one of game.moves` };
  }

  return async (request) => {
    const question = JSON.parse(request);
    try {
      return JSON.stringify("source" in question ? load(question.source) : await moveIn(question));
    } catch (error) {
      const words = textOf(error).replace(/Failed to execute 'importScripts' on '\w+': /, "");
      return JSON.stringify({ error: words.slice(0, 300), line: lineOf(error) });
    }
  };
}
