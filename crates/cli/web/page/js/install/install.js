// One install, from a chosen port to a verified image.

/** @import { Board, Catalog } from "../protocol.js" */
import { loadAsset } from "../assets.js";
import { hasUsbId } from "../serial.js";
import { installOnAvr } from "./avr.js";
import { ESPTOOL, installOnEsp } from "./esp.js";
import { parseHex } from "./hex.js";
import { damaged, tooLarge, wrongBoard } from "./troubles.js";

/**
 * @typedef {(stage: "writing" | "verifying", share: number) => void} Report `share` is of the whole install.
 * @typedef {{ port: SerialPort, board: Board, image: Uint8Array, report: Report }} Job
 */

/** The first byte of every image for an ESP32. */
const ESP_MAGIC = 0xe9;

/** The other boards' uploaders need more than a serial port. @param {Board} board */
export const installsFromPage = ({ hardware }) => ["avr", "esp"].includes(hardware.upload.kind);

/** @param {Board} board */
export const imagePath = ({ hardware }) => `firmware/${hardware.image}`;

/** The files that an install from the page needs. @param {Board} board */
export const assetsFor = (board) => [
  imagePath(board),
  ...(board.hardware.upload.kind === "esp" ? [ESPTOOL] : []),
];

/** @param {Catalog} catalog */
const boardsOf = (catalog) => catalog.machines.flatMap(({ boards }) => boards);

/** Wrong boards are among them, so that they can be told what is wrong. @param {Catalog} catalog */
export const knownUsbIds = (catalog) => [
  ...boardsOf(catalog).flatMap(({ hardware }) => [...hardware.usb_ids, ...hardware.bridge_ids]),
  ...catalog.lookalikes.map(([id]) => id),
];

/**
 * Leaves the port closed, whatever happens.
 * @param {Catalog} catalog @param {Omit<Job, "image">} order @param {Uint8Array} [ownImage] In place of ours.
 */
export async function install(catalog, order, ownImage) {
  const { port, board } = order;
  checkUsbId(catalog, port, board);
  const job = { ...order, image: ownImage ?? (await loadImage(board)) };
  const { room, upload } = board.hardware;
  if (job.image.length > room)
    throw tooLarge(job.image.length, room, "More would overwrite what the board must keep.");
  await (upload.kind === "avr" ? installOnAvr(job, upload, boardsOf(catalog)) : installOnEsp(job));
}

/** A clone's ids tell nothing, but then its bootloader does. @param {Catalog} catalog @param {SerialPort} port @param {Board} wanted */
function checkUsbId(catalog, port, wanted) {
  const lookalike = catalog.lookalikes.find(([id]) => hasUsbId(port, [id]));
  if (lookalike) throw wrongBoard(`an ${lookalike[1]}`, wanted);
  const owner = boardsOf(catalog).find(({ hardware }) => hasUsbId(port, hardware.usb_ids));
  if (owner && owner.hardware.chip !== wanted.hardware.chip)
    throw wrongBoard(`${/^[AEIOU]/.test(owner.title) ? "an" : "a"} ${owner.title}`, wanted);
}

/** @param {Board} board */
async function loadImage(board) {
  const { image: name, upload } = board.hardware;
  const file = await loadAsset(imagePath(board));
  const image = upload.kind === "avr" ? parseHex(new TextDecoder().decode(file)) : file;
  if (!image || (upload.kind === "esp" && image[0] !== ESP_MAGIC)) throw damaged(name);
  return image;
}
