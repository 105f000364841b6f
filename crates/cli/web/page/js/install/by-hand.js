// The exact steps with a board's usual uploader, for where the page cannot install.

/** @import { Board, Circuit } from "../protocol.js" */
import { element } from "../dom.js";

const PORT_NOTE = "For PORT, write the board’s port, such as COM3, /dev/ttyACM0 or /dev/cu.usbmodem1101.";

/**
 * @param {Board} board
 * @param {string} image The file, as a word of a command.
 * @returns {{ tool: string, home: string, get: string, prepare: string, command: string, note: string }}
 */
function recipe({ hardware: { upload, chip } }, image) {
  const packages = (/** @type {string} */ debian, /** @type {string} */ homebrew) =>
    `On Debian or Ubuntu: “sudo apt-get install ${debian}”. On a Mac: “brew install ${homebrew}”.`;
  switch (upload.kind) {
    case "avr": {
      const [{ protocol, baud }, ...older] = upload.bootloaders;
      const programmer = protocol === "stk500v1" ? "arduino" : "wiring";
      return {
        tool: "avrdude",
        home: "avrdudes/avrdude/releases",
        get: packages("avrdude", "avrdude"),
        prepare: "Plug the board in.",
        command: `avrdude -p ${upload.part} -c ${programmer} -P PORT -b ${baud} -D -U flash:w:${image}:i`,
        note: [PORT_NOTE, ...older.map((it) => `If it says “not in sync”, try ${it.baud} for ${baud}.`)].join(
          " ",
        ),
      };
    }
    case "esp":
      return {
        tool: "espflash 4 or later",
        home: "esp-rs/espflash/releases",
        get: "",
        prepare: "Plug the board in.",
        command: `espflash write-bin --chip ${chip.toLowerCase().replace("-", "")} --port PORT 0x0 ${image}`,
        note: PORT_NOTE,
      };
    case "samba":
      return {
        tool: "bossac 1.9 or later",
        home: "shumatech/BOSSA/releases",
        get: `${packages("bossa-cli", "bossa")} An older one writes to the wrong place.`,
        prepare: "Plug the board in, and press its reset button twice quickly. Its orange light then pulses.",
        command: `bossac --port=PORT --offset=0x${upload.offset.toString(16)} --erase --write --verify --reset ${image}`,
        note: `${PORT_NOTE} Never leave out the offset: it protects the bootloader. On this board, saved settings are erased.`,
      };
    case "icdi":
      return {
        tool: "lm4flash",
        home: "utzig/lm4tools",
        get: packages("lm4flash", "lm4tools"),
        prepare: "Plug the cable into the socket marked DEBUG, and set the switch beside it to DEBUG.",
        command: `lm4flash -E -v ${image}`,
        note: "Saved settings are kept. If Linux says LIBUSB_ERROR_ACCESS, put “sudo” in front.",
      };
  }
}

/** A line breaks between its words only, so that no option is cut in two. @param {string} line */
const commandLine = (line) =>
  element(
    "code",
    { className: "command" },
    ...line.split(/( )/).map((word) => (word === " " ? word : element("span", {}, word))),
  );

/** The uploaders take the .hex that lies beside an .elf. @param {string} name */
function asWord(name) {
  const hex = name.replace(/\.elf$/i, ".hex").replace(/["$`\\!%]/g, "_");
  return /^[\w.-]+$/.test(hex) ? hex : `"${hex}"`;
}

/** The steps that follow the download. @param {Board} board @param {string} [ownFile] In place of our image. */
export function stepsByHand(board, ownFile) {
  const { tool, home, get, prepare, command, note } = recipe(board, asWord(ownFile ?? board.hardware.image));
  const link = element("a", { href: `https://github.com/${home}`, target: "_blank" }, tool);
  const aside = (/** @type {string} */ text) => element("p", { className: "aside" }, text);
  return [
    element("li", {}, "Get the free program ", link, ".", aside(get)),
    element("li", {}, prepare),
    element("li", {}, "Open a terminal in the file’s folder, and run:", commandLine(command), aside(note)),
  ];
}

/** @param {Circuit} circuit @param {Board} board @param {string} [ownFile] */
export const flashCommand = (circuit, board, ownFile) =>
  commandLine(
    `boardbox flash ${circuit.name} --board ${board.id}${ownFile ? ` --image ${asWord(ownFile)}` : ""}`,
  );
