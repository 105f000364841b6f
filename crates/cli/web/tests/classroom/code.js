// Code: errors, what is kept, bad input, small screens, and the seat on a machine.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible } from "../access.js";
import { openTab, PHONE, setting, startProgram } from "../harness.js";
import { box, moves, play, press, waitForMoves, waitForText } from "../screen.js";
import { codeLink, drop, goTo, packed, printed, run, runFile, scratchFolder, waitForCode } from "./desk.js";

const SAMPLE = JSON.parse(readFileSync(new URL("../kept/v1-classroom.json", import.meta.url), "utf8"));

/** Runs in the page, at its first load only. */
function fillStorage(records) {
  if (location.protocol === "about:" || localStorage.length > 0) return;
  for (const [key, record] of Object.entries(records)) localStorage.setItem(key, JSON.stringify(record));
}

export function codeTests({ browser, program, site }) {
  test("an error points to its line in both languages, on a phone too", async (t) => {
    const page = await program(t, "learn=opponent&game=connect4", { ...PHONE, colorScheme: "dark" });
    for (const [name, source, words, line] of [
      ["a.py", "x = 1\ndef choose(game)\n    pass", "line 2: SyntaxError", "def choose(game)"],
      ["a.py", "def choose(game):\n    print('é', end='')\n    game.play('9')", "line 3: ValueError", "play"],
      ["a.js", "let a;\nlet b = = 1;", "line 2: SyntaxError: Unexpected token", "let b"],
      ["a.js", "export function choose(game) {\n  return gaem.moves;\n}", "line 2: ReferenceError", "gaem"],
    ]) {
      assert((await runFile(page, name, source)).includes(words), words);
      await waitForText(page, ".cm-line.failed", line);
      if (source.includes("print")) assert.deepEqual(await printed(page), ["é"]);
    }
    await press(page, "Go to line 2");
    await page.keyboard.type(" // here");
    await waitForCode(page, "gaem.moves; // here");
    assert.match(await runFile(page, "a.js", "const choose = () => 4"), /reach|that column is full/);
    await assertAccessible(page);
    await press(page, "Class");
    await waitForText(page, "h2", "Set a task");
    await assertAccessible(page);
  });

  test("what version 1 kept comes back, and nothing replaces it unasked", async (t) => {
    const before = (context) => context.addInitScript(fillStorage, SAMPLE);
    const page = await site(t, "learn=opponent&game=connect4&starter=greedy", { before });
    await press(page, "Keep my code");
    await waitForCode(page, "// The last column");
    await waitForText(page, ".task", "Beat level 3");

    await drop(page, "Mine (1).JS.txt", Buffer.from("\uFEFF// Zéro\r\nlet a;\r\n", "utf16le"));
    await press(page, "Replace my code");
    await waitForCode(page, /^\/\/ Zéro$/);
    await page.reload();
    await waitForCode(page, /^\/\/ Zéro$/);
    await box(page, "Start from").selectOption("Earlier code 2 (1 line)");
    await press(page, "Replace my code");
    await waitForCode(page, "// My first try");

    await press(page, "Share");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    const friend = await site(t, link.split("#")[1]);
    await waitForCode(friend, "// My first try");
    await press(page, "Close");

    const task = { ...SAMPLE["boardbox.task.connect4"], level: 11 };
    for (const [act, cause] of [
      [() => goTo(page, link.split("#")[1].slice(0, -4)), "damaged or cut short"],
      [() => goTo(page, codeLink("javascript", " ".repeat(1e6), "connect4")), "larger than 200 KB"],
      [() => goTo(page, `learn=opponent&game=connect4&task=${packed(JSON.stringify(task))}`), "“level”"],
      [() => drop(page, "essay.docx", "PK"), "does not end in .py or .js"],
      [() => drop(page, "essay.js", "PK\0"), "not plain text"],
    ]) {
      await act();
      await waitForText(page, "#notice", cause);
      await waitForCode(page, "// My first try");
    }
    await press(page, "Class");
    assert.equal(await page.getByLabel("Title").inputValue(), "Homework 4");
  });

  test("the code takes the computer's seat, until it is given back", async (t) => {
    const source = `def choose(game):\n    print("I see", game.cells[1])\n    return "8"`;
    const page = await program(t, codeLink("python", source));
    await waitForCode(page, "I see");
    await press(page, "Keypad tic-tac-toe");
    await play(page, "Cell 5");
    await waitForMoves(page, 2);
    assert.deepEqual([await moves(page), await printed(page)], [["5", "8"], ["I see .x."]]);
    await play(page, "Cell 1");
    await waitForText(page, "#seat", "that cell is taken");
    await assertAccessible(page, "#seat");
    await press(page, "Give the seat back");
    await waitForMoves(page, 4);
    assert.equal(await page.locator("iframe").count(), 0);
  });

  test("without the libraries JavaScript still runs, and the page says how to get them", async (t) => {
    const folder = scratchFolder(t);
    copyFileSync(setting("BOARDBOX_PROGRAM"), join(folder, "boardbox"));
    const server = await startProgram(0, { file: join(folder, "boardbox"), cwd: folder });
    const page = await openTab(t, browser, `${server.url}#learn=opponent&game=tictactoe`);
    t.after(server.stop);
    await waitForText(page, ".missing-libraries", "release bundle");
    assert.match(await page.getByLabel("Your code", { exact: true }).inputValue(), /Math\.random/);
    assert.match(await run(page), /reach/);
  });
}
