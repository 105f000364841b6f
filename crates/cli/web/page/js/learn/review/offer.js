// The button that leads from a machine's finished game to its review.

/** @import { Message } from "../../play/prompt.js" */
/** @import { Circuit, Game } from "../../protocol.js" */
import { designOf } from "../../machines/index.js";
import { personIn } from "../../play/sides.js";
import { learnAddress } from "../address.js";

/**
 * Gives a function that adds the button to a machine's message, whenever there is a game to review.
 * @param {Circuit} circuit
 * @param {(address: string) => void} go
 */
export function reviewOffer(circuit, go) {
  /** Some machines soon clear the board by themselves, so the offer outlasts that. @type {string | undefined} */
  let lastGame;
  /** Whoever asks for the next game has had their chance, even while the machine has yet to begin it. */
  let hasMovedOn = false;

  return (/** @type {Message} */ message, /** @type {Game} */ game) => {
    const { answers = [], tone } = message;
    /** @param {string} label @param {string} address @param {typeof answers} others */
    const offer = (label, address, others) => ({
      ...message,
      answers: [...others, { label, run: () => go(address) }],
    });
    if (tone === "over") {
      const address = addressOfReview(circuit, game);
      lastGame = designOf(circuit).restartsByItself && !hasMovedOn ? address : undefined;
      const forgetting = answers.map(({ label, run }) => ({
        label,
        run() {
          [lastGame, hasMovedOn] = [undefined, true];
          run();
        },
      }));
      return offer("Review", address, forgetting);
    }
    if (!game.result) hasMovedOn = false;
    if (!game.result && game.moves.length > 1) lastGame = undefined;
    return lastGame && tone === "turn" ? offer("Review the last game", lastGame, answers) : message;
  };
}

/** @param {Circuit} circuit @param {Game} game */
const addressOfReview = (circuit, game) =>
  learnAddress("review", {
    game: game.name,
    position: game.position,
    on: circuit.name,
    you: personIn(game),
    level: game.auto ? "auto" : String(game.level),
    from: game.auto ? String(game.level) : undefined,
  });
