// A link to a search that is a paragraph of its own stands for that search.

/** @import { Connection } from "../../connection.js" */
import { element } from "../../dom.js";
import { readQuestion } from "../search/question.js";
import { drawTree } from "../search/tree.js";

/** The search that a paragraph stands for, if any. @param {Element} block */
export function searchIn(block) {
  const link = block.querySelector("a");
  if (!link?.hash.startsWith("#learn=search") || link.textContent !== block.textContent) return undefined;
  const fields = new URLSearchParams(link.hash.slice(1));
  return readQuestion(fields.get("game") ?? "tictactoe", fields);
}

/**
 * The same blocks, with a picture of its tree in place of each search.
 * @param {Element[]} blocks @param {Connection} connection @param {"blank" | "filled"} kind
 */
export function withTrees(blocks, connection, kind) {
  const picture = async (/** @type {Element} */ block) => {
    const search = searchIn(block);
    if (!search) return block;
    const shown = await connection.ask({ type: "search", ...search.question, step: search.step });
    return element("figure", { className: "lesson-tree" }, drawTree(search.question.game, shown, kind));
  };
  return Promise.all(blocks.map(picture));
}
