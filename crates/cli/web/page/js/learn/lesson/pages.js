// The lesson's pages. Their words are guides, made from `docs/lesson*.md`.

import { fetchGuide } from "../../guide.js";
import { learnAddress } from "../address.js";
import { coloured } from "../search/colouring.js";

/** Each page, by its name in an address. The first is the default. */
export const PAGES = {
  lesson: "Lesson",
  worksheet: "Worksheet",
  source: "Real code",
  answers: "For teachers",
};

/** @typedef {keyof typeof PAGES} Page */

/** @param {string | null | undefined} name @returns {Page} */
export const pageNamed = (name) =>
  name && Object.hasOwn(PAGES, name) ? /** @type {Page} */ (name) : "lesson";

/** @param {string} game @param {Page} page @param {number} [part] From 1. */
export const addressOfPage = (game, page, part) =>
  learnAddress("lesson", { game, page: page === "lesson" ? undefined : page, part: part?.toString() });

/** The headings, paragraphs and tables of a page. @param {string} game @param {Page} page */
export async function fetchPage(game, page) {
  const guide = await fetchGuide(page === "lesson" ? page : `lesson-${page}`);
  guide.querySelector(".actions")?.remove();
  for (const link of guide.querySelectorAll("a")) keepInLearn(game, link);
  for (const code of guide.querySelectorAll("code.language-rust"))
    code.replaceChildren(...coloured(code.textContent ?? ""));
  return [...guide.children];
}

/** @param {string} game @param {HTMLAnchorElement} link */
function keepInLearn(game, link) {
  const lessonPage = link.pathname.match(/\/guides\/lesson(?:-(\w+))?\.html$/);
  if (lessonPage) link.href = addressOfPage(game, pageNamed(lessonPage[1]));
  // A machine has no way back to the student's place in the lesson.
  if (link.hash.startsWith("#machine=")) link.target = "_blank";
  if (/^#(learn|machine)=/.test(link.hash)) link.href = new URL(link.hash, location.href).href;
}

/** What comes before the first `h2`, and then each `h2` with what is under it. @param {Element[]} blocks */
export function sectionsOf(blocks) {
  /** @type {Element[][]} */
  const sections = [[]];
  for (const block of blocks) {
    if (block.matches("h2")) sections.push([]);
    sections.at(-1)?.push(block);
  }
  return sections;
}
