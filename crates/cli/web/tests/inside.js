// The landing page, the controls, and the panels of Look inside.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setting } from "./harness.js";
import {
  box,
  cells,
  clickOn,
  control,
  isCutOff,
  moves,
  placeOf,
  play,
  press,
  type,
  waitForMoves,
  waitForPartsToMatch,
  waitForStatus,
  waitForText,
} from "./screen.js";

/** Just beyond the opening book. */
export const LONG_SOLVE = "machine=othello-matrix&view=inside&position=c2b4c5d2e4e3";

/** What both kinds of host must do. */
export function sharedTests(open) {
  test("the landing page shows five wired machines, and leads a newcomer to auto and to a guide", async (t) => {
    const page = await open(t, "");
    await page.locator("#cards a:has(.wire)").nth(4).waitFor();
    await page.click("#cards a:has-text('Pixel tic-tac-toe')");
    await waitForStatus(page, "Your move");
    assert.equal(await box(page, "Level").inputValue(), "auto");
    await waitForText(page, "#players", "level 3");
    await press(page, "Build");
    await waitForText(page, "#guide h2", "Wiring");
    await page.waitForFunction(() => document.querySelector("#guide img").naturalWidth > 0);
    await waitForText(page, "#build", "boardbox flash pixel-tictactoe --board uno");
  });

  test("the solver marks every move, and a long solve holds nothing up", async (t) => {
    const page = await open(t, "machine=keypad-tictactoe&view=inside&position=1425&mode=two");
    await page.check("#solver");
    await waitForText(page, "#solver-progress", "For red, with perfect play");
    const verdicts = await page.locator("#legal button").allTextContents();
    assert.deepEqual(verdicts, ["3wins", "6draws", "7loses in 1", "8loses in 1", "9loses in 1"]);
    assert.equal(await page.locator("#scene .badge").count(), 5);
    assert.equal(await isCutOff(page, "#legal button"), false);

    await page.evaluate((link) => (location.hash = link), LONG_SOLVE);
    await waitForMoves(page, 6);
    await waitForText(page, "#solver-progress", "to go");
    await page.click("#legal button");
    await waitForMoves(page, 8);
    await page.uncheck("#solver");
    assert.equal(await page.textContent("#solver-progress"), "");
    assert.equal(await page.locator("[data-verdict]").count(), 0);
  });
}

const isOn = async (page, name) =>
  (await page.getByRole("switch", { name }).getAttribute("aria-checked")) === "true";

