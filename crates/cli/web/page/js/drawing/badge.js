// The solver's label on a move.

/** @import { Verdict } from "../protocol.js" */
import { print } from "./materials.js";
import { svg } from "./svg.js";

/** It fits a cell of 56 units around 0, 0. @param {Verdict} verdict @param {number} scale */
export function badge({ result, label }, scale) {
  const [first, ...more] = label.split(" ");
  const lines = more.length > 0 ? [first, more.join(" ")] : [first];
  const top = -4 - 6 * lines.length;
  return svg`<g class="badge" data-verdict="${result}" transform="scale(${scale})">
    <rect x="-22" y="${top}" width="44" height="${-2 * top}" rx="10" stroke="#fff" stroke-width="1.3"/>
    ${lines.map((line, index) => print(0, top + 14 + 12 * index, line, 11, "#fff", 700))}</g>`;
}
