// Taking a game away: as a link, or as a script.

/** @import { Bench } from "../bench.js" */
/** @import { Frame, Link } from "../protocol.js" */
import { byId, dialog, enable, field, onPress, setText, showNotice } from "../dom.js";
import { copyFrom, download } from "../handing-over.js";
import { addressOf } from "../link.js";
import { LEVEL_NAMES } from "../names.js";

/** @param {Bench} bench */
export function sharing(bench) {
  const showLink = () => {
    const isSound = field("seed").reportValidity();
    field("link").value = isSound && bench.frame ? addressOf(linkTo(bench, bench.frame)) : "";
    enable(byId("copy"), isSound);
    setText("copied", "");
  };
  onPress(byId("share"), () => {
    field("seed").value = String(bench.frame?.seed);
    showLink();
    dialog("sharing").showModal();
  });
  field("seed").oninput = showLink;
  field("link").onfocus = () => field("link").select();
  onPress(byId("copy"), () => copyFrom(field("link"), byId("copied")));
  byId("sharing-close").onclick = () => dialog("sharing").close();
  byId("save").onclick = () => saveScript(bench);
  return (/** @type {Frame} */ { phase }) => enable(byId("share"), phase !== "preparing");
}

/** All that it takes to come back to this game. @param {Bench} bench @param {Frame} frame @returns {Link} */
function linkTo({ circuit, board }, { game, wiring, fitted }) {
  return {
    machine: circuit.name,
    board: board === circuit.boards[0] ? undefined : board.id,
    game: circuit.games.length > 1 ? game.name : undefined,
    level: game.auto ? "auto" : (LEVEL_NAMES[game.level] ?? String(game.level)),
    from: game.auto ? String(game.level) : undefined,
    mode: game.mode,
    position: game.position === "-" ? undefined : game.position,
    seed: String(field("seed").valueAsNumber),
    wires: wiring.wires,
    pins: wiring.pins,
    fit: fitted.join("."),
  };
}

/** @param {Bench} bench */
async function saveScript({ connection, circuit, board }) {
  const { text } = await connection.ask({ type: "script" });
  const file = `${circuit.name}-${board.id}.txt`;
  download(file, text);
  const [, command] = text.match(/^# Replay with: (.*)/);
  showNotice(`Replay it with: ${command.replace("FILE", file)}`);
}
