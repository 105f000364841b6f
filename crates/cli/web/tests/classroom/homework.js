// A task's whole way, from the one file with no network: set, done in both languages, and marked twice.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible } from "../access.js";
import { openTab, setting } from "../harness.js";
import { box, control, press, waitForText } from "../screen.js";
import { drop, run, saved, scratchFolder, starter, waitForCode } from "./desk.js";

const ANSWERS = {
  Python: "max(values) if game.side == me else min(values)",
  JavaScript: "game.side === me ? Math.max(...values) : Math.min(...values);",
};

const OTHERS = {
  "=1+1.PY": Buffer.from(`\uFEFF${starter("greedy.py").replaceAll("\n", "\r\n")}`, "utf16le"),
  "random.py": `import random\nfrom typing import List\ndef choose(game):\n    print("hello")
    random.shuffle(game.moves)\n    return random.choices(game.moves, [int(move) for move in game.moves])[0]`,
  "common (1).js.txt": "\uFEFFmodule.exports = { choose: async (game) => Number(game.moves.at(-1)) };",
  "crash.js": "function choose(game) {\n  null.moves;\n}",
  "exit.py": "import sys\nsys.exit()",
  "picture.py": "\0",
  "notes.docx": "",
};

async function fillGap(page, language) {
  await box(page, "Language").selectOption(language);
  await waitForCode(page, language === "Python" ? "# THE GAP" : "// THE GAP");
  await page.locator(".cm-line:has-text('if it is not?') + .cm-line").click();
  await page.keyboard.press("End");
  for (let left = language === "Python" ? 1 : 2; left > 0; left--) await page.keyboard.press("Backspace");
  await page.keyboard.insertText(ANSWERS[language]);
}

const DESKTOP_PYTHON = `from __future__ import annotations
import dataclasses, subprocess, sys
@dataclasses.dataclass
class Choice:
    move: str
def choose(game):
    print("9", file=sys.__stdout__, flush=True)
    subprocess.run(["echo", "9"])
    return Choice(game.moves[0] + sys.stdin.read()).move
if __name__ == "__main__":
    sys.exit()`;

export function homeworkTests({ browser }) {
  test("boardbox match takes all of Python, and an entry's own input and output disturb nothing", (t) => {
    const cwd = scratchFolder(t);
    writeFileSync(join(cwd, "desktop.py"), DESKTOP_PYTHON);
    writeFileSync(join(cwd, "json.js"), "function choose(game) { process.exit(3); }");
    const match = ["match", "othello6", ".", "--against", "2", "--games", "2", "--move-time", "30s"];
    const table = execFileSync(setting("BOARDBOX_PROGRAM"), match, { cwd, encoding: "utf8", stdio: "pipe" });
    assert.equal(table.split("forfeits:\n")[1], "json.js: at the first move: it ended without an answer\n");
  });

  test("homework is set, done and marked from the one file, and boardbox match agrees", async (t) => {
    const url = pathToFileURL(join(setting("BOARDBOX_SITE"), "boardbox.html")).href;
    const open = (link) => openTab(t, browser, `${url}#${link}`, { offline: true });
    const folder = join(scratchFolder(t), "handed in");
    mkdirSync(folder);

    const teacher = await open("learn=class&game=tictactoe");
    await teacher.getByLabel("What to do").fill("Due <b>Friday</b>");
    await box(teacher, "Level to reach").selectOption("5");
    await teacher.getByRole("spinbutton", { name: "Seed", exact: true }).fill("7");
    const task = await saved(teacher, control(teacher, "Save as a file"));

    const pupil = await open("learn=opponent&game=othello6");
    await waitForCode(pupil, "random");
    await drop(pupil, task.name, task.bytes);
    await waitForText(pupil, ".task", "Due <b>Friday</b>");
    await box(pupil, "Language").selectOption("JavaScript");
    assert.match(await run(pupil, "Check the task"), /^Not there yet/);
    const verdicts = [];
    for (const language of Object.keys(ANSWERS)) {
      await fillGap(pupil, language);
      verdicts.push(await run(pupil, "Check the task"));
      await press(pupil, "Save");
      await pupil.getByLabel("Your name").fill("Zéro");
      const file = await saved(pupil, pupil.locator("dialog[open] .primary"));
      writeFileSync(join(folder, file.name), file.bytes);
    }
    const [, points] = verdicts[0].match(/^The task is done! ([\d.]+) of 20/);
    assert.equal(verdicts[1], verdicts[0]);
    assert.match(await run(pupil), /^It reaches level/);
    await waitForText(pupil, ".keeps", /keeps the result in \d+% of moves/);
    await assertAccessible(pupil);

    for (const [name, contents] of Object.entries(OTHERS)) writeFileSync(join(folder, name), contents);
    await teacher.locator("input[webkitdirectory]").setInputFiles(folder);
    await waitForText(teacher, ".inbox", "Passed over notes.docx");
    assert.equal(teacher.frames().length, 1);
    await teacher.getByLabel("Seconds a move").fill("30");
    await press(teacher, "Mark");
    const csv = await saved(teacher, control(teacher, "Save the CSV"));
    for (const row of [`Zéro.pyYes${points}`, "line 2: TypeError", "line 2: SystemExit", "not plain text"])
      await waitForText(teacher, "tbody tr", row);
    await assertAccessible(teacher);

    const options = ["--against", "5", "--seed", "7", "--move-time", "30s", "--csv", "../marks.csv"];
    const place = { cwd: folder, encoding: "utf8", stdio: "pipe" };
    const table = execFileSync(setting("BOARDBOX_PROGRAM"), ["match", "tictactoe", ".", ...options], place);
    assert.match(table, /crash\.js: at the first move: line 2: TypeError/);
    const marks = readFileSync(join(folder, "../marks.csv"), "utf8");
    assert.equal(String(csv.bytes), `\uFEFF${marks}`);
    const forfeits = marks
      .split("\n")
      .slice(1, -1)
      .map((row) => row.replace(/,.*,/, " "));
    const sound = ["'=1+1.PY", "Zéro.js", "Zéro.py", "common (1).js.txt"].map((name) => `${name} 0`);
    assert.deepEqual(forfeits, [...sound, "crash.js 20", "exit.py 20", "picture.py 20", "random.py 0"]);
  });
}
