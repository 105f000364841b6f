// Every browser test. They share one browser, since starting it takes a while.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { accessTests } from "./access.js";
import { classroomTests } from "./classroom.js";
import { connectTests } from "./connect.js";
import { faultTests } from "./faults.js";
import { firstRunTests } from "./first-run.js";
import { drawingGameTests, playTests } from "./games.js";
import { launchBrowser, openTab, setting, startProgram, startStaticHost } from "./harness.js";
import { imageTests, sketchTests } from "./images.js";
import { insideTests, LONG_SOLVE, sharedTests } from "./inside.js";
import { avrInstallTests } from "./install-avr.js";
import { espInstallTests, espLoaderTests, espTroubleTests } from "./install-esp.js";
import { byHandTests, imageFileTests } from "./install-files.js";
import { keepingTests } from "./keeping.js";
import { linkTests } from "./links.js";
import { oneFileTests } from "./one-file.js";
import { reviewTests } from "./review.js";
import { rewiringTests } from "./rewiring.js";
import { robotExtrasTests } from "./robot-extras.js";
import { moves, play, press, waitForMoves, waitForStatus, waitForText } from "./screen.js";
import { searchTests } from "./search.js";
import { seeingTests } from "./seeing.js";
import { serialTests } from "./serial.js";
import { stepTests } from "./steps.js";

const browser = await launchBrowser();
const [program, staticHost] = [await startProgram(), await startStaticHost()];
const opener = (host) => (t, link, options) => openTab(t, browser, `${host.url}#${link}`, options);

describe("the page", () => {
  after(() => Promise.all([browser.close(), program.stop(), staticHost.stop()]));

  espLoaderTests();

  describe("from boardbox sim", () => {
    const groups = [
      playTests,
      drawingGameTests,
      sharedTests,
      insideTests,
      seeingTests,
      faultTests,
      keepingTests,
      linkTests,
      rewiringTests,
      robotExtrasTests,
      accessTests,
      serialTests,
      connectTests,
      firstRunTests,
      stepTests,
      avrInstallTests,
      espTroubleTests,
      byHandTests,
    ];
    for (const addTests of groups) addTests(opener(program));
    imageFileTests(browser);
    imageTests(opener(program), browser);

    test("a closed tab leaves no thread, even in a solve", { skip: !existsSync("/proc/self") }, async (t) => {
      const page = await opener(program)(t, LONG_SOLVE);
      const threads = () => readdirSync(`/proc/${program.pid}/task`).length;
      await page.check("#solver");
      await waitForText(page, "#solver-progress", "to go");
      assert(threads() >= 3);
      await page.close();
      for (let tries = 0; threads() > 1 && tries < 300; tries++)
        await new Promise((done) => setTimeout(done, 100));
      assert.equal(threads(), 1);
    });

    test("a restarted server gives a notice, and the game goes on", async (t) => {
      let server = await startProgram();
      t.after(() => server.stop());
      const page = await opener(server)(t, "machine=keypad-tictactoe&mode=first");
      await waitForMoves(page, 0);
      await play(page, "Cell 1");
      await waitForMoves(page, 2);
      const before = await moves(page);
      await server.stop();
      await waitForText(page, "#notice", "The connection to boardbox was lost");
      server = await startProgram(new URL(server.url).port);
      await page.click("#notice-action");
      await waitForStatus(page, "Your move");
      assert.deepEqual(await moves(page), before);
    });
  });

  describe("Learn", () => {
    const hosts = { browser, program: opener(program), site: opener(staticHost) };
    for (const addTests of [reviewTests, searchTests, classroomTests]) addTests(hosts);
  });

  describe("as one file", () => oneFileTests(browser));

  describe("as a static site", () => {
    playTests(opener(staticHost));
    sharedTests(opener(staticHost));
    sketchTests(opener(staticHost));
    espInstallTests(opener(staticHost), "bridge");

    test("a machine leads to the guides and the images", async (t) => {
      const page = await opener(staticHost)(t, "machine=keypad-tictactoe");
      await press(page, "Build");
      await press(page, "More on flashing, and what to do if it fails");
      await press(page, "Guides");
      await waitForText(page, "h1", "Guides");
      const links = await page.$$eval("main a", (links) => links.map((link) => link.href));
      assert(links.some((link) => link.endsWith("/workbench.html")));
      for (const link of links) {
        const body = await (await page.request.get(link, { failOnStatusCode: true })).body();
        const [, image] = link.split("/firmware/");
        if (image) assert(body.equals(readFileSync(`${setting("BOARDBOX_SITE")}/../firmware/${image}`)));
      }
    });
  });
});
