// A visitor's file arrives: dropped on a machine, or picked with the button.

/** @import { Connection } from "../connection.js" */
/** @import { Place } from "../navigation.js" */
/** @import { Catalog } from "../protocol.js" */
/** @import { ImageFile } from "./sending.js" */
import { Refusal } from "../connection.js";
import { showNotice } from "../dom.js";
import { forgetSeat } from "../learn/opponent/seat.js";
import { choose, runsImages } from "./choice.js";
import { cannotRun, readImage, sendImage } from "./sending.js";

/** @typedef {{ connection: Connection, catalog: Catalog, place: Place }} Target */

/** What people bring in place of the compiled file. */
const SOURCE_CODE = /\.(ino|pde|c|cpp|h|rs)$/i;

/**
 * Has the machine run the first image among these files, or says why it cannot and changes nothing.
 * @param {File[]} files
 * @param {Target} target
 * @param {(place: Place) => Promise<void>} reopen Starts the machine there with what has been chosen.
 */
export async function takeFiles(files, { connection, catalog, place }, reopen) {
  // The Arduino IDE exports several, and the one with the bootloader is the worst to install.
  const isPlain = (/** @type {File} */ { name }) => /(?<!with_bootloader.*)\.(hex|elf)$/i.test(name);
  const picked = files.find(isPlain) ?? files[0];
  if (!picked) return;

  /** @param {Place} place @param {ImageFile} file */
  async function run(place, file) {
    forgetSeat();
    const lasts = await choose(place, "file", file);
    await reopen(place);
    if (!lasts) showNotice(`This browser cannot keep “${file.name}”, so a reload will forget it.`);
  }

  /** @type {ImageFile | undefined} */
  let file;
  try {
    if (SOURCE_CODE.test(picked.name))
      throw new Refusal(
        "it is source code. In the Arduino IDE, choose Sketch, Export Compiled Binary, and bring the .hex",
      );
    if (picked.size > catalog.largest_file)
      throw new Refusal(`it is larger than ${catalog.largest_file >> 20} MiB, which no image is`);
    file = await readImage(picked.name, picked);
    await sendImage(connection, place, file);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const sound = file;
    const other = sound && (await placeThatRuns(connection, place, sound));
    const offer = other && { label: `Run it on the ${other.board.title}`, run: () => run(other, sound) };
    return showNotice(cannotRun(picked.name, error), offer);
  }
  await run(place, file);
}

/** The same machine on another chip that takes the file. @param {Connection} connection @param {Place} place @param {ImageFile} file */
async function placeThatRuns(connection, place, file) {
  for (const board of place.circuit.boards.filter(runsImages)) {
    if (board.hardware.chip === place.board.hardware.chip) continue;
    const other = { ...place, board };
    if (await sendImage(connection, other, file).catch(() => false)) return other;
  }
  return undefined;
}

/**
 * Lets files be dropped on these parts of the page, and marks the one that they are over.
 * @param {string} selector
 * @param {(files: File[], zone: HTMLElement) => void} onDrop
 */
export function takeDropsOn(selector, onDrop) {
  /** @type {HTMLElement | undefined} */
  let marked;
  /** @param {DragEvent} event */
  function follow(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    const zones = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    if (zones.length === 0) return;
    // Even beside a machine, or the browser would leave the page to show the file.
    event.preventDefault();
    const under = zones.length === 1 ? zones[0] : zones.find((it) => event.composedPath().includes(it));
    const zone = under instanceof HTMLElement ? under : undefined;
    marked?.classList.remove("drop-here");
    marked = event.type === "dragover" ? zone : undefined;
    marked?.classList.add("drop-here");
    if (event.type !== "drop") return;
    if (zone) onDrop([...event.dataTransfer.files], zone);
    else showNotice("To run a .hex, drop it on one of the machines.");
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, follow);
}
