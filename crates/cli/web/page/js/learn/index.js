// Opens one of Learn's tools.

/** @import { Connection } from "../connection.js" */
/** @import { Catalog } from "../protocol.js" */
/** @import { ToolName } from "./address.js" */
import { byId, element, showNotice } from "../dom.js";
import { GAMES, nameOf } from "../names.js";
import { showLearnNavigation } from "../navigation.js";
import { TOOLS } from "./address.js";
import { open as openClass } from "./class/index.js";
import { open as openLesson } from "./lesson/index.js";
import { open as openOpponent } from "./opponent/index.js";
import { open as openReview } from "./review/index.js";
import { open as openSearch } from "./search/index.js";

/**
 * @typedef {object} Visit What a tool gets. Each change of the address opens it afresh.
 * @property {HTMLElement} node Empty, and the tool's own. Its class is the tool's name with `learn-` before it.
 * @property {string} game
 * @property {URLSearchParams} fields Those of the address.
 * @property {Connection} connection A new session, which is closed when the visit ends.
 * @property {Catalog} catalog
 * @property {AbortSignal} signal Tells of that end.
 *
 * @typedef {(visit: Visit) => void | Promise<void>} Tool
 */

/** @type {Record<ToolName, Tool>} */
const OPENERS = {
  review: openReview,
  search: openSearch,
  opponent: openOpponent,
  class: openClass,
  lesson: openLesson,
};

let visit = new AbortController();

export function leaveLearn() {
  visit.abort();
  byId("learn").replaceChildren();
}

/**
 * @param {{ tool: ToolName, fields: URLSearchParams }} wanted
 * @param {Connection} connection
 * @param {Catalog} catalog
 */
export function showLearn({ tool, fields }, connection, catalog) {
  const named = fields.get("game")?.toLowerCase();
  const game = GAMES.find((game) => game === named) ?? GAMES[0];
  if (named && named !== game) showNotice(`There is no game “${named.slice(0, 40)}”. Pick one above.`);
  showLearnNavigation(tool, game);
  document.title = `${TOOLS[tool]} · ${nameOf(game)} · boardbox`;
  const node = element("div", { className: `learn-${tool}` });
  byId("learn").replaceChildren(node);
  visit = new AbortController();
  return OPENERS[tool]({ node, game, fields, connection, catalog, signal: visit.signal });
}
