// Starts the page, and shows what the address names: the landing page, a view of a machine, a tool of Learn or a guide.

/** @import { Address } from "./link.js" */
/** @import { Place } from "./navigation.js" */
/** @import { Catalog, Link } from "./protocol.js" */
import { Bench } from "./bench.js";
import { showBuild } from "./build.js";
import { FrontPanel } from "./connect/panel.js";
import { Closed, Connection, Refusal } from "./connection.js";
import { byId, confirmFirst, field, hideNotice, showNotice } from "./dom.js";
import { addDefinitions } from "./drawing/materials.js";
import { isOneFile } from "./files.js";
import { guideInAddress, showGuide } from "./guide.js";
import { addIcons } from "./icons.js";
import { takeDropsOn, takeFiles } from "./images/arriving.js";
import { choose, loadProgram, PC_BUILD } from "./images/choice.js";
import { prefer, preferences, Shelf, SketchShelf } from "./keeping.js";
import { fillLanding } from "./landing.js";
import { toolInAddress } from "./learn/address.js";
import { leaveLearn, showLearn } from "./learn/index.js";
import { hasSeatOn } from "./learn/opponent/seat.js";
import { readAddress, setsUpAGame } from "./link.js";
import { designOf } from "./machines/index.js";
import { addressAt, showNavigation, viewNamed } from "./navigation.js";
import { connectMute } from "./play/sound.js";
import { site } from "./site.js";
import "./steps.js";
import { switchTheme } from "./theme.js";

/** A newcomer opens, against a computer that finds their level. */
const WELCOME = { mode: "first", level: "auto" };

/** @type {Catalog | undefined} */
let catalog;
/** @type {Connection | undefined} */
let connection;
/** The machine that is running. It outlasts a change of view. @type {Bench | undefined} */
let bench;
/** A real board stays connected only while its view is shown. @type {FrontPanel | undefined} */
let frontPanel;
/** Why the connection was lost, if it was. */
let trouble = "";

async function show() {
  hideNotice();
  leaveLearn();
  frontPanel = void frontPanel?.close();
  for (const box of document.querySelectorAll("dialog")) box.close();
  catalog ??= /** @type {Catalog} */ (await startAfresh().ask({ type: "catalog" }));

  const [address, focused] = [readAddress(), document.activeElement];
  const place = placeAt(catalog, address);
  const tool = !place && toolInAddress();
  if (!tool) showNavigation(catalog, place);
  const guide = !place && guideInAddress();
  const page = place ? pageOf(place) : tool ? "learn" : guide ? "manual" : "landing";
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== page;
  document.title = place ? `${designOf(place.circuit).title} · boardbox` : "boardbox";
  scrollTo(0, 0);

  if (tool) return showLearn(tool, startAfresh(), catalog);
  if (guide) {
    bench?.stop();
    return showGuide(guide);
  }
  byId("manual").replaceChildren();
  if (!place) {
    if (address.machine) showNotice(`There is no machine “${address.machine}”. Pick one of these.`);
    return fillLanding(startAfresh(), catalog);
  }
  if (place.view === "connect") return void (frontPanel = new FrontPanel(startAfresh(), catalog, place));
  const isRunning = bench?.board === place.board && !bench.stopped;
  if (!isRunning) bench?.stop();
  if (isRunning) bench?.show(place.view);
  keepFocus(focused);
  if (place.view === "build") return showBuild(catalog, place, reopen);
  if (!isRunning || setsUpAGame(address)) await openMachine(catalog, place, address);
}

/** @param {Catalog} catalog @param {Address} address @returns {Place | undefined} */
function placeAt({ machines }, address) {
  const circuit = machines.find(({ name }) => name === address.machine?.toLowerCase());
  if (!circuit) return undefined;
  const board = circuit.boards.find(({ id }) => id === address.board?.toLowerCase());
  if (address.board && !board) showNotice(`This machine does not run on “${address.board}”.`);
  return { circuit, board: board ?? circuit.boards[0], view: viewNamed(address.view) };
}

/** Play and Look inside share one. @param {Place} place */
const pageOf = ({ view }) => (view === "build" || view === "connect" ? view : "machine");

/** The keyboard's focus stays where it was or, if that has gone, goes to the view's tab. @param {Element | null} focused */
function keepFocus(focused) {
  if (!(focused instanceof HTMLElement) || focused === document.body) return;
  const tab = /** @type {HTMLElement} */ (byId("views").querySelector("[aria-current]"));
  (focused.checkVisibility() ? focused : tab).focus({ preventScroll: true });
}

