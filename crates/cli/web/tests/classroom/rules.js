// The opponents' own rules, in both languages, against boardbox's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript";
import { unfinishedGame } from "../../page/opponents/boardbox.js";
import { setting } from "../harness.js";

const DEPTHS = { tictactoe: 6, connect4: 4, othello6: 5, othello8: 4 };
/** Passes, full columns and most endings lie too deep for `perft`, so whole games are compared too. */
const GAMES = { tictactoe: 15, connect4: 12, othello6: 5, othello8: 1 };

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const [RULES, QUESTIONS] = [read("../../page/opponents/boardbox.py"), read("rules.py")];

function perft(game, depth) {
  if (depth === 0) return 1;
  if (game.result) return Number(game.name.startsWith("othello"));
  const leaves = (after) => perft(after, depth - 1 - Number(depth > 1 && after.side === game.side));
  return game.moves.reduce((total, move) => total + leaves(game.play(move)), 0);
}

const stepsOf = (game, moves) =>
  moves.map((move) => {
    game = game.play(move);
    return [game.cells, game.moves, game.result ?? game.side, Boolean(game.result)];
  });

/** Runs in the page: random games, and each of their positions, by boardbox's own rules. */
async function playAtRandom([game, count]) {
  const { Connection } = await import("./js/connection.js");
  const connection = new Connection(() => {});
  const boardAfter = async (moves) =>
    (await connection.ask({ type: "board", game, position: moves.join("") || "-" })).board;
  const [start, games, steps] = [await boardAfter([]), [], []];
  for (let state = 1; games.length < count;) {
    const [moves, positions] = [[], []];
    for (let board = start; !board.result;) {
      state = (state * 48271) % 2147483647;
      moves.push(board.legal[state % board.legal.length].name);
      board = await boardAfter(moves);
      const legal = board.legal.map(({ name }) => name);
      positions.push([board.cells, legal, board.result ?? board.turn, Boolean(board.result)]);
    }
    games.push(moves);
    steps.push(positions);
  }
  connection.close();
  return { cells: start.cells, games, steps };
}

function inPython(request) {
  const module = `import sys, types; sys.modules["boardbox"] = rules = types.ModuleType("boardbox")`;
  const script = `${module}\nexec(${JSON.stringify(RULES)}, vars(rules))\n${QUESTIONS}\nprint(answer(input()))`;
  return execFileSync("python3", ["-c", script], { input: request, encoding: "utf8" });
}

export function rulesTests({ site }) {
  test("the opponents' rules agree with perft and with whole games, in every language", async (t) => {
    const page = await site(t, "guide=players");
    const micropython = await loadMicroPython({ heapsize: 16 << 20 });
    micropython.FS.writeFile("/boardbox.py", RULES);
    micropython.runPython(QUESTIONS);
    for (const [name, depth] of Object.entries(DEPTHS)) {
      const countAt = (depth) => Number(execFileSync(setting("BOARDBOX_PROGRAM"), ["perft", name, depth]));
      const count = countAt(depth);
      const { cells, games, steps } = await page.evaluate(playAtRandom, [name, GAMES[name]]);
      const hasPass = (positions) => positions.some((it, ply) => !it[3] && it[2] === positions[ply - 1]?.[2]);
      if (name === "othello6") assert(steps.some(hasPass));

      const start = unfinishedGame(name, cells, "x");
      assert.deepEqual([perft(start, depth), games.map((moves) => stepsOf(start, moves))], [count, steps]);
      const request = (depth) => JSON.stringify([name, cells, depth, games]);
      assert.deepEqual(JSON.parse(inPython(request(depth))), [count, steps]);
      // MicroPython runs the same file, and slowly.
      assert.deepEqual(JSON.parse(micropython.globals.get("answer")(request(3))), [countAt(3), steps]);
    }
  });
}
