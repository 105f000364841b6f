// What the browser keeps. Its format is a promise to every visitor: see docs/workbench.md.

/** @import { Kept } from "./protocol.js" */

const VERSION = 1;

/** What the browser would not take. It lasts as long as this tab. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
function readText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Whatever is damaged counts as missing. @param {string} key */
function read(key) {
  try {
    const record = JSON.parse(readText(key) ?? "");
    return Number.isInteger(record.version) ? record : undefined;
  } catch {
    return undefined;
  }
}

/**
 * False if the record will not outlast this tab.
 * @param {string} key @param {object} record
 */
function write(key, record) {
  const text = JSON.stringify(record);
  // What a later release has kept is left for that release.
  const isLater = read(key)?.version > VERSION;
  try {
    if (!isLater && !unsaved.has(key)) localStorage.setItem(key, text);
    else unsaved.set(key, text);
  } catch {
    unsaved.set(key, text);
  }
  return !unsaved.has(key);
}

/** The record under this key, unless it is missing, damaged or a later release's. @param {string} key */
export const kept = (key) => (read(key)?.version === VERSION ? read(key) : undefined);

/** False if it will not outlast this tab. @param {string} key @param {object} fields */
export const keep = (key, fields) => write(key, { ...fields, version: VERSION });

/** As `unsaved`, for what is kept for one tab only. @type {Map<string, any>} */
const inTab = new Map();

/** What this tab has kept under the key, even before a reload. @param {string} key */
export function keptInTab(key) {
  try {
    return inTab.get(key) ?? JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** False if it will not outlast a reload. @param {string} key @param {object} record */
export function keepInTab(key, record) {
  inTab.set(key, record);
  try {
    // If there is no room, the old record must not come back in its place.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(record));
    return true;
  } catch {
    return false;
  }
}

const PREFERENCES = "boardbox.preferences";

/** @typedef {{ theme?: string, muted?: boolean, boards?: Record<string, string>, steps?: Record<string, number>, language?: string, name?: string }} Preferences */

/** @returns {Preferences} */
export const preferences = () => kept(PREFERENCES) ?? {};

/** @param {Preferences} changes */
export const prefer = (changes) => keep(PREFERENCES, { ...preferences(), ...changes });

/** The place of one machine on one board. */
export class Shelf {
  #key;
  /** What was here when this tab last looked. */
  #seen;

  /** @param {string} machine @param {string} board */
  constructor(machine, board) {
    this.#key = `boardbox.machine.${machine}.${board}`;
    this.#seen = readText(this.#key);
    /** @type {Kept | undefined} */
    this.kept = kept(this.#key);
  }

  /** The moves of a game that was left unfinished, if there is one. */
  unfinishedGame() {
    return this.kept?.position === "-" ? undefined : this.kept?.position;
  }

  /** Whether another tab has kept this machine since, so that this tab's is out of date. */
  isOvertaken() {
    const now = readText(this.#key);
    return now !== null && now !== this.#seen;
  }

  /** False if it will not outlast this tab. @param {Kept} record */
  keep(record) {
    const lasts = write(this.#key, record);
    [this.kept, this.#seen] = [record, readText(this.#key)];
    return lasts;
  }
}

/** The place of a machine that runs a sketch. It is this tab's own, so our firmware's is never touched. */
export class SketchShelf extends Shelf {
  #key;

  /** @param {string} machine @param {string} board */
  constructor(machine, board) {
    super(machine, board);
    this.#key = `boardbox.sketch.${machine}.${board}`;
    // The first sketch finds the circuit as the visitor has wired it, and a blank EEPROM.
    this.kept = keptInTab(this.#key) ?? (this.kept && { ...this.kept, storage: "" });
  }

  isOvertaken() {
    return false;
  }

  /** @param {Kept} record */
  keep(record) {
    this.kept = record;
    keepInTab(this.#key, record);
    return true;
  }
}
