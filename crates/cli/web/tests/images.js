// Real images in the page: a visitor's sketch, a watched file, and our own in place of the PC build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { parseHex } from "../page/js/install/hex.js";
import { assertAccessible } from "./access.js";
import { EmulatedBoard } from "./boards/emulated.js";
import { openTab, PHONE, setting, startProgram } from "./harness.js";
import { assertOutcome, firmwareFile, openDesk } from "./installing.js";
import { control, moves, press, type, waitForMoves, waitForStatus, waitForText } from "./screen.js";
import { CRASHER, drop, FLOODER, FOR_A_MEGA, greeter } from "./sketches.js";

/** @typedef {(test: object, link: string, options?: object) => Promise<import("playwright-core").Page>} Opener */

const PIXELS = "machine=pixel-tictactoe";
const BACK = "Back to boardbox’s firmware";

/** @param {import("playwright-core").Page} page */
const keptMachine = (page) => page.evaluate(() => localStorage["boardbox.machine.pixel-tictactoe.uno"]);

/** For the hosts whose simulator is WebAssembly. @param {Opener} open */
export function sketchTests(open) {
  test("a dropped sketch runs, outlasts a reload and bad files, and leaves our game alone", async (t) => {
    const page = await open(t, `${PIXELS}&mode=two&position=15`);
    await waitForMoves(page, 2);
    const before = await keptMachine(page);
    const line = "<b>21 °C</b>";
    await drop(page, "warm.hex", Buffer.from(`\ufeff${greeter(line)}`, "utf16le"));
    await waitForStatus(page, "warm.hex is running");
    await waitForText(page, "#serial", line);
    await type(page, "again");
    await waitForText(page, "#serial div:not(.typed)", "again");
    assert.deepEqual(await page.locator("#serial div:not(.typed)").allTextContents(), [line, "again"]);
    assert(await control(page, "New game").isHidden());

    await drop(page, "half.hex", greeter("half").slice(0, 100));
    await waitForText(page, "#notice", "“half.hex” cannot be run");
    await drop(page, "mega.hex", FOR_A_MEGA);
    await waitForText(page, "#notice-action", "Run it on the Arduino Mega");
    await page.reload();
    await waitForText(page, "#serial", line);
    assert.equal(await keptMachine(page), before);
    await press(page, BACK);
    await waitForMoves(page, 2);
    assert.deepEqual(await moves(page), ["1", "5"]);
  });
}

/** @param {Opener} open @param {import("playwright-core").Browser} browser */
export function imageTests(open, browser) {
  test("on a phone, a crash says why and can be reset, and a flood is cut short", async (t) => {
    const page = await open(t, `${PIXELS}&view=inside`, PHONE);
    await waitForStatus(page, "Your move");
    await page.setInputFiles("#program-file", {
      name: "crash.hex",
      mimeType: "",
      buffer: Buffer.from(CRASHER),
    });
    await waitForStatus(page, "The chip has stopped");
    await assertAccessible(page);
    await press(page, "Reset the chip");
    await waitForText(page, "#serial", /alive.*alive/s);

    await drop(page, "flood.hex", FLOODER);
    await page.waitForFunction(() => document.querySelectorAll("#serial div").length === 600);
    const lengths = (await page.locator("#serial div").allTextContents()).map((line) => line.length);
    assert(Math.max(...lengths) <= 1000);
    await press(page, "Play");
    await press(page, BACK);
    await waitForStatus(page, "Your move");
  });

  test("our real image takes the game over, follows a moved wire, and its script replays", async (t) => {
    const page = await open(t, `${PIXELS}&view=inside&mode=two&position=15`);
    await waitForMoves(page, 2);
    await page.getByRole("switch", { name: "Run the real image" }).check();
    await waitForText(page, "#program-note", "emulated ATmega328P");
    await waitForMoves(page, 2);
    await page.selectOption("#rewire-wire", "next signal");
    await page.selectOption("#rewire-pin", "D8");
    await press(page, "Move");
    await page.click("#rewire-follow");
    await waitForText(page, "#moved", "and so is its setting");
    await waitForMoves(page, 2);
    await type(page, "9");
    await waitForMoves(page, 3);

    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save script")]);
    const script = await download.path();
    const words = readFileSync(script, "utf8").split("\n")[0].split("boardbox ")[1].split(" ");
    const replay = words.map((word) => (word === "FILE" ? script : word));
    const options = { cwd: firmwareFile(""), encoding: "utf8" };
    assert.match(execFileSync(setting("BOARDBOX_PROGRAM"), replay, options), /position 159 /);

    await page.reload();
    await page.getByRole("switch", { name: "Run the real image", checked: true }).click();
    await page.waitForSelector("#program-note:empty", { state: "attached" });
    await waitForMoves(page, 3);
    await waitForText(page, "#moved", "and so is its setting");
  });

  test("sim --image loads its file again, and says when it cannot", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "boardbox-"));
    const file = join(folder, "blink.hex");
    writeFileSync(file, greeter("one"));
    const server = await startProgram(0, { more: ["connect4-robot", "--image", file] });
    const page = await openTab(t, browser, server.url);
    t.after(() => server.stop().then(() => rmSync(folder, { recursive: true })));
    await waitForText(page, "#serial", "one");
    writeFileSync(file, greeter("two").slice(0, 100));
    await waitForStatus(page, "The file cannot be loaded again");
    writeFileSync(file, greeter("two"));
    await waitForText(page, "#serial", "two");
    await waitForStatus(page, "The file changed, and was loaded again");
  });

  test("Install writes the file that was dropped", async (t) => {
    const board = new EmulatedBoard(t, "pixel-tictactoe", "uno");
    const desk = await openDesk(t, open, PIXELS, board);
    await desk.page.waitForSelector("#install-start");
    await drop(desk.page, "mine.hex", greeter("mine"), "#install");
    await waitForText(desk.page, "#install-own:visible", "mine.hex");
    await assertOutcome(desk, "Install", /^Installed: “mine.hex” is on your board/);
    const bytes = parseHex(greeter("mine"));
    assert((await board.flash()).subarray(0, bytes.length).equals(bytes));
    await press(desk.page, BACK);
    await desk.page.waitForSelector("#install-own", { state: "hidden" });
  });
}