/** Ends whatever was running, and gives a new session. */
function startAfresh() {
  bench?.stop();
  connection?.close();
  [bench, connection, trouble] = [undefined, new Connection(offerToReconnect), ""];
  return connection;
}

/** @param {Catalog} catalog @param {Place} place @param {Address} address */
async function openMachine(catalog, place, { view, ...link }) {
  const session = startAfresh();
  const [{ hash }, focused] = [location, document.activeElement];
  const openShelf = () => new Shelf(place.circuit.name, place.board.id);
  byId("machine").hidden = true;
  const follow =
    setsUpAGame(link) && (await mayReplaceGame(openShelf(), { game: place.circuit.games[0], ...link }));
  let program = await loadProgram(session, place);
  // A link's game needs our firmware, and a visitor's opponent needs the PC build.
  if ((follow && program.isSketch) || (hasSeatOn(place.circuit) && program.source !== "pc")) {
    await choose(place, "pc");
    program = { ...PC_BUILD, watched: program.watched };
  }
  if (session !== connection || location.hash !== hash) return;

  const shelf = program.isSketch ? new SketchShelf(place.circuit.name, place.board.id) : openShelf();
  // Only the page's own tabs and cards name a view. A plain link gives the firmware's defaults.
  const setUp = follow ? link : view && !shelf.kept && !program.isSketch ? WELCOME : {};
  prefer({ boards: { ...preferences().boards, [place.circuit.name]: place.board.id } });
  const opened = new Bench(session, catalog, place, { shelf, program }, reopen);
  bench = opened;
  await opened.open(setUp);
  keepFocus(focused);
  // Once the game is kept, a reload must go on with it and not follow the link again.
  const forgetLink = () => history.replaceState(null, "", addressAt({ ...place, view: opened.view }));
  if (follow) opened.whenKept = forgetLink;
  else if (setsUpAGame(link)) forgetLink();
  opened.run();
}

/** Starts the machine again from what is kept, with the program that is now chosen. */
function reopen() {
  bench?.stop();
  return show();
}

/** @param {File[]} files @param {Address} address Names the machine that is to run them. */
function runFiles(files, address) {
  const place = catalog && placeAt(catalog, address);
  if (!catalog || !connection || !place) return;
  takeFiles(files, { connection, catalog, place }, (place) => {
    // A sketch can only be watched from inside, and under Build the file is there to be installed.
    const href = addressAt({ ...place, view: place.view === "build" ? "build" : "inside" });
    if (href !== location.href) history.pushState(null, "", href);
    return reopen();
  });
}

/** @param {Shelf} shelf @param {Link} link */
function mayReplaceGame(shelf, link) {
  const unfinished = shelf.unfinishedGame();
  const ownWires = shelf.kept?.wires;
  if (ownWires && (link.wires || link.pins) && link.wires !== ownWires)
    return confirmFirst({
      title: "You have moved wires here",
      text: "This link has other wiring. Opening it replaces your wiring and your game.",
      yes: "Open the link",
      no: "Keep my wiring",
    });
  if (!unfinished || (unfinished === link.position && shelf.kept?.game === link.game)) return true;
  return confirmFirst({
    title: "You have a game going here",
    text: "This link sets up another game. Opening it ends yours.",
    yes: "Open the link",
    no: "Keep my game",
  });
}

/** @param {string} reason */
function offerToReconnect(reason) {
  trouble = reason;
  bench?.stop("lost");
  showNotice(reason, { label: "Reconnect", run: show });
}

// Any question can be refused or cut short, and all are dealt with alike.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) showNotice(event.reason.message);
  if (event.reason instanceof Closed && trouble) offerToReconnect(trouble);
  if (event.reason instanceof Refusal || event.reason instanceof Closed) event.preventDefault();
});
addEventListener("hashchange", show);
// A browser may freeze the page for its Back button, and a session does not outlast that.
addEventListener("pagehide", () => {
  bench?.stop();
  connection?.close();
});
addEventListener("pageshow", ({ persisted }) => persisted && show());
addEventListener("storage", () => bench?.giveWayToOtherTabs());
takeDropsOn("#machine, #build, #cards .card", (files, zone) =>
  runFiles(files, readAddress(zone instanceof HTMLAnchorElement ? zone : location)),
);
field("program-file").onchange = () => {
  runFiles([...(field("program-file").files ?? [])], readAddress());
  // Or the same file could not be picked again.
  field("program-file").value = "";
};
byId("not-started").remove();
byId("one-file").hidden = !site || isOneFile;
byId("theme").onclick = switchTheme;
connectMute(byId("mute"));
addDefinitions();
addIcons();
show();
