// Plays a tournament: the session's referee says whose move it needs, and a sandbox finds it.

/** @import { Connection } from "../../connection.js" */
/** @import { Answer } from "./sandbox.js" */
/** @import { Program } from "./sources.js" */
import { Sandbox, troubleIn } from "./sandbox.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Program} program
 * @property {string} [trouble] Why its file cannot be run.
 *
 * @typedef {object} Plan
 * @property {string} game
 * @property {number} [level] Without it, all play all.
 * @property {number} games
 * @property {number} seed
 * @property {number} [seconds] For a move.
 *
 * @typedef {object} Played
 * @property {[number, number]} playing The entries, the opener first. A level comes after the last entry.
 * @property {string} position
 * @property {[boolean, boolean]} has_won
 * @property {[played: number, all: number]} progress
 * @property {string | null} forfeit The reason, if a move has just failed.
 *
 * @typedef {Record<"place" | "games" | "wins" | "draws" | "losses" | "forfeits" | "points", number>} Counts
 * @typedef {Counts & { name: string, has_half: boolean, reason: string | null }} Row
 * @typedef {{ rows: Row[], csv: string }} Table
 *
 * @typedef {object} Watcher
 * @property {AbortSignal} signal Stops the tournament where it is.
 * @property {(played: Played) => void | Promise<void>} onGame
 * @property {(answer: Answer) => void} [onAnswer]
 * @property {(line: string) => void} [onPrint]
 */

/** @param {Connection} connection @returns {Promise<Table>} */
export const tableSoFar = (connection) => connection.ask({ type: "opponent", do: "table" });

/**
 * @param {Connection} connection @param {Entry[]} entries @param {Plan} plan @param {Watcher} watcher
 * @returns {Promise<Table>}
 */
export async function playTournament(connection, entries, { level, seconds, ...plan }, watcher) {
  const { signal, onGame, onAnswer, onPrint } = watcher;
  const ask = (/** @type {object} */ request) => connection.ask({ type: "opponent", ...request });
  for (const { name } of entries) await ask({ do: "enter", name });
  await ask({ do: "begin", ...plan, against: level?.toString() });

  const sandboxes = entries.map(({ program }) => new Sandbox(program, { seconds, onPrint }));
  const closeAll = () => sandboxes.forEach((sandbox) => sandbox.close());
  signal.addEventListener("abort", closeAll);
  try {
    for (let reply; ;) {
      const step = await ask({ do: "next", answer: reply });
      if (step.type === "done" || signal.aborted) break;
      if (step.type === "played") {
        sandboxes.forEach((sandbox, entry) => step.needed.includes(entry) || sandbox.close());
        reply = undefined;
        await onGame(step);
        continue;
      }
      const { trouble } = entries[step.entry];
      const answer = trouble ? { error: trouble } : await sandboxes[step.entry].ask(step.question);
      if (signal.aborted) break;
      onAnswer?.(answer);
      reply = "error" in answer ? { error: troubleIn(answer) } : answer;
    }
  } finally {
    signal.removeEventListener("abort", closeAll);
    closeAll();
  }
  return tableSoFar(connection);
}
