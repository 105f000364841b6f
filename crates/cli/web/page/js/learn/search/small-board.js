// A board small enough for a tree.

/** @import { TreeNode } from "./protocol.js" */
import { sideMark } from "../../drawing/materials.js";
import { svg } from "../../drawing/svg.js";
import { sidesOfGame } from "../../play/sides.js";

/** Its width and height, in the tree's units. @param {string} game */
export const sideOfBoard = (game) => (game === "tictactoe" ? 48 : 64);

/** With its top left corner at 0, 0. @param {string} game @param {TreeNode} node */
export function smallBoard(game, { cells, last }) {
  const side = sideOfBoard(game);
  const margin = game === "tictactoe" ? 0 : 2;
  const size = (side - 2 * margin) / cells[0].length;
  const top = (side - size * cells.length) / 2;
  const middleOf = (/** @type {number} */ column, /** @type {number} */ row) =>
    [margin + size * (column + 0.5), top + size * (row + 0.5)].map((it) => Number(it.toFixed(1)));
  const middles = (/** @type {string} */ mark) =>
    cells.flatMap((marks, row) =>
      [...marks].flatMap((it, column) => (it === mark ? [middleOf(column, row)] : [])),
    );
  const [lastX, lastY] = last ? middleOf(last.column, last.row) : [];

  if (game === "tictactoe") {
    const marks = (/** @type {string} */ mark) =>
      svg`<g class="mark-${mark}">${middles(mark).map(([x, y]) => sideMark(mark, x, y, 4, "currentColor"))}</g>`;
    return svg`<rect class="paper" width="${side}" height="${side}" rx="5"/>
      ${last ? svg`<rect class="last-cell" x="${lastX - 7.5}" y="${lastY - 7.5}" width="15" height="15" rx="3"/>` : []}
      <path class="grid" d="M16 2v44M32 2v44M2 16h44M2 32h44"/>${marks("x")}${marks("o")}`;
  }
  // A line of no length with round ends is a disc, so one path draws many.
  const discs = (/** @type {string} */ mark, /** @type {string} */ colour, width = 0.84) =>
    svg`<path d="${middles(mark).map(([x, y]) => `M${x} ${y}h0`)}" stroke="${colour}" stroke-width="${width * size}" stroke-linecap="round"/>`;
  const { x, o } = sidesOfGame(game);
  const [back, empty] = game === "connect4" ? ["#2360e6", "#14307a"] : ["#0c2f2a", "#14584b"];
  return svg`<rect width="${side}" height="${side}" rx="5" fill="${back}"/>
    ${discs(".", empty)}${discs("x", x.colour)}${discs("o", o.colour)}${discs("o", "#000a", 0.3)}
    ${last ? svg`<circle cx="${lastX}" cy="${lastY}" r="${0.5 * size}" fill="none" stroke="#fff" stroke-width="1.3"/>` : []}`;
}
