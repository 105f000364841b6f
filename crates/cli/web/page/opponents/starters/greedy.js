// Looks one move ahead, and takes what looks best now.
/** @import { Game } from "boardbox" */

/**
 * How good a move looks. Can you think of better rules?
 * @param {Game} game @param {string} move
 */
function points(game, move) {
  const after = game.play(move);
  if (after.result === game.side) return 1000; // It wins.
  // The more of my pieces, the better. That matters only in Othello.
  return [...after.cells.join("")].filter((mark) => mark === game.side).length;
}

/** @param {Game} game */
function choose(game) {
  const scores = game.moves.map((move) => points(game, move));
  const best = Math.max(...scores);
  const moves = game.moves.filter((move, index) => scores[index] === best);
  return moves[Math.floor(Math.random() * moves.length)];
}
