// The one file, alone in a folder and opened as a double click does, with no network.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openTab, setting } from "./harness.js";
import { sketchTests } from "./images.js";
import { espInstallTests } from "./install-esp.js";
import { moves, play, press, waitForMoves, waitForText } from "./screen.js";

export function oneFileTests(browser) {
  const site = setting("BOARDBOX_SITE");
  const folder = mkdtempSync(join(tmpdir(), "Classe 7 é #"));
  const file = join(folder, "boardbox (1).html");
  copyFileSync(join(site, "boardbox.html"), file);
  after(() => rmSync(folder, { recursive: true }));
  const url = pathToFileURL(file).href;

  /** A request for anything but the file itself, or for what it holds, fails the test. */
  function open(t, link, options) {
    const requests = [];
    const before = (context) => {
      context.on("request", (request) => requests.push(request.url()));
      return options?.before?.(context);
    };
    const opened = openTab(t, browser, `${url}#${link}`, { before, offline: true });
    const isOutside = (address) => !/^(blob|data):/.test(address) && address.split("#")[0] !== url;
    t.after(() => assert.deepEqual(requests.filter(isOutside), []));
    return opened;
  }

  espInstallTests(open, "own USB");
  sketchTests(open);

  test("a link sets a game up, the solver works, and the game is kept", async (t) => {
    const page = await open(t, "machine=keypad-tictactoe&mode=first&position=51");
    await waitForMoves(page, 2);
    await play(page, "Cell 2");
    await waitForMoves(page, 4);
    assert.deepEqual(await moves(page), ["5", "1", "2", "8"]);
    await press(page, "Share");
    assert((await page.getByLabel("Link").inputValue()).startsWith(`${url}#machine=keypad-tictactoe&`));

    const context = page.context();
    await page.close();
    const later = await context.newPage();
    await later.goto(`${url}#machine=keypad-tictactoe&view=inside`);
    await waitForMoves(later, 4);
    await later.check("#solver");
    await waitForText(later, "#legal", /draw/i);
  });

  test("every guide opens with its pictures, and its links stay inside", async (t) => {
    const page = await open(t, "");
    await press(page, "Guides");
    await waitForText(page, "#manual h1", "Guides");
    const guides = await page.$$eval("#manual a[href^='#guide=']", (links) => links.map((link) => link.hash));
    const pages = readdirSync(join(site, "guides"), { recursive: true }).filter((it) => it.endsWith(".html"));
    assert.equal(guides.length + 1, pages.length);

    let pictures = 0;
    for (const hash of guides) {
      const found = await page.evaluate(visitGuide, hash);
      assert.deepEqual(found.outside, [], hash);
      assert(found.title, hash);
      pictures += found.pictures;
    }
    assert(pictures >= 10);
    await page.goto(`${url}#guide=licences`);
    for (const name of ["Noto Sans", "serde_json", "esp-hal", "esptool-js"])
      await waitForText(page, "#manual", name);
  });

  test("Build shows the guide, leads to a heading, and gives the image", async (t) => {
    const page = await open(t, "machine=connect4-robot&view=build");
    await page
      .locator("#guide img:visible")
      .first()
      .evaluate((picture) => picture.decode());
    const name = "connect4-robot-uno.hex";
    await page.click("#by-hand-summary");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download the firmware"),
    ]);
    assert.equal(download.suggestedFilename(), name);
    assert(readFileSync(await download.path()).equals(readFileSync(join(site, "firmware", name))));

    await page.goto(`${url}#machine=pixel-tictactoe&view=build`);
    await press(page, "Power and resistors");
    assert.equal(await page.textContent("#guide :focus"), "Power and resistors");

    await page.goto(`${url}#guide=flashing`);
    await press(page, "How it is tested");
    await page.waitForFunction(() => {
      const top = document.getElementById("at=how-it-is-tested")?.getBoundingClientRect().top;
      return scrollY > 0 && top < innerHeight;
    });
  });
}

/** Runs in the page. A picture that does not decode is an error. */
async function visitGuide(hash) {
  const manual = document.getElementById("manual");
  await new Promise((shown) => {
    new MutationObserver(shown).observe(manual, { childList: true });
    location.hash = hash;
  });
  const pictures = [...manual.querySelectorAll("img")];
  await Promise.all(pictures.map(({ src }) => Object.assign(new Image(), { src }).decode()));
  const links = [...document.querySelectorAll("a[href]:not(#one-file a)")];
  return {
    title: manual.querySelector("h1")?.textContent,
    pictures: pictures.length,
    outside: links.filter((it) => it.protocol === "file:" && it.pathname !== location.pathname).map(String),
  };
}
