// What comes into Code from outside: a link's starter, code or task, and files. None of it runs by itself.

/** @import { Connection } from "../../connection.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Language, Starter } from "./sources.js" */
/** @import { Task } from "./task.js" */
import { keep, kept, preferences } from "../../keeping.js";
import { BadInput } from "./libraries.js";
import { among, identify, LANGUAGES, readText, STARTERS, unpack } from "./sources.js";
import { addressOfTask, parseTask, taskFrom } from "./task.js";

/** @param {string} game */
const keyOf = (game) => `boardbox.task.${game}`;

/** The task that the pupil is working on, if any. @param {string} game */
export function keptTask(game) {
  try {
    return taskFrom(kept(keyOf(game)));
  } catch {
    return undefined;
  }
}

/** @param {string} game @param {Task} [task] */
export const keepTask = (game, task) => keep(keyOf(game), task ?? {});

/**
 * The name that a link gives, if it gives one.
 * @template {object} Choices @param {URLSearchParams} fields @param {string} field @param {Choices} choices
 */
function named(fields, field, choices) {
  const name = fields.get(field)?.toLowerCase();
  const known = Object.keys(choices).join(", ");
  if (name && !among(choices, name))
    throw new BadInput(`There is no ${field} “${name.slice(0, 40)}”. There are: ${known}.`);
  return among(choices, name);
}

/**
 * What a link asks for. `source` or `starter` is to be offered in place of the code that is there.
 * @param {string} game @param {URLSearchParams} fields
 * @returns {Promise<{ language?: Language | null, starter?: Starter, source?: string | null, task?: Task }>}
 */
export async function readLink(game, fields) {
  const [packedTask, packedCode] = [fields.get("task"), fields.get("code")];
  if (packedTask === null) {
    const [language, starter] = [named(fields, "language", LANGUAGES), named(fields, "starter", STARTERS)];
    return { language, starter, source: packedCode === null ? null : await unpack(packedCode) };
  }
  const task = parseTask(await unpack(packedTask));
  if (task.game !== game) throw new BadInput("This link’s task is for another game. Ask for it again.");
  // A pupil who follows the same link again wants to go on.
  if (JSON.stringify(task) === JSON.stringify(keptTask(game))) return { task, language: task.language };
  return { task, language: task.language, starter: task.starter, source: task.code };
}

export const lastLanguage = () => among(LANGUAGES, preferences().language);

/** @param {File} file @param {Connection} connection @param {Draft} draft */
export async function openFile(file, connection, draft) {
  const refuse = (/** @type {string} */ cause) => new BadInput(`“${file.name}” cannot be opened: ${cause}.`);
  const { language, cause } = await identify(connection, file.name);
  const isTask = /\.json\b/i.test(file.name);
  if (!language && !isTask) throw refuse(cause);
  const text = await readText(file).catch((error) => Promise.reject(refuse(error.message)));
  if (!language) return location.assign(await addressOfTask(parseTask(text)));
  if (language !== draft.language) draft.open(language);
  await draft.offer(text, `“${file.name}”`);
}

/** A drop anywhere counts, or the browser would leave the page to show the file. */
export function takeDrops(
  /** @type {(dropped: DataTransfer) => void} */ onDrop,
  /** @type {AbortSignal} */ signal,
) {
  const take = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") onDrop(event.dataTransfer);
  };
  addEventListener("dragover", take, { signal, capture: true });
  addEventListener("drop", take, { signal, capture: true });
}
