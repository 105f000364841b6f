// Connect, against real images in the emulator.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./access.js";
import { EmulatedBoard } from "./boards/emulated.js";
import { PHONE } from "./harness.js";
import { connect, plugIn } from "./real-board.js";
import { control, play, press, waitForText } from "./screen.js";

/** A board that has no image of ours. It says `greeting` once the port is open, and gives `answer` to each line. */
class TalkingBoard {
  usbId = [0x2341, 0x0043];
  constructor(greeting, answer = () => "") {
    let unsaid = "";
    this.setBaud = () => (unsaid = greeting);
    this.run = () => {
      this.onData(Buffer.from(unsaid));
      unsaid = "";
    };
    this.send = (bytes) => this.onData(Buffer.from(String(bytes).split("\n").map(answer).join("")));
  }
  setSignals() {}
}

const labels = (page) => page.$$eval("#front .board button", (all) => all.map((it) => it.ariaLabel));
const confirmations = (lines) => lines.filter((line) => ["home", "ok"].includes(line));

async function typeLine({ page }, line) {
  await page.getByLabel("Line to send").fill(line);
  await page.keyboard.press("Enter");
}

async function fillIn({ page, whileRunning }, label, value, verdict) {
  const box = page.getByLabel(label, { exact: true });
  await box.fill(value);
  await box.press("Enter");
  await whileRunning(page.locator(".setting", { has: box }).getByText(verdict).waitFor());
  return box.inputValue();
}

export function connectTests(open) {
  test("Connect plays the pixel machine, through a reset and an unplug", async (t) => {
    const desk = await connect(t, open, "pixel-tictactoe", "uno");
    const { page, board, cable, status, whileRunning } = desk;
    await status("Red’s move");
    await whileRunning(play(page, "Cell 5"));
    await status("Blue’s move");
    await board.perform("press place");
    await status("Red’s move");
    assert.equal((await labels(page))[0], "Cell 1: blue");
    await assertAccessible(page);
    for (const cell of [2, 3, 8]) await whileRunning(play(page, `Cell ${cell}`));
    await status("Red wins!");
    await board.until(({ cells }) => cells.join("/") === "oxo/.x./.x.");

    assert.equal(await fillIn(desk, "Brightness", "300", "a whole number from 1 to 255"), "48");
    assert.equal(await fillIn(desk, "Brightness", "90", "Saved"), "90");
    await typeLine(desk, "<img/src=x>");
    await whileRunning(waitForText(page, "#real-console .error", "<img/src=x>"));
    assert.equal(await page.locator("#connect img").count(), 0);

    await board.perform("reset");
    await status("The board has restarted");
    await board.perform("press place");
    await status("Blue’s move");
    await cable.unplug();
    await status("The board was unplugged");
    await cable.plugIn();
    await status("Red’s move");
    assert.equal(await page.getByLabel("Brightness").inputValue(), "90");

    // A clone's bridge has no serial number, so the browser forgets it.
    cable.remembered = false;
    await cable.unplug();
    await status("The board was unplugged");
    await cable.plugIn();
    await desk.click("Connect");
    await status("Red’s move");
    await press(page, "Build");
    while (cable.baud) await page.evaluate(() => window.askCable("news"));
  });

  test("Connect plays the robot, which gets home and ok only from the person", async (t) => {
    const options = { ...PHONE, colorScheme: "dark" };
    const desk = await connect(t, open, "connect4-robot", "uno", { options });
    const { page, board, sent, click, status, whileRunning } = desk;
    await status("Slide the carriage to column 1");
    await assertAccessible(page);
    assert.equal(await fillIn(desk, "Rest angle", "165", "Not changed"), "70");
    assert.equal(await page.locator("#stop").evaluate((it) => it.getBoundingClientRect().top >= 0), true);
    await page.locator("#front").getByLabel("Level").selectOption("10");
    assert.deepEqual(confirmations(sent()), []);
    await click("It is at column 1");

    await whileRunning(play(page, "Column 7"));
    await board.until(({ parts }) => parts.robot.steps > 100);
    await press(page, "Stop");
    await board.until(({ parts }) => parts.robot.coils === "off");
    await status("Slide the carriage to column 1");
    await board.perform("reset");
    await status("The board has restarted");
    assert.deepEqual(confirmations(sent()), ["home"]);
    await click("It is at column 1");
    await status("Did disc 1 fall into column 7?");
    await click("No: drop it again");

    const [columns, again] = [
      page.locator("#front .board [aria-disabled=false]"),
      control(page, "Play again"),
    ];
    for (;;) {
      await whileRunning(columns.or(again).first().waitFor());
      if (await again.isVisible()) break;
      await columns.first().click();
    }
    await status("The computer wins");
    const { cells, violations } = await board.look();
    const discsIn = (column) => cells.map((row) => ({ x: "red", o: "yellow" })[row[column]]).filter(Boolean);
    const rack = [...cells[0]].map(
      (_, at) => `Column ${at + 1}: ${discsIn(at).reverse().join(", ") || "empty"}`,
    );
    assert.deepEqual(await labels(page), rack);
    assert.deepEqual(violations, []);

    const [review] = await Promise.all([page.context().waitForEvent("page"), click("Review")]);
    await waitForText(review, ".summary", "You lost the game at move");
    await review.close();

    await click("Play again");
    await status("A new game needs an empty rack");
    assert.deepEqual(confirmations(sent()), ["home", "home"]);
    await click("I have done that");
    await status("Your move");
    await click("Disconnect");
    await board.until(({ parts }) => parts.robot.coils === "off");
  });

  test("Connect finds another machine at its own speed, and leads to it", async (t) => {
    const board = new EmulatedBoard(t, "pixel-tictactoe", "uno");
    const { page, sent, click, status } = await plugIn(t, open, "connect4-robot", "uno", { board });
    await assertAccessible(page);
    await click("Connect");
    await status("This board is another machine: Pixel tic");
    assert.deepEqual(sent(), []);
    await click("Go to Pixel tic-tac-toe");
    await click("Connect");
    await status("Red’s move");
  });

  test("Connect offers Install for an old release or a stranger, and says nothing to the stranger", async (t) => {
    const firstRelease = new TalkingBoard(
      "boardbox 0.1.0 connect4-robot (type help for commands)\r\n",
      (line) => ({ level: "level medium\r\n", "state on": "error: state: no such command\r\n" })[line] ?? "",
    );
    for (const [board, verdict, lines] of [
      [firstRelease, "too old to connect", ["state on", "state on", "stop"]],
      [new TalkingBoard("<b>Send any key</b>\r\n"), "runs another program", []],
      [new TalkingBoard(""), "does not answer", ["version"]],
    ]) {
      const { page, sent, click, status } = await plugIn(t, open, "connect4-robot", "uno", { board });
      await click("Connect");
      await status(verdict);
      assert.equal(await page.locator("#real-console b").count(), 0);
      await press(page, "Go to Install");
      await page.locator("#build").waitFor();
      assert.deepEqual(sent(), lines);
    }
  });
}
