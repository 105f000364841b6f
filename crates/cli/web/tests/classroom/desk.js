// What a pupil or a teacher does in Code and Class.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { box, press } from "../screen.js";

export const starter = (file) =>
  readFileSync(new URL(`../../page/opponents/starters/${file}`, import.meta.url), "utf8");

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "boardbox-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const packed = (text) => deflateSync(text).toString("base64url");

export const codeLink = (language, source, game = "tictactoe") =>
  `learn=opponent&game=${game}&language=${language}&code=${packed(source)}`;

export const goTo = (page, link) => page.evaluate((link) => void (location.hash = link), link);

export const waitForCode = (page, text) =>
  page.locator(".cm-line").filter({ hasText: text }).first().waitFor();

/** Drops a file on the page. Its contents are text or bytes. */
export async function drop(page, name, contents) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...Buffer.from(contents)]],
  );
}

/** Presses the button, and gives the words beside Run once the games are over. */
export async function run(page, button = "Run") {
  await press(page, button);
  await page.waitForSelector(".run [data-tone=over], .run [data-tone=trouble]");
  return page.textContent(".run [role=status]");
}

/** Puts this in the editor in place of whatever is there. */
export async function openFile(page, name, source) {
  await box(page, "Language").waitFor();
  await drop(page, name, source);
  const isThere = (source) =>
    document.querySelector("#confirm[open]") ||
    Object.values(localStorage).some((record) => JSON.parse(record).code === source);
  await page.waitForFunction(isThere, source);
  if (await page.isVisible("#confirm")) await press(page, "Replace my code");
  await waitForCode(page, source.split("\n")[0]);
}

export const runFile = (page, name, source) => openFile(page, name, source).then(() => run(page));

export async function printed(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.locator(".printed div").allTextContents();
}

export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
