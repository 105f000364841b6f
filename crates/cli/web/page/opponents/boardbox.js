// The `game` that an opponent written in JavaScript is given. `boardbox.py` is its twin.
// Tests hold its rules to `boardbox perft`.

/**
 * @typedef {"x" | "o"} Side
 * @typedef {string[]} Board The marks, row after row. A cell is a place in it.
 *
 * @typedef {object} Rules
 * @property {string} name
 * @property {number} columns
 * @property {(board: Board, side: Side) => string[]} moves
 * @property {(board: Board, side: Side, move: string) => Game | undefined} play Gives nothing for a move that is not legal.
 */

const EMPTY = ".";
const OTHER = /** @type {const} */ ({ x: "o", o: "x" });
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** @param {number} count */
const upTo = (count) => [...Array(count).keys()];

/**
 * For each cell and direction, the cells from the next one to the edge, forwards and backwards.
 * @param {number} columns @param {number} rows
 */
function linesThroughCells(columns, rows) {
  /** @param {number} cell @param {number} right @param {number} down @returns {number[]} */
  function ray(cell, right, down) {
    const [column, row] = [(cell % columns) + right, Math.floor(cell / columns) + down];
    if (column < 0 || column >= columns || row < 0 || row >= rows) return [];
    return [row * columns + column, ...ray(row * columns + column, right, down)];
  }
  return upTo(columns * rows).map((cell) =>
    DIRECTIONS.map(([right, down]) => [ray(cell, right, down), ray(cell, -right, -down)]),
  );
}

/** How many of the ray's first cells hold this mark. @param {Board} board @param {number[]} ray @param {Side} mark */
function runAlong(board, ray, mark) {
  let count = 0;
  while (count < ray.length && board[ray[count]] === mark) count++;
  return count;
}

/**
 * Tic-tac-toe and Connect Four. A move takes the first of its cells that is empty.
 * @param {string} name @param {number} columns @param {number} rows @param {number} length @param {number[][]} cells
 */
function inARow(name, columns, rows, length, cells) {
  const cellsOf = new Map(cells.map((cells, index) => [String(index + 1), cells]));
  const names = [...cellsOf.keys()];
  const lines = linesThroughCells(columns, rows);
  /** @param {Board} board @param {string} move */
  const landing = (board, move) => cellsOf.get(move)?.find((cell) => board[cell] === EMPTY);
  /** @type {Rules} */
  const rules = {
    name,
    columns,
    moves: (board) => names.filter((move) => landing(board, move) !== undefined),
    play(before, side, move) {
      const cell = landing(before, move);
      if (cell === undefined) return undefined;
      const board = before.slice();
      board[cell] = side;
      const wins = lines[cell].some(
        ([forth, back]) => 1 + runAlong(board, forth, side) + runAlong(board, back, side) >= length,
      );
      return new Game(rules, board, OTHER[side], wins ? side : board.includes(EMPTY) ? null : "draw");
    },
  };
  return rules;
}

/** @param {string} name @param {number} size */
function othello(name, size) {
  const names = upTo(size * size).map((cell) => "abcdefgh"[cell % size] + (Math.floor(cell / size) + 1));
  const rays = linesThroughCells(size, size).map((lines) => lines.flat());
  /** How many discs a move would trap along this ray. @param {Board} board @param {Side} side @param {number[]} ray */
  function trapped(board, side, ray) {
    const count = runAlong(board, ray, OTHER[side]);
    return count < ray.length && board[ray[count]] === side ? count : 0;
  }
  /** @param {Board} board @param {Side} side @param {number} cell */
  const isLegal = (board, side, cell) =>
    board[cell] === EMPTY && rays[cell].some((ray) => trapped(board, side, ray) > 0);
  /** @type {Rules} */
  const rules = {
    name,
    columns: size,
    moves: (board, side) => names.filter((_, cell) => isLegal(board, side, cell)),
    play(before, side, move) {
      const cell = names.indexOf(move);
      if (cell < 0 || !isLegal(before, side, cell)) return undefined;
      const board = before.slice();
      board[cell] = side;
      for (const ray of rays[cell])
        for (const step of ray.slice(0, trapped(before, side, ray))) board[step] = side;
      for (const mover of [OTHER[side], side])
        if (board.some((_, cell) => isLegal(board, mover, cell))) return new Game(rules, board, mover, null);
      const [x, o] = ["x", "o"].map((mark) => board.filter((it) => it === mark).length);
      return new Game(rules, board, OTHER[side], x > o ? "x" : o > x ? "o" : "draw");
    },
  };
  return rules;
}

/** A game between two moves. `side` is to move, and `result` is null until the game is over. */
export class Game {
  #rules;
  #board;
  // A search never asks most games for these, so they are worked out when it does.
  /** @type {string[] | undefined} */
  #moves;
  /** @type {string[] | undefined} */
  #cells;

  /** @param {Rules} rules @param {Board} board @param {Side} side @param {Side | "draw" | null} result */
  constructor(rules, board, side, result) {
    this.#rules = rules;
    this.#board = board;
    this.side = side;
    this.result = result;
  }

  get name() {
    return this.#rules.name;
  }

  get moves() {
    return (this.#moves ??= this.result ? [] : this.#rules.moves(this.#board, this.side));
  }

  get cells() {
    const [marks, width] = [this.#board, this.#rules.columns];
    const row = (/** @type {number} */ index) => marks.slice(index * width, (index + 1) * width).join("");
    return (this.#cells ??= upTo(marks.length / width).map(row));
  }

  /** The game after this move, and after any pass that it forces. This game stays as it is. @param {string | number} move */
  play(move) {
    if (this.result) throw new Error("the game is over, so no move can be played: look at game.result first");
    const after = this.#rules.play(this.#board, this.side, String(move));
    if (!after) throw new Error(`${move} is not one of game.moves, which are ${this.moves.join(" ")}`);
    return after;
  }

  toString() {
    return `${this.cells.join("\n")}\n`;
  }
}

const SINGLE_CELLS = upTo(9).map((cell) => [cell]);
const COLUMNS_FROM_BELOW = upTo(7).map((column) => upTo(6).map((height) => 35 + column - 7 * height));

/** @type {Record<string, Rules>} */
const RULES = {
  tictactoe: inARow("tictactoe", 3, 3, 3, SINGLE_CELLS),
  connect4: inARow("connect4", 7, 6, 4, COLUMNS_FROM_BELOW),
  othello6: othello("othello6", 6),
  othello8: othello("othello8", 8),
};

/** @param {string} name @param {string[]} cells @param {Side} side */
export const unfinishedGame = (name, cells, side) => new Game(RULES[name], [...cells.join("")], side, null);
