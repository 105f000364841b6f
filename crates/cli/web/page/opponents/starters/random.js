// Plays any legal move. Press Run to see how far that gets.
/** @import { Game } from "boardbox" */

/** @param {Game} game */
function choose(game) {
  // Try print(game) or print(game.moves) here.
  return game.moves[Math.floor(Math.random() * game.moves.length)];
}
