// Where code comes from and goes to: starters, files and links.

/** @import { Connection } from "../../connection.js" */
import { Refusal } from "../../connection.js";
import { BadInput, loadText } from "./libraries.js";

/**
 * @typedef {keyof typeof LANGUAGES} Language
 * @typedef {keyof typeof STARTERS} Starter
 * @typedef {{ language: Language, source: string }} Program
 */

export const LANGUAGES = { python: "Python", javascript: "JavaScript" };
export const EXTENSIONS = { python: "py", javascript: "js" };
export const STARTERS = { random: "Random mover", greedy: "One move ahead", minimax: "Minimax, with a gap" };

/** In bytes, as in `boardbox match`. */
export const LARGEST_FILE = 200_000;
export const TOO_LARGE = `larger than ${LARGEST_FILE / 1000} KB`;

/** How far minimax can look in good time, in Python on a slow computer. @type {Record<string, number>} */
const DEPTHS = { tictactoe: 4, connect4: 3, othello6: 3, othello8: 2 };

/**
 * The name, if it is one of these.
 * @template {object} Choices @param {Choices} choices @param {unknown} name
 */
export const among = (choices, name) =>
  typeof name === "string" && Object.hasOwn(choices, name) ? /** @type {keyof Choices} */ (name) : undefined;

/** @param {string} game @param {Language} language @returns {Promise<Record<Starter, string>>} */
export async function loadStarters(game, language) {
  const load = async (/** @type {string} */ name) => {
    const source = await loadText(`opponents/starters/${name}.${EXTENSIONS[language]}`);
    return [name, source.replaceAll("\r", "").replace(/DEPTH = \d/, `DEPTH = ${DEPTHS[game]}`)];
  };
  return Object.fromEntries(await Promise.all(Object.keys(STARTERS).map(load)));
}

/** The language of a file with this name, or why it has none. @param {Connection} connection @param {string} name */
export async function identify(connection, name) {
  try {
    const { language } = await connection.ask({ type: "opponent", do: "identify", name });
    return { language: /** @type {Language} */ (language) };
  } catch (error) {
    if (error instanceof Refusal) return { cause: error.message };
    throw error;
  }
}

/** As people save it: with any line ending, in UTF-8 or in UTF-16 with its mark. @param {File} file */
export async function readText(file) {
  if (file.size > LARGEST_FILE) throw new BadInput(`the file is ${TOO_LARGE}`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new BadInput("the file cannot be read");
  });
  const mark = new Uint8Array(buffer).subarray(0, 2).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
  const text = new TextDecoder(encoding).decode(buffer);
  if (text.includes("\0")) throw new BadInput("the file is not plain text");
  return text.replace(/\r\n?/g, "\n");
}

/** A name that every system takes. @param {string} name */
export const fileNameFor = (name) => name.replace(/[\p{Cc}/\\:*?"<>|]/gu, "-").replace(/^[. ]+|[. ]+$/g, "");

/** Text for a link: compressed, with a checksum, in letters that no program mangles. @param {string} text */
export async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
export async function unpack(packed) {
  const decoder = new TextDecoder();
  let text = "";
  try {
    const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
    const reader = stream.pipeThrough(new DecompressionStream("deflate")).getReader();
    // A short link can unpack to any size.
    for (let size = 0; size <= LARGEST_FILE;) {
      const { value } = await reader.read();
      if (!value) return text;
      size += value.length;
      text += decoder.decode(value, { stream: true });
    }
    await reader.cancel();
  } catch {
    throw new BadInput("This link is damaged or cut short. Ask for it again, or for a file.");
  }
  throw new BadInput(`What this link holds is ${TOO_LARGE}.`);
}
