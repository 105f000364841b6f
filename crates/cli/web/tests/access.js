// Small screens, fingers, and axe-core's checks.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { LAPTOP, PHONE, PHONE_ON_ITS_SIDE, TABLET } from "./harness.js";
import {
  control,
  isCutOff,
  moves,
  placeOf,
  press,
  waitForMoves,
  waitForPartsToMatch,
  waitForStatus,
  waitForText,
} from "./screen.js";

export async function assertAccessible(page, part = "html") {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (part) => window.axe.run(part, { resultTypes: ["violations"], preload: false }),
    part,
  );
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  assert.deepEqual(found, []);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

async function assertInView(page, locator) {
  const [{ x, y, width, height }, screen] = [await locator.boundingBox(), page.viewportSize()];
  assert(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, String(locator));
}

/** A finger on the screen. `act` is called once it has landed, and then it slides up and lifts. */
async function slideUp(page, { x, y }, act) {
  const browser = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x, y }]);
  await act?.();
  for (const up of [30, 60, 90]) await touch("touchMove", [{ x, y: y - up }]);
  await touch("touchEnd", []);
}

/** Scrolls a place in the drawing to the middle of a phone, and returns where it then is. */
async function bringIntoView(page, place) {
  const { y } = await placeOf(page, ...place);
  await page.evaluate(async (y) => {
    const ended = new Promise((done) => addEventListener("scrollend", done));
    scrollBy(0, y - 300);
    await ended;
  }, y);
  return placeOf(page, ...place);
}

export function accessTests(open) {
  for (const [name, screen, colorScheme, machine] of [
    ["a laptop", LAPTOP, "light", "connect4-robot"],
    ["a phone", PHONE, "dark", "connect4-robot"],
    ["a phone on its side", PHONE_ON_ITS_SIDE, "light", "touch-tictactoe"],
  ]) {
    test(`on ${name} the game is in view, and axe-core finds nothing`, async (t) => {
      const page = await open(t, `machine=${machine}&position=45&game=connect4`, { ...screen, colorScheme });
      await waitForMoves(page, 2);
      for (const part of [page.locator(".board"), page.locator(".prompt"), control(page, "New game")])
        await assertInView(page, part);
      assert((await page.locator(".board button").first().boundingBox()).width >= 44);
      await assertAccessible(page);
      await press(page, "Share");
      await assertInView(page, control(page, "Copy link"));
      await assertAccessible(page);
      await press(page, "Close");

      await press(page, "Look inside");
      if (screen === LAPTOP) await assertInView(page, control(page, "New game"));
      await assertAccessible(page);
      await press(page, "Build");
      await waitForText(page, "#guide h2", "Wiring");
      await assertAccessible(page);
      await press(page, "boardbox: all machines");
      await page.waitForSelector("#cards .wire");
      await assertAccessible(page);
    });
  }

  test("every machine's tabs, board and controls fit each screen, and its drawing passes axe-core", async (t) => {
    const page = await open(t, "machine=connect4-robot&view=play", PHONE);
    for (const tab of ["Othello", "Touch", "Keypad", "Pixels"]) {
      await press(page, tab);
      await waitForText(page, "#machine h1", tab.slice(0, 5));
      await waitForStatus(page, "Your move");
      for (const { viewport } of [PHONE_ON_ITS_SIDE, TABLET, LAPTOP, PHONE]) {
        await page.setViewportSize(viewport);
        for (const part of [page.locator(".board"), page.locator(".prompt"), control(page, "New game")])
          await assertInView(page, part);
        assert.equal(await isCutOff(page, ".masthead nav"), false);
      }
      await press(page, "Look inside");
      await assertAccessible(page);
      await press(page, "Play");
    }
  });

  for (const [machine, swiped, tapped] of [
    ["keypad-tictactoe", ["Key *"], ["Key 9"]],
    ["touch-tictactoe", ["Touch screen", 0.2, 0.5], ["Touch screen", 0.8, 0.72]],
  ]) {
    test(`on ${machine} a swipe scrolls and presses nothing, and a tap presses`, async (t) => {
      const page = await open(t, `machine=${machine}&view=inside&position=15&mode=two`, PHONE);
      await waitForMoves(page, 2);
      const start = await bringIntoView(page, swiped);
      // The page's timers stand still, or a slow host would turn the swipe into a resting finger.
      const scrolled = await page.evaluate(() => {
        window.setTimeout = () => 0;
        window.scrollEnds = new Promise((done) => addEventListener("scrollend", done));
        return scrollY;
      });
      await slideUp(page, start);
      await page.evaluate(() => window.scrollEnds);
      assert((await page.evaluate(() => scrollY)) > scrolled);

      const { x, y } = await bringIntoView(page, tapped);
      await page.touchscreen.tap(x, y);
      await waitForMoves(page, 3);
      assert.deepEqual(await moves(page), ["1", "5", "9"]);
      await waitForPartsToMatch(page);
    });
  }

  test("a finger that rests holds a button down, and then scrolls nothing", async (t) => {
    const page = await open(t, "machine=pixel-tictactoe&view=inside", PHONE);
    await waitForMoves(page, 0);
    const button = await bringIntoView(page, ["next button"]);
    const scrolled = await page.evaluate(() => scrollY);
    await slideUp(page, button, () => waitForStatus(page, "menu is open"));
    await waitForStatus(page, "Your move");
    assert.equal(await page.evaluate(() => scrollY), scrolled);
  });
}
