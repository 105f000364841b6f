// Class: a teacher sets a task, and marks the files that come back.

/** @import { Tool, Visit } from "../index.js" */
import { element } from "../../dom.js";
import { nameOf } from "../../names.js";
import { explain, missingLibraries } from "../opponent/libraries.js";
import { assignCard } from "./assign.js";
import { Marking } from "./marking.js";

/** @type {Tool} */
export const open = (visit) => showClass(visit).catch(explain);

/** @param {Visit} visit */
async function showClass({ node, game, connection, signal }) {
  const missing = await missingLibraries(() => location.reload());
  if (signal.aborted) return;
  const marking = new Marking(connection, game, { hasPython: !missing, signal });
  const heading = element(
    "div",
    { className: "class-heading" },
    element("h1", {}, `${nameOf(game)} for a class`),
    element("p", {}, "No accounts, and nothing leaves this computer. ", guideLink()),
  );
  const assign = assignCard(game, (level, seed) => marking.follow(level, seed));
  node.append(heading, missing ?? "", assign, marking.node);
}

const guideLink = () => element("a", { href: "guides/classroom.html" }, "The teacher’s guide");
