// What a visitor can see and do. Nothing here waits for a length of time.

import assert from "node:assert/strict";

export const waitForText = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor();

export const waitForStatus = (page, text) => waitForText(page, ".prompt [role=status]", text);

/** The button or link on screen with exactly this name. */
export const control = (page, name) =>
  page
    .getByRole("button", { name, exact: true })
    .or(page.getByRole("link", { name, exact: true }))
    .first();

export const press = (page, name) => control(page, name).click();

export const box = (page, name) => page.getByRole("combobox", { name: new RegExp(`^${name}`) });

/** A cell, square or column of the large board, once it takes a move. */
export const target = (page, name) => page.locator(`.board [aria-label^="${name}:"][aria-disabled=false]`);

export const play = (page, name) => target(page, name).click();

/** Waits until the machine has made at least this many moves and wants input. */
export const waitForMoves = (page, count) =>
  page.waitForFunction(
    (count) =>
      document.querySelectorAll("#moves li").length >= count &&
      document.querySelector("#machine[data-activity=waiting]:not([hidden])"),
    count,
  );

export const moves = (page) =>
  page.$$eval("#moves li", (items) => items.map((item) => item.textContent.trim()));

export async function type(page, line) {
  await page.fill("#serial-input", line);
  await page.press("#serial-input", "Enter");
}

export const isCutOff = (page, selector) =>
  page.$$eval(selector, (nodes) => nodes.some((node) => node.scrollWidth > node.clientWidth));

/** The rows that the parts show. */
export const cells = (page) =>
  page.$$eval("#cells tbody tr", (rows) => rows.map((row) => row.textContent.slice(1).replaceAll("·", ".")));

/** Runs in the page: whether the parts show the same colours in the same places as the large board. */
function partsMatch() {
  const rows = [...document.querySelectorAll("#cells tbody tr")];
  const parts = rows.map((row) => [...row.querySelectorAll("td")].map((cell) => cell.ariaLabel));
  const labels = [...document.querySelectorAll(".board button")].map((button) => button.ariaLabel);
  const column = (_, index) =>
    parts
      .map((row) => row[index])
      .reverse()
      .join(", ")
      .replace(/(, empty)+$/, "");
  const shown = labels[0].startsWith("Column") ? parts[0].map(column) : parts.flat();
  return shown.join("/") === labels.map((label) => label.split(": ")[1]).join("/");
}

/** Marks blink, so this waits for a moment when they are all lit. */
export const waitForPartsToMatch = (page) => page.waitForFunction(partsMatch);

export const assertPartsDiffer = async (page) => assert.equal(await page.evaluate(partsMatch), false);

/** The middle of a control in the drawing, or another place on it. */
export async function placeOf(page, label, across = 0.5, down = 0.5) {
  const ring = page.locator(`#scene [aria-label^="${label}"] .ring`);
  const { x, y, width, height } = await ring.evaluate((ring) => ring.getBoundingClientRect().toJSON());
  return { x: x + across * width, y: y + down * height };
}

/** Straight to the place, as a hand goes: Playwright's own click first waits for several frames. */
export async function clickOn(page, ...place) {
  const { x, y } = await placeOf(page, ...place);
  await page.mouse.click(x, y);
}
