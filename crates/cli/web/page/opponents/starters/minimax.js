// Minimax: tries every move, every reply, and so on. It has a gap for you to fill.
/** @import { Game } from "boardbox" */

const DEPTH = 3; // How many moves to look ahead. More is stronger, and slower.

/**
 * How good the game is for me, if both sides play their best.
 * @param {Game} game @param {string} me @param {number} depth @returns {number}
 */
function value(game, me, depth) {
  if (game.result === "draw") return 0;
  // A win is better, and a loss worse, the sooner it comes.
  if (game.result) return game.result === me ? 1000 + depth : -1000 - depth;
  if (depth === 0) return estimate(game, me);

  const values = game.moves.map((move) => value(game.play(move), me, depth - 1));
  // THE GAP: `values` has a number for each move. Which one will be chosen
  // if it is my turn (game.side === me)? And which one if it is not?
  return 0;
}

/**
 * A guess, for when there is no time to look further.
 * @param {Game} game @param {string} me
 */
function estimate(game, me) {
  if (!game.name.startsWith("othello")) return 0;
  const pieces = [...game.cells.join("")].filter((mark) => mark !== ".");
  const mine = pieces.filter((mark) => mark === me).length;
  return mine - (pieces.length - mine);
}

/** @param {Game} game */
function choose(game) {
  const values = game.moves.map((move) => value(game.play(move), game.side, DEPTH - 1));
  const best = Math.max(...values);
  const moves = game.moves.filter((move, index) => values[index] === best);
  return moves[Math.floor(Math.random() * moves.length)];
}
