// The file that `boardbox sim --image` watches.

/** @import { Place } from "../navigation.js" */
import { site } from "../site.js";

/**
 * @typedef {object} Watched
 * @property {string} machine
 * @property {string} chip
 * @property {string} name
 * @property {string} version Changes with the last contents that the board could run.
 * @property {string | null} trouble Why those are not what the file now holds.
 */

export const WATCHED_FILE = "watched.bin";

/** How the file stands, if there is one for this machine and chip. @param {Place} place */
export async function lookAtWatched({ circuit, board }) {
  if (site) return undefined;
  try {
    const watched = /** @type {Watched | null} */ (await (await fetch("watched.json")).json());
    return watched?.machine === circuit.name && watched.chip === board.hardware.chip ? watched : undefined;
  } catch {
    // The server has gone, and the session will say so.
    return undefined;
  }
}
