import { draw, svg } from "./drawing/svg.js";

/** Strokes in a box of 16 by 16. @type {Record<string, string>} */
const ICONS = {
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M10 3v10M12 4.5v7",
  pause: "M5.5 3v10M10.5 3v10",
  reset: "M13.5 8a5.5 5.5 0 1 1-1.9-4.2L13.5 5.5M13.5 2v3.5H10",
  power: "M8 1.5V8M4.5 4a5.5 5.5 0 1 0 7 0",
  sound: "M2 6v4h2.5L8 13V3L4.5 6z",
  new: "M8 3v10M3 8h10",
  undo: "M5.5 2.5 2.5 5.5l3 3M2.5 5.5H10a3.7 3.7 0 0 1 0 7.5H6",
  link: "M6 10l4-4M7 4l1-1a3.5 3.5 0 0 1 5 5l-1 1M9 12l-1 1a3.5 3.5 0 0 1-5-5l1-1",
  save: "M8 2v8M4.8 7 8 10.2 11.2 7M2.5 13.5h11",
  open: "M8 10.5v-8M4.8 5.5 8 2.3l3.2 3.2M2.5 13.5h11",
  hint: "M6.5 14.5h3M6 11.5c0-2-2.3-2.5-2.3-5.7a4.3 4.3 0 0 1 8.6 0C12.3 9 10 9.5 10 11.5z",
};

/** The speaker's waves, and the cross that replaces them. */
const SOUND = svg`<path class="waves" d="M10.5 5.8a3 3 0 0 1 0 4.4M12.5 3.8a6 6 0 0 1 0 8.4"/>
  <path class="cross" d="M11 6l4 4m0-4l-4 4"/>`;

/** Gives every element with a `data-icon` its picture. */
export function addIcons() {
  for (const button of document.querySelectorAll("[data-icon]")) {
    const name = button.getAttribute("data-icon") ?? "";
    const shapes = svg`<path d="${ICONS[name]}"/>${name === "sound" ? SOUND : []}`;
    button.prepend(draw(svg`<svg viewBox="0 0 16 16" aria-hidden="true">${shapes}</svg>`));
  }
}
