/** @import { Tool } from "../index.js" */

/** @type {Tool} */
export function open({ node }) {
  node.append("placeholder");
}
