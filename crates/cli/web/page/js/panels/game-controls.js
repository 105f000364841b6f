// New game, Undo, Hint and the boxes. They type the console's own commands, and show only what `state` says.

/** @import { Bench } from "../bench.js" */
/** @import { Frame } from "../protocol.js" */
import { byId, confirmFirst, element, enable, field, onPress } from "../dom.js";
import { undoingOf } from "../machines/index.js";
import { LEVEL_CHOICES, nameOf } from "../names.js";
import { addressAt } from "../navigation.js";

/** Where the offer to a newcomer starts the automatic level. */
const GENTLE_LEVEL = 3;

/** @param {Bench} bench */
export function gameControls(bench) {
  const { circuit } = bench;
  offer("level", LEVEL_CHOICES);
  offer(
    "game",
    circuit.games.map((game) => [game, nameOf(game)]),
  );
  offer(
    "board",
    circuit.boards.map(({ id, title }) => [id, title]),
  );
  field("board").value = bench.board.id;
  const undo = undoingOf(bench.design);
  byId("undo").lastChild?.replaceWith(undo.label);

  /** A box keeps the person's choice until the machine has had its say. @type {string | undefined} */
  let chosen;
  /** @param {string} id @param {(value: string) => Promise<void>} obey */
  const onChoice = (id, obey) => {
    field(id).onchange = async () => {
      chosen = id;
      await obey(field(id).value).finally(() => (chosen = undefined));
    };
  };
  /** @param {string} line One that ends the game in progress. */
  const startOver = async (line) => {
    const game = bench.frame?.game;
    const isGoing = game && game.moves.length > 0 && !game.result && game.mode !== "auto";
    if (!isGoing || (await confirmFirst(END_THIS_GAME))) await bench.command(line);
  };

  onPress(byId("new"), () => startOver("new"));
  onPress(byId("undo"), () => bench.command(undo.line));
  onPress(byId("hint"), () => bench.command("hint"));
  onChoice("mode", (mode) => bench.command(`${bench.frame?.game.result ? "new" : "mode"} ${mode}`));
  onChoice("level", (level) => bench.command(`level ${level}`));
  onChoice("game", (game) => startOver(`game ${game}`));
  field("board").onchange = () => {
    const board = circuit.boards.find(({ id }) => id === field("board").value) ?? bench.board;
    location.assign(addressAt({ circuit, board, view: bench.view }));
  };
  byId("try-auto").onclick = () => {
    bench.play.board.focus();
    bench.command(`level ${GENTLE_LEVEL}`);
    bench.command("level auto");
  };

  return (/** @type {Frame} */ { game, phase, typing }) => {
    if (bench.program.isSketch) return;
    const isReady = bench.isReady();
    const personHasMoved = game.moves.length > (game.mode === "second" ? 1 : 0) && game.mode !== "auto";
    enable(byId("new"), isReady);
    enable(byId("undo"), isReady && personHasMoved && undo.isInTime(game));
    enable(byId("hint"), isReady && game.waiting === "move");
    const isUntried = bench.isFirstVisit && game.moves.length < 2 && game.computer.length === 1;
    byId("try-auto").hidden = !(isReady && isUntried && !game.auto);

    const values = { mode: game.mode, level: game.auto ? "auto" : String(game.level), game: game.name };
    for (const [id, value] of Object.entries(values)) {
      if (field(id).disabled === isReady) field(id).disabled = !isReady;
      // A link's game is set up with two players, which is nothing to show.
      const isSettled = id !== chosen && phase !== "preparing" && (!typing || !isReady);
      if (isSettled && field(id).value !== value) field(id).value = value;
    }
  };
}

const END_THIS_GAME = {
  title: "Start a new game?",
  text: "This one is not finished yet.",
  yes: "Start a new game",
  no: "Keep playing",
};

/** A box with one choice is left out. @param {string} id @param {string[][]} choices Each value with its label. */
function offer(id, choices) {
  byId(id).replaceChildren(...choices.map(([value, label]) => element("option", { value }, label)));
  byId(id)
    .closest("label")
    ?.toggleAttribute("hidden", choices.length < 2);
}
