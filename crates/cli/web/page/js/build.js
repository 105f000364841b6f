// Build: the machine's guide, and how to put its firmware on a board.

/** @import { Place } from "./navigation.js" */
/** @import { Catalog, Circuit } from "./protocol.js" */
import { byId, element } from "./dom.js";
import { fetchGuide } from "./guide.js";
import { showInstall } from "./install/view.js";
import { designOf } from "./machines/index.js";

/** The machine whose guide was last asked for. @type {Circuit | undefined} */
let wanted;

/** On a narrow screen the card is under the whole guide. */
const shortcut = element(
  "button",
  { id: "to-install", onclick: () => byId("install-board").focus() },
  "Already wired? Go to Install",
);

/** @param {Catalog} catalog @param {Place} place @param {() => void} reopen */
export async function showBuild(catalog, place, reopen) {
  showInstall(catalog, place, reopen);

  const { circuit } = place;
  wanted = circuit;
  const head = [element("h1", {}, `Build it: ${designOf(circuit).title}`), shortcut];
  byId("guide").replaceChildren(...head);
  const guide = await fetchGuide(`machines/${circuit.name}`);
  for (const node of guide.querySelectorAll("h1, .actions")) node.remove();
  if (wanted === circuit) byId("guide").replaceChildren(...head, ...guide.children);
  // The guide has just pushed the card away there.
  document.activeElement?.closest("#install")?.scrollIntoView({ block: "nearest" });
}
