// Where each position of a tree stands, in columns and rows.

/** @import { SearchStep, TreeNode } from "./protocol.js" */

/**
 * @typedef {object} Placed
 * @property {TreeNode} node
 * @property {string[]} moves Those that lead to it.
 * @property {number} column From 0. It need not be whole.
 * @property {Placed} [parent]
 */

/** Parents come before their children. @param {SearchStep} shown */
export function layOut({ tree, whole, widest }) {
  /** @type {Placed[]} */
  const placed = [];
  let leaves = 0;

  /** @param {TreeNode} node @param {Placed} [parent] */
  function place(node, parent) {
    const moves = parent ? [...parent.moves, node.move ?? ""] : [];
    const own = { node, moves, parent, column: 0 };
    placed.push(own);
    const below = node.children.map((child) => place(child, own).column);
    const row = parent?.node.children ?? [node];
    // A whole tree has each parent over its children. Otherwise a row is one position's moves, in the middle.
    if (!whole) own.column = row.indexOf(node) + (widest - row.length) / 2;
    else own.column = below.length === 0 ? leaves++ : (below[0] + below[below.length - 1]) / 2;
    return own;
  }
  place(tree);
  return { placed, columns: whole ? leaves : widest };
}
