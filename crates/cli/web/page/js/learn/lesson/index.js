// Lesson: from playing to alpha-beta, with a worksheet, its answers and a walk through a machine's code.

/** @import { Visit } from "../index.js" */
/** @import { Page } from "./pages.js" */
import { element } from "../../dom.js";
import { withTrees } from "./figures.js";
import { addressOfPage, fetchPage, pageNamed, PAGES } from "./pages.js";
import { showPart } from "./part.js";

/** @param {Visit} visit */
export async function open(visit) {
  const { node, game, fields } = visit;
  const page = pageNamed(fields.get("page"));
  const tabs = Object.entries(PAGES).map(([name, label]) => {
    const href = addressOfPage(game, pageNamed(name));
    return element("a", { href, ariaCurrent: name === page ? "page" : null }, label);
  });
  node.append(element("nav", { className: "lesson-pages", ariaLabel: "The lesson's pages" }, ...tabs));
  await (page === "lesson" ? showPart(visit) : showSheet(visit, page));

  // The link that led here has gone, and the keyboard would have to start again from the top.
  const heading = node.querySelector(page === "lesson" ? "h2" : "h1");
  if (heading && document.activeElement === document.body) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

/** A page that is read, or printed, in one piece. @param {Visit} visit @param {Page} page */
async function showSheet({ node, game, connection }, page) {
  const kind = page === "worksheet" ? "blank" : "filled";
  const blocks = await withTrees(await fetchPage(game, page), connection, kind);
  const button = element("button", { className: "lesson-print", onclick: () => print() }, "Print");
  node.append(element("article", { className: `guide lesson-${page}` }, button, ...blocks));
}
