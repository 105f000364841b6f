// How each game's board and pieces are drawn. A cell is 100 units wide.

/** @import { Cell, Position } from "../protocol.js" */
/** @import { Markup } from "../drawing/svg.js" */
/** @import { SideLook } from "./sides.js" */
import { print, sideMark } from "../drawing/materials.js";
import { repeat, svg } from "../drawing/svg.js";
import { isOthello } from "./sides.js";

/**
 * @typedef {object} Art
 * @property {number} margin Around the cells.
 * @property {Markup} back
 * @property {Markup} front Over the pieces.
 * @property {(look: SideLook) => Markup} piece Around 0, 0.
 * @property {boolean} [drops] A move is a whole column, and its piece falls.
 * @property {(cell: Cell) => string} nameOf What the cell, or its column, is called.
 */

/** @param {Cell} cell */
const middleOf = ({ column, row }) => ({ x: 100 * column + 50, y: 100 * row + 50 });

/** @template T @param {number} columns @param {number} rows @param {(middle: { x: number, y: number }, index: number) => T} make */
const eachCell = (columns, rows, make) =>
  repeat(columns * rows, (index) =>
    make(middleOf({ column: index % columns, row: Math.floor(index / columns) }), index),
  );

/** @param {number} columns @param {number} rows @param {number} margin @param {string} fill */
function panel(columns, rows, margin, fill) {
  const box = svg`x="${-margin}" y="${-margin}" width="${100 * columns + 2 * margin}" height="${100 * rows + 2 * margin}" rx="${4.5 * columns}"`;
  return svg`<rect ${box} fill="${fill}" stroke="#fff2"/>`;
}

/** @param {number} radius @returns {Art["piece"]} */
const disc =
  (radius) =>
  ({ colour, mark }) =>
    svg`<circle cy="3" r="${radius}" fill="#0005"/><circle r="${radius}" fill="${colour}"/>
    <circle r="${radius}" fill="url(#dome)" opacity=".45"/>
    <circle r="${0.68 * radius}" fill="${colour}" stroke="#0003" stroke-width="2.5"/>${sideMark(mark, 0, 0, 0.26 * radius, "#0007")}`;

/** @param {number} columns @param {number} rows @returns {Art} */
function rack(columns, rows) {
  const margin = 16;
  const holes = eachCell(columns, rows, ({ x, y }) => `M${x - 41} ${y}a41 41 0 0 0 82 0a41 41 0 0 0-82 0`);
  const [across, down] = [100 * columns - 28, 100 * rows - 28];
  const outline = `M14-16h${across}q30 0 30 30v${down}q0 30-30 30h-${across}q-30 0-30-30v-${down}q0-30 30-30z`;
  return {
    margin,
    drops: true,
    back: svg`<rect width="${100 * columns}" height="${100 * rows}" rx="30" class="behind-rack"/>`,
    front: svg`<path d="${holes}" fill="none" stroke="#00103c40" stroke-width="7" transform="translate(0 3)"/>
      <g fill-rule="evenodd"><path d="${outline}${holes}" fill="#2360e6"/><path d="${outline}${holes}" fill="url(#sheen)"/></g>
      <path d="${holes}" fill="none" stroke="#1644b3" stroke-width="3"/>`,
    piece: disc(44),
    nameOf: ({ column }) => `Column ${column + 1}`,
  };
}

/** @param {number} size @returns {Art} */
function felt(size) {
  const margin = 30;
  const tiles = eachCell(
    size,
    size,
    ({ x, y }) => svg`<rect x="${x - 48}" y="${y - 48}" width="96" height="96" rx="10" fill="#14584b"/>`,
  );
  const names = repeat(size, (index) => {
    const along = 100 * index + 50;
    return svg`${print(along, -9, "abcdefgh"[index], 18, "#b5d6ce")}${print(-14, along + 6, String(index + 1), 18, "#b5d6ce")}`;
  });
  return {
    margin,
    back: svg`${panel(size, size, margin, "#0c2f2a")}${tiles}${names}`,
    front: svg``,
    piece: disc(40),
    nameOf: ({ column, row }) => `Square ${"abcdefgh"[column]}${row + 1}`,
  };
}

/** @param {number} columns @param {number} rows @returns {Art} */
function grid(columns, rows) {
  const margin = 7;
  const tiles = eachCell(
    columns,
    rows,
    ({ x, y }, index) => svg`<rect x="${x - 47}" y="${y - 47}" width="94" height="94" rx="9" fill="#222f52"/>
      ${print(x - 38, y - 34, String(index + 1), 8, "#93a3cc")}`,
  );
  return {
    margin,
    back: svg`${panel(columns, rows, margin, "#121a30")}${tiles}`,
    front: svg``,
    piece: ({ colour, mark }) =>
      svg`<g class="neon" color="${colour}">${sideMark(mark, 0, 0, 22, colour)}</g>`,
    nameOf: ({ column, row }) => `Cell ${columns * row + column + 1}`,
  };
}

/** @param {string} game @param {number} columns @param {number} rows */
export function artFor(game, columns, rows) {
  if (game === "connect4") return rack(columns, rows);
  return game.startsWith("othello") ? felt(columns) : grid(columns, rows);
}

/** @param {Cell} cell @param {Markup} markup Around 0, 0. */
export function at(cell, markup) {
  const { x, y } = middleOf(cell);
  return svg`<g transform="translate(${x} ${y})">${markup}</g>`;
}

/**
 * The hint, and in Othello the legal moves, which are hard to see.
 * @param {Position} game @param {Position["legal"]} legal @param {SideLook} mover
 */
export function offerMarks(game, legal, { colour }) {
  const dot = (/** @type {Cell} */ cell) =>
    at(cell, svg`<circle class="legal-dot" r="13" fill="${colour}"/>`);
  const hint = legal.find(({ name }) => name === game.hint);
  return svg`<g>${isOthello(game) ? legal.map(dot) : []}${hint ? at(hint, svg`<circle class="hint-ring" r="37"/>`) : []}</g>`;
}

/** The winning lines, or a ring round the last move. @param {Position} game */
export function lastMoveMarks({ name, last, lines, moves, disc }) {
  // The robot asks whether this disc fell, so the board must not claim that it did.
  const doubt = svg`<circle class="behind-rack" r="39"/><text class="doubt" y="19">?</text>`;
  if (last && disc === moves.length) return at(last, doubt);
  const isSmall = name === "tictactoe";
  if (lines.length > 0) {
    const points = (/** @type {Cell[]} */ ends) => ends.map(middleOf).map(({ x, y }) => `${x} ${y}`);
    const paths = lines.map((ends) => svg`<path d="M${points(ends).join("L")}" pathLength="1"/>`);
    return svg`<g class="winning-line" stroke-width="${isSmall ? 5 : 13}">${paths}</g>`;
  }
  const ring = isSmall
    ? svg`<rect x="-46" y="-46" width="92" height="92" rx="8" opacity=".4"/>`
    : svg`<circle r="35" stroke-width="4"/>`;
  return svg`<g class="last-move">${last ? at(last, ring) : []}</g>`;
}
