// A tournament's table.

/** @import { Plan, Row } from "../opponent/tournament.js" */
import { element } from "../../dom.js";
import { nameOf } from "../../names.js";
import { counted } from "../opponent/scoreboard.js";
import { levelName } from "../opponent/task.js";

const COUNTS = /** @type {const} */ ({
  points: "Points",
  wins: "Won",
  draws: "Drawn",
  losses: "Lost",
  forfeits: "Forfeits",
});

/** @param {Plan} plan */
function captionOf({ game, level, games, seed }) {
  const pairing = level ? `each against ${levelName(level)}` : "all against all";
  return `${nameOf(game)}, ${pairing}, ${counted(games, "game")} a pair, seed ${seed}`;
}

/** @param {Row[]} rows @param {Plan} plan */
export function resultsTable(rows, plan) {
  const titles = ["Place", "Entry", ...(plan.level ? ["Reached"] : []), ...Object.values(COUNTS)];
  const cell = (/** @type {string | number} */ text) => element("td", {}, String(text));

  /** @param {Row} row */
  function verdict({ games, has_half }) {
    const [className, text] = has_half ? ["tag good", "Yes"] : ["tag bad", "No"];
    return element("td", {}, games < plan.games ? "" : element("span", { className }, text));
  }
  /** @param {Row} row */
  function line(row) {
    const reason = row.reason ? element("small", {}, row.reason) : "";
    const name = element("th", { scope: "row" }, element("bdi", {}, row.name), reason);
    const counts = Object.keys(COUNTS).map((key) => cell(row[/** @type {keyof COUNTS} */ (key)]));
    return element("tr", {}, cell(row.place), name, plan.level ? verdict(row) : "", ...counts);
  }
  return element(
    "table",
    {},
    element("caption", {}, captionOf(plan)),
    element("thead", {}, element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)))),
    element("tbody", {}, ...rows.map(line)),
  );
}
