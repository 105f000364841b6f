// The messages of crates/workbench/src/search_steps, as types. docs/search.md explains them.

/** @import { Cell, Side } from "../../protocol.js" */

/**
 * @typedef {object} Question
 * @property {string} game
 * @property {string} position
 * @property {boolean} pruning
 * @property {string} order
 * @property {number} [depth]
 *
 * @typedef {{ step: number } | { settle: string[] }} Stop Which step to show.
 *
 * @typedef {object} TreeNode
 * @property {string | null} move The one that leads here. A pass is `xx`.
 * @property {string[]} cells
 * @property {Cell | null} last
 * @property {Side} turn
 * @property {"current" | "open" | "done" | "waiting" | "pruned"} state An open one is above the current one.
 * @property {TreeNode[]} children
 * @property {number | null} [score] For X: 1 is a win.
 * @property {"so far" | "exactly" | "at least" | "at most" | null} [bound]
 * @property {string | null} [best] The move that gave the score.
 * @property {number} [positions] How many it has taken, itself included.
 * @property {[alpha: number | null, beta: number | null]} [window] Infinity is `null`.
 *
 * @typedef {object} SearchStep
 * @property {string} position
 * @property {number} depth
 * @property {number} deepest The most that `depth` may be in this game.
 * @property {number} positions In the whole search.
 * @property {number} unpruned The same without pruning.
 * @property {number} last_step
 * @property {boolean} whole Whether `tree` has every position, or only the moves along the current line.
 * @property {number} plies The most rows below the first that the tree ever has.
 * @property {number} widest The most moves that one of its positions has.
 * @property {string[]} code
 * @property {number} step
 * @property {"start" | "try" | "over" | "estimate" | "compare" | "narrow" | "prune" | "return"} event
 * @property {number} code_line
 * @property {number} visited The positions up to this step.
 * @property {TreeNode} tree
 */

/** Any step beyond the last means the last. */
export const THE_END = 2 ** 32 - 1;

/** From the first position down to the current one. @param {TreeNode} node @returns {TreeNode[]} */
export function currentLine(node) {
  const next = node.children.find(({ state }) => state === "open" || state === "current");
  return next ? [node, ...currentLine(next)] : [node];
}

/** The move whose score was compared last. @param {TreeNode} node */
export const lastTried = (node) => node.children.findLast(({ state }) => state === "done");