/** What is the page's alone, and so the same on both. */
export function insideTests(open) {
  test("pause, power, reset, undo and the line ending do what they say", async (t) => {
    const page = await open(t, "machine=othello-matrix&view=inside&position=b3d2&mode=two");
    await waitForMoves(page, 2);
    await press(page, "Undo");
    await page.waitForSelector("#moves li:only-child");
    await page.selectOption("#ending", "none");
    await type(page, "ver");
    await page.selectOption("#ending", "crlf");
    await type(page, "sion");
    await page.locator("#serial div:text('othello-matrix')").nth(1).waitFor();

    await press(page, "Pause");
    await waitForStatus(page, "Paused");
    assert(await box(page, "Level").isDisabled());
    await press(page, "Go on");

    await press(page, "Power");
    await waitForStatus(page, "Switched off");
    assert.equal(await page.locator("#scene .glow:visible, #scene .letters:visible").count(), 0);
    assert.equal(
      await page.$eval("#scene .backlight", (glass) => getComputedStyle(glass).fill),
      "rgb(70, 83, 44)",
    );
    await press(page, "Switch on");
    await waitForStatus(page, "Red’s move");
    await clickOn(page, "The board’s reset button");
    await page.locator("#serial div:text('othello-matrix')").nth(3).waitFor();
    await waitForStatus(page, "Red’s move");
    assert.deepEqual(await moves(page), ["b3"]);
    await waitForPartsToMatch(page);
  });

  test("the status follows a menu, which speed does not close and no mark covers", async (t) => {
    const page = await open(t, "machine=othello-matrix&view=inside&mode=first");
    await waitForMoves(page, 0);
    await box(page, "Speed").selectOption("16");
    await press(page, "Hint");
    await page.waitForSelector("#scene .hint-ring");
    await page.keyboard.down("n");
    await waitForStatus(page, "menu is open");
    await page.keyboard.up("n");
    assert.equal(await page.locator("#scene .hint-ring").count(), 0);
    await press(page, "Play");
    await press(page, "Back to the game");
    await waitForStatus(page, "Your move");
  });

  test("an error is shown as text, beside whose turn it is", async (t) => {
    const page = await open(t, "machine=keypad-tictactoe&view=inside&position=<b>5</b>");
    await waitForText(page, "#notice", "<b>5</b>");
    await waitForMoves(page, 0);
    await type(page, "<img>");
    await waitForStatus(page, /Red’s move The machine says: .*<img>/);
    assert.equal(await page.locator("#serial img, .prompt img, #notice b").count(), 0);
  });

  test("the keypad's switches, Who plays and New game agree", async (t) => {
    const page = await open(t, "machine=keypad-tictactoe&view=inside&position=15&mode=two");
    await waitForMoves(page, 2);
    await box(page, "Who plays").selectOption("second");
    await waitForMoves(page, 3);
    assert((await isOn(page, "Play the computer")) && (await isOn(page, "Computer opens")));

    await press(page, "Power");
    await page.getByRole("switch", { name: "Computer opens" }).press("Space");
    await page.getByRole("switch", { name: "Computer opens", checked: false }).waitFor();
    await press(page, "Switch on");
    await waitForStatus(page, "Your move");
    assert.equal(await box(page, "Who plays").inputValue(), "first");

    await page.keyboard.press("5");
    await waitForMoves(page, 2);
    await page.getByRole("switch", { name: "Play the computer" }).press("Space");
    await press(page, "New game");
    await press(page, "Keep playing");
    assert.equal((await moves(page)).length, 2);
    await press(page, "New game");
    await press(page, "Start a new game");
    await waitForStatus(page, "Red’s move");
    await waitForMoves(page, 0);
    assert.equal(await box(page, "Who plays").inputValue(), "two");
  });

  test("game keys stay out of boxes and dialogs", async (t) => {
    const page = await open(t, "machine=keypad-tictactoe&mode=two");
    await waitForMoves(page, 0);
    await box(page, "Who plays").press("1");
    await press(page, "Share");
    await page.keyboard.press("2");
    await page.keyboard.press("Escape");
    await press(page, "Look inside");
    await box(page, "Speed").press("3");
    await control(page, "Hint").press("9");
    await waitForMoves(page, 1);
    assert.deepEqual(await moves(page), ["9"]);
  });

  test("on the touch screen the person is the cyan X, whoever opens", async (t) => {
    const page = await open(t, "machine=touch-tictactoe&view=inside&position=5&mode=second");
    await waitForMoves(page, 1);
    const glass = page.getByRole("button", { name: /^Touch screen/ });
    for (const key of [...Array(4).fill("ArrowLeft"), "Enter"]) await glass.press(key);
    await waitForMoves(page, 3);
    assert.equal((await cells(page))[1].slice(0, 2), "xo");
    await press(page, "Play");
    await page.getByRole("button", { name: "Cell 4: cyan" }).waitFor();
    assert.match(await page.innerText("#players"), /Computer\s+level 10\s+You\s+cyan/);
  });

  test("a pass is explained, and the arrow keys play the large board", async (t) => {
    const page = await open(t, "machine=othello-matrix&position=d5c5b5c6b3a5b6&mode=two");
    await waitForMoves(page, 7);
    await page.getByRole("button", { name: "Square a1: empty" }).focus();
    for (const key of [...Array(5).fill("ArrowDown"), "Enter"]) await page.keyboard.press(key);
    await waitForStatus(page, "Red’s move Blue had no move, and passed.");
  });

  test("the robot plays on a Mega, and its script names the command that replays it", async (t) => {
    const page = await open(t, "machine=connect4-robot&board=mega&mode=first");
    await waitForText(page, "#scene svg", "2560");
    await play(page, "Column 2");
    await waitForMoves(page, 2);
    await waitForPartsToMatch(page);

    await press(page, "Look inside");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save script")]);
    const file = await download.path();
    const words = readFileSync(file, "utf8")
      .match(/^# Replay with: boardbox (.*)/)[1]
      .split(" ");
    assert.deepEqual(words.slice(-2), ["--board", "mega"]);
    const replay = execFileSync(
      setting("BOARDBOX_PROGRAM"),
      words.map((word) => (word === "FILE" ? file : word)),
    );
    assert.match(String(replay), /^move x 2/m);
  });

  test("a machine that the page has never heard of plays in both views", async (t) => {
    const rename = (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((text) => server.send(text.replaceAll("my-machine", "pixel-tictactoe")));
      server.onMessage((text) => socket.send(text.replaceAll("pixel-tictactoe", "my-machine")));
    };
    const before = (context) => context.routeWebSocket(/session/, rename);
    const page = await open(t, "machine=my-machine&mode=two", { before });
    await play(page, "Cell 5");
    await waitForMoves(page, 1);
    await press(page, "Look inside");
    const { x, y } = await placeOf(page, "place button");
    await page.mouse.click(x, y);
    await waitForMoves(page, 2);
    await waitForPartsToMatch(page);
    assert.equal(await page.locator("#scene .wire[data-pin]").count(), 5);
  });
}
