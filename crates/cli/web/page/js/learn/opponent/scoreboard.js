// How a run is going: a row of games for each level, and how often the code keeps the result.

/** @import { PlayedGame, Replay } from "./replay.js" */
/** @import { Row } from "./tournament.js" */
import { element } from "../../dom.js";

/** @typedef {{ kept: number, mistakes: PlayedGame["mistakes"], unjudged: number }} Judged */

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export class Scoreboard {
  #levels = element("div", { className: "ladder", role: "radiogroup", ariaLabel: "The game to look at" });
  #keeps = element("p", { className: "keeps" });
  node = element("div", { className: "scoreboard", hidden: true }, this.#levels, this.#keeps);
  #counts = { kept: 0, thrown: 0, unjudged: 0 };
  /** The board follows the latest game, until the visitor picks one. */
  #follows = true;
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
  }

  clear() {
    [this.#counts, this.#follows] = [{ kept: 0, thrown: 0, unjudged: 0 }, true];
    this.#levels.replaceChildren();
    this.#keeps.replaceChildren();
    this.node.hidden = this.#replay.node.hidden = true;
  }

  /** @param {number} level */
  addLevel(level) {
    const [games, points] = [element("div", { className: "games" }), element("b")];
    const row = element("div", {}, element("span", {}, `Level ${level}`), games, points);
    return {
      /** @param {"won" | "drawn" | "lost"} result @param {Omit<PlayedGame, "title">} played */
      addGame: (result, played) => {
        const title = `Level ${level}, game ${games.childElementCount + 1}: ${result}`;
        const choice = element("input", {
          type: "radio",
          name: "game",
          className: result,
          title,
          ariaLabel: title,
        });
        const show = () => this.#replay.show({ ...played, title });
        choice.onchange = () => ((this.#follows = false), show());
        games.append(choice);
        if (!row.isConnected) this.#levels.append(row);
        this.node.hidden = false;
        choice.checked = this.#follows;
        return this.#follows ? show() : undefined;
      },
      /** @param {Row} score */
      finish(score) {
        points.textContent = `${score.points} of ${score.games}`;
        points.className = score.has_half ? "good" : "bad";
      },
    };
  }

  /** @param {Judged} judged */
  count(judged) {
    const counts = this.#counts;
    counts.kept += judged.kept;
    counts.thrown += judged.mistakes.length;
    counts.unjudged += judged.unjudged;
    const all = counts.kept + counts.thrown;
    // Rounded down, so that 100% means every one.
    const share = `${Math.floor((100 * counts.kept) / all)}%`;
    const rest = counts.unjudged
      ? ` ${counted(counts.unjudged, "move")} came too early in the game to judge.`
      : "";
    this.#keeps.replaceChildren(
      element("strong", {}, all ? `It keeps the result in ${share} of moves.` : "No move to judge."),
      element("span", {}, ` That is ${counts.kept} of ${all} in won or drawn positions.${rest}`),
    );
  }
}
