// A teacher's task. A file, a link and the browser all hold it as the same JSON: see docs/classroom.md.

/** @import { Language, Starter } from "./sources.js" */
import { GAMES, LEVEL_NAMES } from "../../names.js";
import { learnAddress } from "../address.js";
import { BadInput } from "./libraries.js";
import { among, LANGUAGES, pack, STARTERS } from "./sources.js";

/**
 * @typedef {object} Task
 * @property {number} version
 * @property {string} game
 * @property {string} title
 * @property {string} text
 * @property {number} level The one to reach.
 * @property {number} seed
 * @property {Language | null} language Null leaves the choice to the pupil.
 * @property {Starter} starter
 * @property {string | null} code The teacher's own starter, in `language`.
 */

export const LONGEST = { title: 100, text: 5000 };
export const LARGEST_SEED = 2 ** 32 - 1;
/** How many games a task is marked by, unless the teacher says otherwise. `boardbox match` plays as many. */
export const MARKING_GAMES = 20;

/** @param {number} level */
export const levelName = (level) => `level ${level}${LEVEL_NAMES[level] ? ` (${LEVEL_NAMES[level]})` : ""}`;

/** @param {any} record @returns {Task} */
export function taskFrom(record) {
  if (record?.version > 1) throw new BadInput("This task is for a later boardbox than this one.");
  const { version, game, title = "", text, level, seed, starter = "random" } = record ?? {};
  const { language = null, code = null } = record ?? {};
  const checks = {
    version: version === 1,
    game: GAMES.includes(game),
    title: typeof title === "string" && title.length <= LONGEST.title,
    text: typeof text === "string" && text.length <= LONGEST.text,
    level: Number.isInteger(level) && level >= 1 && level <= 10,
    seed: Number.isInteger(seed) && seed >= 0 && seed <= LARGEST_SEED,
    language: among(LANGUAGES, language) || (language === null && code === null),
    starter: among(STARTERS, starter),
    code: code === null || typeof code === "string",
  };
  const [wrong] = Object.entries(checks).find(([, isRight]) => !isRight) ?? [];
  if (wrong) throw new BadInput(`This is not a task for boardbox: its “${wrong}” is missing or wrong.`);
  return { version, game, title, text, level, seed, language, starter, code };
}

/** @param {string} json */
export function parseTask(json) {
  try {
    return taskFrom(JSON.parse(json));
  } catch (error) {
    throw error instanceof SyntaxError ? new BadInput(`This task is damaged: ${error.message}`) : error;
  }
}

/** @param {Task} task */
export const addressOfTask = async (task) =>
  learnAddress("opponent", { game: task.game, task: await pack(JSON.stringify(task)) });
