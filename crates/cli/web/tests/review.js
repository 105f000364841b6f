// Review: after a game on a machine, and of a pasted one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./access.js";
import { PHONE } from "./harness.js";
import { control, isCutOff, moves, play, press, waitForMoves, waitForStatus, waitForText } from "./screen.js";

const SIX_BY_SIX = "e4c5b6f4d5c2f3f2b4f5d2c6d6e3b3e5e2c1d1b1a1f1b2e1f6e6a6b5a3a4a2a5";

const waitForComment = (page, text) => waitForText(page, ".comment", text);

async function paste(page, text) {
  await page.fill(".paste textarea", text);
  await press(page, "Review it");
}

export function reviewTests({ program, site }) {
  test("one click after a lost game finds the move, which can be tried again", async (t) => {
    const page = await program(t, "machine=pixel-tictactoe&position=5&level=best&seed=1");
    await play(page, "Cell 2");
    for (let count = 3; !(await control(page, "Review").isVisible()); count += 2) {
      await waitForMoves(page, count);
      const free = page.locator(".board [aria-disabled=false]").first();
      await free.or(control(page, "Review")).first().waitFor();
      if (await free.isVisible()) await free.click();
    }
    await press(page, "Review");
    await waitForText(
      page,
      ".summary",
      /^You lost the game at move 2: cell 2 loses in 3, but cell 1 draws\.$/,
    );
    await waitForComment(page, "Move 2, by you");
    await page.locator(".board .badge").nth(7).waitFor();
    assert.equal(await page.locator(".bars [data-mistake=blunder]").count(), 1);
    await assertAccessible(page);

    await press(page, "Try again from here");
    await waitForStatus(page, "Your move");
    await play(page, "Cell 1");
    await waitForMoves(page, 3);
    assert.deepEqual((await moves(page)).slice(0, 2), ["5", "1"]);
  });

  test("a pasted game is stepped through by list, buttons and keys, and outlasts a reload", async (t) => {
    const page = await site(t, "learn=review&game=connect4");
    await paste(page, "1. 4 4 2. 5 5 3. 6 6 4. 7");
    await waitForText(page, ".findings", "Every score is exact.");
    await page.locator(".move-list button").first().click();
    await waitForComment(page, "Move 1, by red: column 4 wins in 21.");
    await waitForText(page, ".board .badge", /loses\s*in 20/);
    await page.keyboard.press("ArrowRight");
    await waitForComment(page, "Move 2, by yellow");
    await press(page, "To the end");
    await waitForComment(page, "The end: red won.");
    assert.equal(await control(page, "Try again from here").isVisible(), false);
    await press(page, "One move back");
    await waitForComment(page, "Move 7, by red: column 7 wins.");
    await page.reload();
    await waitForText(page, ".summary", "Yellow lost the game at move 4: column 5 loses in 2");
  });

  test("the page does not wait for a long solve, and marks its estimates", async (t) => {
    const page = await site(t, `learn=review&game=othello6&position=${SIX_BY_SIX}`);
    await page.locator(".move-list button").nth(6).click();
    await waitForComment(page, /Move 7, by black: f3 gives about .*This is an estimate\./);
    await waitForText(page, ".findings", "Solving:");
    await press(page, "To the start");
    await waitForComment(page, "Move 1, by black: e4 gives -4.");
  });

  test("a damaged record names its line and move, on a phone too, and text stays text", async (t) => {
    const page = await program(t, "learn=review&game=connect4", { ...PHONE, colorScheme: "dark" });
    await paste(page, "f5d6");
    assert.equal(await isCutOff(page, ".masthead nav"), false);
    await press(page, "Read it as Othello 8×8");
    await waitForText(page, ".findings", "Line 1: the game is unfinished: it stops after move 2.");
    await page.click(".findings summary");
    await paste(page, "(;GM[Othello]B[e6];)\n(;GM[Othello]B[f5]W[d6]\nB[<b>];)");
    await page.getByRole("combobox", { name: "Game" }).selectOption("2");
    await waitForText(page, ".damage", 'Line 3: move 3 ("<b>")');
    await waitForText(page, ".findings", "Up to move 2 the scores are estimates.");
    assert.equal(await page.locator(".move-list li").count(), 2);
    await assertAccessible(page);

    await page.click(".findings summary");
    await paste(page, "f5 ".repeat(6000));
    assert.match(await page.$eval("textarea", (box) => box.validationMessage), /up to 16 KB/);
  });
}
