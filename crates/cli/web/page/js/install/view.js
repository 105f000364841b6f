// The Install card in a machine's Build view.

/** @import { Program } from "../images/choice.js" */
/** @import { Place } from "../navigation.js" */
/** @import { Board, Catalog } from "../protocol.js" */
/** @import { Asset } from "./building.js" */
/** @import { Report } from "./install.js" */
import { loadAsset } from "../assets.js";
import { goToConnect } from "../connect/panel.js";
import { Connection } from "../connection.js";
import { byId, element, enable, extendLog, field, onPress, setText, showNotice } from "../dom.js";
import { choose, isVisitors, loadProgram, mayBeVisitors } from "../images/choice.js";
import { designOf } from "../machines/index.js";
import { addressAt } from "../navigation.js";
import { askForPort, hasWebSerial, Trouble } from "../serial.js";
import { buildAsset, findAssets } from "./building.js";
import { flashCommand, stepsByHand } from "./by-hand.js";
import { assetsFor, imagePath, install, installsFromPage, knownUsbIds } from "./install.js";

/** @typedef {{ catalog: Catalog, place: Place, reopen(): void, own?: Program }} Subject `own` takes the place of our image. */

const STAGES = { writing: "Writing the firmware…", verifying: "Checking what was written…" };

/** What the address last named. The card follows it, except while it is at work. @type {Subject} */
let wanted;
let isBusy = false;

/** @param {Catalog} catalog @param {Place} place @param {() => void} reopen Shows the page afresh, with what is now chosen. */
export async function showInstall(catalog, place, reopen) {
  /** @type {Subject} */
  const subject = (wanted = { catalog, place, reopen });
  if (isBusy) return;
  const { circuit, board } = place;
  const choice = field("install-board");
  choice.replaceChildren(...circuit.boards.map(({ id, title }) => element("option", { value: id }, title)));
  choice.value = board.id;
  choice.onchange = () => {
    const chosen = circuit.boards.find(({ id }) => id === choice.value) ?? board;
    location.assign(addressAt({ ...place, board: chosen }));
  };

  const obstacle = whyNotFromPage(board);
  setText("install-obstacle", obstacle);
  byId("by-hand-summary").hidden = Boolean(obstacle);
  byId("by-hand").toggleAttribute("open", Boolean(obstacle));
  showFile(subject);
  setText("download-name", board.hardware.image);
  setText("install-start", "Install");
  show({ "install-offer": false, "install-missing": false, "build-log": false, "install-outcome": false });

  onPress(byId("install-start"), () => work(subject, () => start(subject, true)));
  onPress(byId("install-any-port"), () => work(subject, () => start(subject, false)));
  onPress(byId("download"), () => download(board).catch(showTrouble));
  byId("install-ours").onclick = async () => {
    if (isBusy) return;
    await choose(place, "pc");
    field("install-board").focus();
    reopen();
  };
  await offerChosenFile(subject);
}

/** @param {Subject} subject */
async function offerChosenFile(subject) {
  subject.own = await findOwnProgram(subject.place);
  if (subject !== wanted) return;
  if (subject.own) showFile(subject);
  await offerWhatIsThere(subject).catch(showTrouble);
}

/** The visitor's file, if that is what the simulated machine runs. @param {Place} place */
async function findOwnProgram(place) {
  if (!(await mayBeVisitors(place))) return undefined;
  const connection = new Connection(showNotice);
  const program = await loadProgram(connection, place).finally(() => connection.close());
  return isVisitors(program) ? program : undefined;
}

/** Says which file is to go on the board. @param {Subject} subject */
function showFile({ place: { circuit, board }, own }) {
  show({ "install-own": Boolean(own), "download-step": !own });
  setText("install-own-name", own?.name ?? "");
  byId("by-hand-steps").replaceChildren(byId("download-step"), ...stepsByHand(board, own?.name));
  byId("flash-command").replaceChildren(flashCommand(circuit, board, own?.name));
}

/** @param {Board} board */
function whyNotFromPage(board) {
  if (!installsFromPage(board)) return "This board needs its own uploader. It takes four steps:";
  if (hasWebSerial()) return "";
  if (!isSecureContext)
    return "A browser reaches USB only from an https address, or from a file on this computer. Until then:";
  return "This browser cannot reach a USB board. Open the page in Chrome or Edge on a computer, or do it by hand:";
}

/** @param {Record<string, boolean>} parts Whether to show each, by its id. */
function show(parts) {
  for (const [id, isShown] of Object.entries(parts)) byId(id).hidden = !isShown;
}

