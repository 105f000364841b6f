// The two rows of tabs: which machine or game, and what to do with it.

/** @import { ToolName } from "./learn/address.js" */
/** @import { Board, Catalog, Circuit } from "./protocol.js" */
import { byId, element } from "./dom.js";
import { preferences } from "./keeping.js";
import { learnAddress, TOOLS } from "./learn/address.js";
import { addressOf } from "./link.js";
import { designOf } from "./machines/index.js";
import { GAMES, nameOf } from "./names.js";

/** Each view, by its name in an address. The first is the default. */
export const VIEWS = { play: "Play", inside: "Look inside", build: "Build", connect: "Connect" };

/** @typedef {keyof typeof VIEWS} View */
/** @typedef {{ circuit: Circuit, board: Board, view: View }} Place */

/** @param {string | undefined} name @returns {View} */
export const viewNamed = (name = "") => (Object.hasOwn(VIEWS, name) ? /** @type {View} */ (name) : "play");

/** The board that the visitor last had this machine on. @param {Circuit} circuit */
export const lastBoardOf = ({ name, boards }) =>
  boards.find(({ id }) => id === preferences().boards?.[name]) ?? boards[0];

/** The address of a machine as it was left. @param {Place} place */
export const addressAt = ({ circuit, board, view }) =>
  addressOf({ machine: circuit.name, board: board === circuit.boards[0] ? undefined : board.id, view });

/** @param {Catalog} catalog @param {Place | undefined} place */
export function showNavigation({ machines }, place) {
  byId("machines").hidden = byId("views").hidden = !place;
  byId("guides").hidden = byId("learning").hidden = Boolean(place);
  if (!place) return;
  const machineTabs = machines.map((circuit) => {
    const current = circuit === place.circuit;
    const board = current ? place.board : lastBoardOf(circuit);
    return { label: designOf(circuit).shortTitle, href: addressAt({ ...place, circuit, board }), current };
  });
  const viewTabs = Object.entries(VIEWS).map(([view, label]) => ({
    label,
    href: addressAt({ ...place, view: viewNamed(view) }),
    current: view === place.view,
  }));
  const learn = {
    label: "Learn",
    href: learnAddress("review", { game: place.circuit.games[0] }),
    current: false,
  };
  showTabs(byId("machines"), "Machines", machineTabs);
  showTabs(byId("views"), "This machine", [...viewTabs, learn]);
  byId("peek").setAttribute("href", addressAt({ ...place, view: "inside" }));
}

/** @param {ToolName} tool @param {string} game */
export function showLearnNavigation(tool, game) {
  byId("machines").hidden = byId("views").hidden = false;
  byId("guides").hidden = byId("learning").hidden = true;
  const gameTabs = GAMES.map((other) => ({
    label: nameOf(other),
    href: learnAddress(tool, { game: other }),
    current: other === game,
  }));
  const toolTabs = Object.entries(TOOLS).map(([other, label]) => ({
    label,
    href: learnAddress(/** @type {ToolName} */ (other), { game }),
    current: other === tool,
  }));
  showTabs(byId("machines"), "Games", gameTabs);
  showTabs(byId("views"), "Learn", toolTabs);
}

/**
 * The links stay in place, and with them the keyboard's focus.
 * @param {HTMLElement} row
 * @param {string} title
 * @param {{ label: string, href: string, current: boolean }[]} tabs
 */
function showTabs(row, title, tabs) {
  row.ariaLabel = title;
  while (row.childElementCount > tabs.length) row.lastElementChild?.remove();
  tabs.forEach(({ label, href, current }, index) => {
    const link = row.children[index] ?? row.appendChild(element("a"));
    Object.assign(link, { href, textContent: label, ariaCurrent: current ? "page" : null });
    if (current) link.scrollIntoView({ block: "nearest", inline: "center" });
  });
}
