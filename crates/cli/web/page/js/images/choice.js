// What a machine's chip runs: the PC build, our real image, the visitor's file or the watched one.
// The choice lasts as long as the tab, so a reload keeps it.

/** @import { Connection } from "../connection.js" */
/** @import { Place } from "../navigation.js" */
/** @import { Board } from "../protocol.js" */
/** @import { ImageFile } from "./sending.js" */
/** @import { Watched } from "./watched.js" */
import { loadAsset } from "../assets.js";
import { Refusal } from "../connection.js";
import { showNotice } from "../dom.js";
import { imagePath } from "../install/install.js";
import { keepInTab, keptInTab } from "../keeping.js";
import { Trouble } from "../serial.js";
import { cannotRun, readImage, sendImage } from "./sending.js";
import { lookAtWatched, WATCHED_FILE } from "./watched.js";

/**
 * @typedef {"pc" | "real" | "file" | "watched"} Source
 * @typedef {{ source: Source, file?: ImageFile, version?: string }} Choice With the watched file's version then.
 *
 * @typedef {object} Program What a session is ready to run.
 * @property {Source} source
 * @property {string} name Its file's. The PC build has none.
 * @property {boolean} isSketch It does not speak this machine's console.
 * @property {Uint8Array} flash
 * @property {Watched} [watched] There may be one even while something else runs.
 */

/** @type {Program} */
export const PC_BUILD = { source: "pc", name: "", isSketch: false, flash: new Uint8Array() };

/** The emulator is an AVR's. @param {Board} board */
export const runsImages = ({ hardware }) => hardware.upload.kind === "avr";

/** @param {{ source: Source }} program */
export const isVisitors = ({ source }) => source === "file" || source === "watched";

/** @param {Place} place */
const keyOf = ({ circuit, board }) => `boardbox.program.${circuit.name}.${board.hardware.chip}`;

/**
 * False if a reload will forget it.
 * @param {Place} place @param {Source} source @param {ImageFile} [file]
 */
export async function choose(place, source, file) {
  const version = (await lookAtWatched(place))?.version;
  return keepInTab(keyOf(place), { source, file, version });
}

/** What is chosen now, with the name of its file. @param {Place} place */
async function findChoice(place) {
  const watched = runsImages(place.board) ? await lookAtWatched(place) : undefined;
  /** @type {Choice} */
  const { file, version, ...choice } = keptInTab(keyOf(place)) ?? { source: "pc" };
  // The watched file takes over whenever it has changed.
  const source = watched && watched.version !== version ? "watched" : choice.source;
  const name = { pc: "", real: place.board.hardware.image, file: file?.name, watched: watched?.name }[source];
  return { source: name ? source : "pc", name: name ?? "", file, watched };
}

/** Tells without a session whether the visitor's file is chosen. @param {Place} place */
export const mayBeVisitors = async (place) => isVisitors(await findChoice(place));

/**
 * Sends the chosen image to a session. If that fails, it says why and gives the PC build.
 * @param {Connection} connection @param {Place} place @returns {Promise<Program>}
 */
export async function loadProgram(connection, place) {
  const { source, name, file: own, watched } = await findChoice(place);
  if (source === "pc") return { ...PC_BUILD, watched };
  try {
    const path = source === "real" ? imagePath(place.board) : WATCHED_FILE;
    const file = (source === "file" && own) || (await readImage(name, new Blob([await loadAsset(path)])));
    const checked = await sendImage(connection, place, file);
    const flash = Uint8Array.from(atob(checked.flash), (letter) => letter.charCodeAt(0));
    return { source, name, isSketch: checked.is_sketch, flash, watched };
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Trouble)) throw error;
    showNotice(`${cannotRun(name, error)} The PC build runs in its place.`);
    return { ...PC_BUILD, watched };
  }
}