/** @param {Subject} subject */
async function offerWhatIsThere(subject) {
  const { board } = subject.place;
  const isFromPage = !whyNotFromPage(board);
  if (subject.own) return show({ "install-offer": isFromPage, "install-missing": false, rebuild: false });
  const assets = await findAssets(isFromPage ? assetsFor(board) : [imagePath(board)]);
  if (subject !== wanted) return;
  const missing = assets.filter(({ present }) => !present);
  const [image] = assets;
  const canBuild = missing.every(({ buildable }) => buildable);
  show({
    "install-offer": isFromPage && missing.length === 0,
    "install-missing": missing.length > 0,
    "missing-buildable": canBuild,
    "missing-elsewhere": !canBuild,
    rebuild: missing.length === 0 && image.buildable,
  });
  enable(byId("download"), image.present);
  onPress(byId("build-start"), () => work(subject, () => build(subject, missing)));
  onPress(byId("rebuild"), () => work(subject, () => build(subject, [image])));
}

/** Does one long job at a time, and shows how it ended. @param {Subject} subject @param {() => Promise<void>} job */
async function work(subject, job) {
  setBusy(true);
  show({ "install-outcome": false, "build-log": false });
  await job()
    .catch(showTrouble)
    .finally(() => setBusy(false));

  const hasMovedOn = wanted.place.board !== subject.place.board;
  if (hasMovedOn || byId("build").hidden)
    showNotice(`${byId("outcome-title").textContent}. ${byId("outcome-text").textContent}`);
  // The buttons still belong to this subject, though the address may have been visited again.
  if (!hasMovedOn) wanted = subject;
  if (hasMovedOn) await showInstall(wanted.catalog, wanted.place, wanted.reopen);
  else await offerChosenFile(subject);
}

/** @param {boolean} busy */
function setBusy(busy) {
  isBusy = busy;
  for (const id of ["install-start", "install-any-port", "build-start", "rebuild"]) enable(byId(id), !busy);
  field("install-board").disabled = busy;
  window.onbeforeunload = busy ? (event) => event.preventDefault() : null;
  if (!busy) show({ "install-progress": false });
}

/** @param {string} text @param {number} [share] Left out while nobody can tell. */
function showProgress(text, share) {
  show({ "install-progress": true });
  setText("progress-text", text);
  setText("progress-percent", share === undefined ? "" : `${Math.floor(100 * share)}%`);
  if (share === undefined) byId("progress-bar").removeAttribute("value");
  else byId("progress-bar").setAttribute("value", share.toFixed(2));
}

/** @param {"good" | "bad"} tone @param {string} title @param {string} text */
function showOutcome(tone, title, text) {
  byId("install-outcome").dataset.tone = tone;
  setText("outcome-title", title);
  setText("outcome-text", text);
  show({ "install-outcome": true, "install-connect": false, "install-any-port": false });
}

/** @param {unknown} error */
function showTrouble(error) {
  if (!(error instanceof Trouble)) throw error;
  showOutcome("bad", error.message, error.remedy);
  show({ "install-any-port": error.kind === "none-chosen" });
}

/** @param {Subject} subject @param {boolean} onlyKnownPorts */
async function start({ catalog, place, own: offered }, onlyKnownPorts) {
  const { circuit, board } = place;
  setText("install-start", "Install");
  try {
    const port = await askForPort(onlyKnownPorts ? knownUsbIds(catalog) : []);
    showProgress("Looking for the board…");
    // A watched file may have changed since the card was shown.
    const own = offered && ((await findOwnProgram(place)) ?? offered);
    /** @type {Report} */
    const report = (stage, share) => showProgress(STAGES[stage], share);
    await install(catalog, { port, board, report }, own?.flash);
    const text = `“${own?.name ?? designOf(circuit).title}” is on your board, and every byte has been checked.`;
    // After BOOT was held, the reset that a cable can give may leave the chip in its loader.
    const next =
      board.hardware.upload.kind === "esp" ? "If it does not start, press RST." : "It starts by itself.";
    showOutcome("good", "Installed", `${text} ${next}`);
    show({ "install-connect": !own?.isSketch });
    byId("install-connect").onclick = () => goToConnect({ circuit, board, view: "connect" }, port);
    setText("install-start", "Install again");
  } catch (error) {
    setText("install-start", "Try again");
    throw error;
  }
}

/** @param {Subject} subject @param {Asset[]} assets */
async function build({ place }, assets) {
  const log = byId("build-log");
  log.replaceChildren();
  show({ "build-log": true });
  showProgress("Building… The first time takes some minutes.");
  for (const { path } of assets)
    await buildAsset(path, (line) => extendLog(log, 200, () => log.append(element("div", {}, line))));
  show({ "build-log": false });
  showOutcome("good", "Built", `The firmware for the ${place.board.title} is ready.`);
}

/** @param {Board} board */
async function download(board) {
  const href = URL.createObjectURL(new Blob([await loadAsset(imagePath(board))]));
  element("a", { href, download: board.hardware.image }).click();
  URL.revokeObjectURL(href);
}
