// The search to step through, and the lesson. crates/workbench/tests/search_steps.rs checks the search itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible } from "./access.js";
import { openTab, PHONE, setting } from "./harness.js";
import { box, control, play, press, waitForText } from "./screen.js";

const waitForSentence = (page, text) => waitForText(page, ".search-sentence", text);
const waitForCount = (page, text) => waitForText(page, ".search-count strong", new RegExp(`^${text} pos`));
const litLine = async (page) => (await page.textContent(".search-code [aria-current]")).trim();
const scoresIn = (page, part) => page.locator(`${part} .position .score`).allTextContents();
const boardAfter = (page, moves) => page.locator(`.search-tree [data-moves="${moves}"] .small-board`);

export function searchTests({ browser, program, site }) {
  test("a search goes step by step, by button, key and click, and its address follows", async (t) => {
    const page = await program(t, "learn=search&position=132465&pruning=on");
    await waitForSentence(page, "X is to move");
    await press(page, "Next");
    await waitForSentence(page, "X tries cell 7");
    assert.match(await litLine(page), /^let score = alpha_beta/);
    await press(page, "Skip");
    await waitForSentence(page, "This position is worth 0");
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await waitForSentence(page, "Alpha rises to 0");
    assert.deepEqual(await page.locator(".search-code dd").allTextContents(), ["9", "0", "0", "0", "+∞"]);

    await boardAfter(page, "8 9").click({ force: true });
    await waitForSentence(page, "O holds X to −1 or less here, but X can already have 0");
    assert.equal(await litLine(page), "break;");
    assert.equal(await page.locator(".position.pruned").count(), 2);
    assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    await assertAccessible(page);

    await page.waitForFunction(() => {
      const { value } = document.querySelector(".search-transport input");
      return location.hash.endsWith(`step=${value}`);
    });
    await page.reload();
    await waitForSentence(page, "1 move is pruned");
    await press(page, "End");
    await waitForSentence(page, "X chooses cell 7, which is worth 0");
    for (const name of ["Back", "Back", "Play"]) await press(page, name);
    await waitForSentence(page, "X chooses cell 7");
    assert.equal(await control(page, "Play").getAttribute("aria-disabled"), "true");
  });

  test("on the static site the switches bring the count down from the full tree", async (t) => {
    const page = await site(t, "learn=search&step=end");
    await waitForSentence(page, "looked at 549,946 positions");
    await page.getByRole("switch", { name: "Pruning" }).check();
    await waitForSentence(page, "looked at 18,297 positions");
    await box(page, "Order").selectOption("Centre first");
    await waitForCount(page, "7,275");
    await box(page, "Depth").selectOption("1 move");
    await waitForCount(page, "10");
    await waitForSentence(page, "X chooses cell 5, which is worth +0.04");
  });

  test("on a phone a bad link says why, and a position can be set up", async (t) => {
    const page = await program(t, "learn=search&game=connect4&order=<b>x", { ...PHONE, colorScheme: "dark" });
    await waitForText(page, "#notice", "`<b>x` is not a move order");
    await press(page, "Close");
    await press(page, "Set up a position");
    for (const [index, column] of [..."141417"].entries()) {
      await play(page, `Column ${column}`);
      await waitForText(page, ".search-position", index % 2 === 0 ? "O (yellow)" : "X (red)");
    }
    await press(page, "Undo");
    await waitForText(page, ".search-position", "O (yellow)");
    await assertAccessible(page, "dialog[open]");
    await page.getByRole("dialog").getByRole("button", { name: "Search" }).click();
    await waitForSentence(page, "O is to move");
    await press(page, "End");
    await waitForSentence(page, "O chooses column 1");
    await assertAccessible(page);
  });

  test("the one file has the lesson, the worksheet, its answers and the real code, offline", async (t) => {
    const file = pathToFileURL(join(setting("BOARDBOX_SITE"), "boardbox.html")).href;
    const page = await openTab(t, browser, `${file}#learn=lesson`, { offline: true });
    const game = await control(page, "Play against level 10").getAttribute("href");
    assert(game.startsWith(`${file}#machine=touch-tictactoe`));
    await press(page, "On to 2. Minimax");
    await press(page, "End");
    await waitForSentence(page, "X chooses cell 2");
    await waitForText(page, ".lesson-questions", "Which cell should X take?");
    await assertAccessible(page);

    await press(page, "Worksheet");
    await waitForText(page, "#learn h1", "Worksheet");
    assert.equal(await page.locator(".empty-box").count(), 14);
    assert.deepEqual(await scoresIn(page, "#learn"), []);
    const printed = await page.pdf({ margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } });
    assert.equal(printed.toString("latin1").match(/\/Type \/Page\b/g).length, 2);

    await press(page, "For teachers");
    await waitForText(page, "#learn h1", "answers");
    assert.equal((await scoresIn(page, "#learn")).length, 14 + 10);

    await press(page, "Real code");
    await waitForText(page, "#learn h1", "Inside a real machine");
    const excerpts = await page.$$eval(".excerpt", (all) =>
      all.map((it) => [...it.children].map((part) => part.textContent)),
    );
    assert(excerpts.length >= 10);
    const trimmed = (text) =>
      text
        .trimEnd()
        .split("\n")
        .map((line) => line.trim());
    for (const [caption, code] of excerpts) {
      const [path, line] = caption.split(", from line ");
      const source = trimmed(readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8"));
      assert.deepEqual(trimmed(code), source.splice(line - 1, trimmed(code).length));
    }
  });
}
