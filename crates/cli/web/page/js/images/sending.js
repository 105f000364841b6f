// Hands a .hex or .elf to the simulator, which says whether a board can run it.

/** @import { Connection } from "../connection.js" */
/** @import { Place } from "../navigation.js" */
/** @import { CheckedImage } from "../protocol.js" */
import { Refusal } from "../connection.js";

/** @typedef {{ name: string, base64: string }} ImageFile */

/** Letters of base 64: a multiple of 4 that fits a message. */
const PIECE = 16_000;
const LONGEST_NAME = 200;

/** @param {"readAsText" | "readAsDataURL"} how @param {Blob} blob @returns {Promise<string>} */
function read(how, blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal("it is a folder, or cannot be read"));
    reader[how](blob);
  });
}

/** @param {string} name @param {Blob} blob @returns {Promise<ImageFile>} */
export async function readImage(name, blob) {
  const isElf = (await read("readAsText", blob.slice(0, 4))) === "\x7FELF";
  // The simulator takes text in UTF-8 only, and the browser knows the other byte-order marks.
  const contents = new Blob([isElf ? blob : await read("readAsText", blob)]);
  const [, base64 = ""] = (await read("readAsDataURL", contents)).split(",");
  return { name: name.slice(-LONGEST_NAME), base64 };
}

/**
 * Afterwards the session can open the machine with it. A refusal leaves its machine as it is.
 * @param {Connection} connection @param {Place} place @param {ImageFile} file
 * @returns {Promise<CheckedImage>}
 */
export async function sendImage(connection, { circuit, board }, { name, base64 }) {
  const answers = [];
  for (let start = 0; start === 0 || start < base64.length; start += PIECE) {
    const bytes = base64.slice(start, start + PIECE);
    answers.push(connection.ask({ type: "upload", at: (start / 4) * 3, bytes }));
  }
  answers.push(connection.ask({ type: "image", name, machine: circuit.name, board: board.id }));
  return (await Promise.all(answers)).at(-1);
}

/** @param {string} name @param {Error} refusal */
export const cannotRun = (name, { message }) => `“${name}” cannot be run: ${message.replace(/\.$/, "")}.`;
