// The files that were handed in. They are only read here, and run when the teacher presses Mark.

/** @import { Connection } from "../../connection.js" */
/** @import { Entry } from "../opponent/tournament.js" */
import { element } from "../../dom.js";
import { takeDrops } from "../opponent/arriving.js";
import { BadInput, explain } from "../opponent/libraries.js";
import { counted } from "../opponent/scoreboard.js";
import { identify, readText } from "../opponent/sources.js";

/** @typedef {{ path: string, file: File }} Found */

/** As in `boardbox match`. */
const MOST_ENTRIES = 300;
/** More than this is somebody's whole disk. */
const MOST_FILES = 3000;
const MOST_NOTES = 20;
/** What systems and tools leave in a folder. */
const CLUTTER = /^(\..*|__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$/;

/** They outlast a look at another tool or game, but not a reload. @type {Entry[]} */
let entries = [];

const tooManyFiles = () => new BadInput(`That is more than ${MOST_FILES} files. Is it the right folder?`);

/** @param {FileSystemEntry} item @param {Found[]} found Gets the file, or all that is in the folder. */
async function collect(item, found) {
  if (CLUTTER.test(item.name)) return;
  if (found.length > MOST_FILES) throw tooManyFiles();
  if (item.isFile) {
    const file = await new Promise((done, fail) =>
      /** @type {FileSystemFileEntry} */ (item).file(done, fail),
    );
    return void found.push({ path: item.fullPath.slice(1), file });
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
  const some = () => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let items = await some(); items.length > 0; items = await some())
    for (const inner of items) await collect(inner, found);
}

/** @param {DataTransfer} dropped */
async function filesIn({ items, files }) {
  // A drop can be read only until its event is over.
  const [folders, plain] = [[...items].map((item) => item.webkitGetAsEntry()), [...files]];
  if (!folders.some((item) => item?.isDirectory)) return plain.map((file) => ({ path: file.name, file }));
  /** @type {Found[]} */
  const found = [];
  try {
    for (const item of folders) if (item) await collect(item, found);
  } catch (error) {
    const cause = "The browser cannot read that folder from a drop. Use “Choose a folder”.";
    throw error instanceof DOMException ? new BadInput(cause) : error;
  }
  return found;
}

export class Inbox {
  #count = element("p", { role: "status" });
  #list = element("ul", { className: "entries", ariaLabel: "Entries" });
  #notes = element("ul", { className: "aside notes", ariaLabel: "Files passed over" });
  #clear = element("button", { type: "button", className: "quiet", onclick: () => this.#remove(entries) });
  #files;
  #connection;

  /** @param {Connection} connection @param {AbortSignal} signal */
  constructor(connection, signal) {
    this.#connection = connection;
    this.#files = this.#picker("Choose files", { multiple: true });
    const folder = this.#picker("Choose a folder", { webkitdirectory: true });
    this.#clear.append("Remove all");
    const buttons = element("p", { className: "row" }, ...this.#files, ...folder, this.#clear);
    this.node = element("div", { className: "inbox" }, this.#count, this.#list, this.#notes, buttons);
    const onDrop = async (/** @type {DataTransfer} */ dropped) => this.#add(await filesIn(dropped));
    takeDrops((dropped) => onDrop(dropped).catch(explain), signal);
    this.#show();
  }

  get entries() {
    return entries;
  }

  /** @param {string} label @param {Partial<HTMLInputElement>} kind */
  #picker(label, kind) {
    const input = element("input", { type: "file", hidden: true, ...kind });
    input.onchange = () => {
      const found = [...(input.files ?? [])].map((file) => ({
        path: file.webkitRelativePath || file.name,
        file,
      }));
      input.value = "";
      this.#add(found).catch(explain);
    };
    return [element("button", { type: "button", onclick: () => input.click() }, label), input];
  }

  /** @param {Found[]} all */
  async #add(all) {
    const found = all.filter(({ path }) => !path.split("/").some((part) => CLUTTER.test(part)));
    if (found.length > MOST_FILES) throw tooManyFiles();
    // The folder that holds them all is no part of anyone's name.
    const top = found[0]?.path.match(/^[^/]*\//)?.[0] ?? "";
    const start = found.every(({ path }) => path.startsWith(top)) ? top.length : 0;
    const [added, notes] = [/** @type {Entry[]} */ ([]), /** @type {string[]} */ ([])];
    for (const { path, file } of found) {
      const name = path.slice(start).slice(-300).toWellFormed();
      const { language, cause } = await identify(this.#connection, name);
      if (!language) {
        notes.push(`Passed over ${name}: ${cause}.`);
        continue;
      }
      /** @type {Entry} */
      const entry = await readText(file).then(
        (source) => ({ name, program: { language, source } }),
        (error) => ({ name, program: { language, source: "" }, trouble: error.message }),
      );
      const namesakes = [...entries, ...added].filter((other) => other.name === name);
      if (namesakes.some((other) => other.program.source === entry.program.source)) {
        notes.push(`${name} is here already.`);
        continue;
      }
      if (namesakes.length > 0) notes.push(`Another ${name} is here too. The later one gets a number.`);
      added.push(entry);
    }
    const count = entries.length + added.length;
    if (count > MOST_ENTRIES)
      throw new BadInput(`That makes ${count} entries, and the limit is ${MOST_ENTRIES}.`);
    entries = [...entries, ...added].sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    this.#show(found.length > 0 ? notes : ["There were no files in that."]);
  }

  /** @param {Entry[]} unwanted */
  #remove(unwanted) {
    entries = entries.filter((entry) => !unwanted.includes(entry));
    this.#show();
    this.#files[0].focus();
  }

  /** @param {string[]} notes */
  #show(notes = []) {
    const many = entries.length > 0 && `${counted(entries.length, "file")} to mark. You can drop more.`;
    this.#count.textContent = many || "Drop the pupils’ .py and .js files here, or their folder.";
    this.#clear.hidden = !many;
    const item = (/** @type {Entry} */ entry) => {
      const remove = { type: /** @type {const} */ ("button"), ariaLabel: `Remove ${entry.name}` };
      const button = element("button", { ...remove, onclick: () => this.#remove([entry]) }, "×");
      return element("li", {}, element("span", {}, entry.name), button);
    };
    this.#list.replaceChildren(...entries.map(item));
    const rest = notes.length > MOST_NOTES ? [`And ${notes.length - MOST_NOTES} more.`] : [];
    const shown = [...notes.slice(0, MOST_NOTES), ...rest];
    this.#notes.replaceChildren(...shown.map((note) => element("li", {}, note)));
  }
}
