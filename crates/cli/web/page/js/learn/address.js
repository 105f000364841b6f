// Learn belongs to a game, and not to a machine. Its addresses look like `#learn=review&game=connect4`.

/** Each tool, by its name in an address. The first is the default. */
export const TOOLS = {
  review: "Review",
  search: "Search",
  opponent: "Code",
  class: "Class",
  lesson: "Lesson",
};

/** @typedef {keyof typeof TOOLS} ToolName */

/** @param {ToolName} tool @param {Record<string, string | undefined>} fields `game`, and the tool's own. */
export function learnAddress(tool, fields) {
  const given = Object.entries({ learn: tool, ...fields }).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  );
  return new URL(`#${new URLSearchParams(given)}`, location.href).href;
}

/** The tool that the address names, if any, and all of its fields. */
export function toolInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const name = fields.get("learn");
  if (name === null) return undefined;
  return { tool: /** @type {ToolName} */ (Object.hasOwn(TOOLS, name) ? name : "review"), fields };
}
