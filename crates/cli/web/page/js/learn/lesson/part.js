// One part of the lesson: its words, its search, and its questions from the worksheet.

/** @import { Visit } from "../index.js" */
import { element } from "../../dom.js";
import { nameOf } from "../../names.js";
import { learnAddress } from "../address.js";
import { SearchView } from "../search/view.js";
import { searchIn, withTrees } from "./figures.js";
import { addressOfPage, fetchPage, sectionsOf } from "./pages.js";

/** @param {Visit} visit */
export async function showPart({ node, game, fields, connection, signal }) {
  const pages = await Promise.all([fetchPage(game, "lesson"), fetchPage(game, "worksheet")]);
  const [lesson, worksheet] = pages.map(sectionsOf);
  const [opening, ...parts] = lesson;
  if (parts.length === 0) return node.append(...opening);
  const wanted = Number(fields.get("part"));
  const number = parts[wanted - 1] ? wanted : 1;

  const link = (/** @type {number} */ part, /** @type {string} */ label, className = "") =>
    element("a", { href: addressOfPage(game, "lesson", part), className }, label);
  const titles = parts.map(([heading]) => heading.textContent ?? "");
  const tabs = titles.map((title, index) => link(index + 1, title));
  tabs[number - 1].ariaCurrent = "step";
  const onwards = [
    ...(number > 1 ? [link(number - 1, `Back to ${titles[number - 2]}`, "button")] : []),
    ...(number < parts.length ? [link(number + 1, `On to ${titles[number]}`, "button primary")] : []),
  ];

  const blocks = parts[number - 1];
  const search = blocks.map(searchIn).find(Boolean);
  const view = search && new SearchView(search.question.game, connection, signal);
  if (search) await view?.start(search.question, search.step);
  const questions = await withTrees(worksheet[number]?.slice(1) ?? [], connection, "blank");
  const [title, ...introduction] = opening;
  const words = [...(number === 1 ? introduction : []), ...blocks.filter((block) => !searchIn(block))];
  if (number === 1 && game !== "tictactoe") words.unshift(noteOnOtherGame(game));

  node.prepend(title);
  node.append(
    element("nav", { className: "lesson-parts", ariaLabel: "Parts of the lesson" }, ...tabs),
    element("div", { className: "guide lesson-words" }, ...words),
    view?.node ?? "",
    element(
      "div",
      { className: "guide lesson-questions" },
      element("h3", {}, "On your worksheet"),
      ...questions,
    ),
    element("p", { className: "row lesson-onwards" }, ...onwards),
  );
  tabs[number - 1].scrollIntoView({ block: "nearest", inline: "center" });
  view?.followCurrentPosition();
}

/** There is one lesson, whichever game's tab is chosen. @param {string} game */
function noteOnOtherGame(game) {
  const search = element(
    "a",
    { href: learnAddress("search", { game }) },
    `the same search in ${nameOf(game)}`,
  );
  return element("p", {}, "This lesson begins with tic-tac-toe. Afterwards, try ", search, ".");
}
