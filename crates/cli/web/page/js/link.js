// A link is the part of the address after `#`, so it works on any host and is never sent to one.

/** @import { Link } from "./protocol.js" */

/** The fields that set a game up. A link without any leads to the machine as it was left. */
const SET_UP = /** @type {const} */ ([
  "game",
  "level",
  "from",
  "mode",
  "position",
  "seed",
  "wires",
  "pins",
  "fit",
]);
const FIELDS = /** @type {const} */ (["machine", "board", "view", ...SET_UP]);

/** @typedef {Link & { view?: string }} Address */

/** @param {{ hash: string }} place The page's own, or a link's. @returns {Address} */
export function readAddress({ hash } = location) {
  const values = new URLSearchParams(hash.slice(1));
  const given = FIELDS.filter((name) => values.get(name));
  return Object.fromEntries(given.map((name) => [name, values.get(name)?.slice(0, 400)]));
}

/** @param {Address} address */
export function addressOf(address) {
  const given = FIELDS.filter((name) => address[name]).map((name) => [name, address[name] ?? ""]);
  return new URL(`#${new URLSearchParams(given)}`, location.href).href;
}

/** @param {Link} link */
export const setsUpAGame = (link) => SET_UP.some((name) => link[name]);
