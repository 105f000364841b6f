// "Program": what the chip runs, with a switch for our real image and a button for the visitor's own.

/** @import { Bench } from "../bench.js" */
/** @import { Source } from "../images/choice.js" */
/** @import { Message } from "../play/prompt.js" */
import { byId, field, setText, showNotice } from "../dom.js";
import { choose, isVisitors, runsImages } from "../images/choice.js";
import { lookAtWatched } from "../images/watched.js";
import { buildAsset, findAssets } from "../install/building.js";
import { imagePath } from "../install/install.js";
import { forgetSeat } from "../learn/opponent/seat.js";
import { sleep, Trouble } from "../serial.js";

const WATCH_MILLIS = 400;

/** The watched file's version when a machine last ran it. */
let lastVersion = "";

export class ProgramPanel {
  #bench;
  /** Why the watched file cannot be loaded as it is now. */
  #trouble = "";
  /** A sentence on when the watched file was loaded. */
  news = "";

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    const { circuit, board, program } = bench;
    const isOwn = isVisitors(program);
    if (program.source === "watched") this.#noteLoading();
    byId("machine").toggleAttribute("data-sketch", program.isSketch);
    byId("program-card").hidden = !circuit.boards.some(runsImages);
    byId("program-open").hidden = !runsImages(board);
    byId("program-switch").hidden = isOwn || !runsImages(board);
    byId("program-own").hidden = byId("program-back").hidden = !isOwn;
    byId("program-watched").hidden = !program.watched || program.source === "watched";
    setText("program-watched", `Run ${program.watched?.name}`);
    setText("program-name", program.name);
    setText("program-size", `${program.flash.length.toLocaleString("en")} bytes`);
    setText("program-note", this.#note());
    setText("program-trouble", "");
    [field("real-image").checked, field("real-image").disabled] = [program.source === "real", false];

    field("real-image").onchange = () => (program.source === "real" ? this.goBack() : this.#runOurImage());
    byId("program-open").onclick = () => byId("program-file").click();
    byId("program-back").onclick = () => this.goBack();
    byId("program-watched").onclick = () => this.#run("watched");
    byId("afresh").onclick = bench.reopen;
    if (program.watched) this.#watch();
  }

  goBack() {
    return this.#run("pc");
  }

  /** What the prompt says while the watched file is unfit. @returns {Message | undefined} */
  advice() {
    if (!this.#trouble || this.#bench.program.source !== "watched") return undefined;
    const detail = `${this.#trouble} The last good one goes on running.`;
    return { tone: "trouble", text: "The file cannot be loaded again", detail };
  }

  #note() {
    const { circuit, board, program } = this.#bench;
    if (!runsImages(board))
      return `Real images and your own sketches run on the ${circuit.boards.find(runsImages)?.title}. Choose it as the board.`;
    return {
      pc: "",
      real: `An emulated ${board.hardware.chip} runs the very file that Install writes.`,
      file: "Drop it here again after each change.",
      watched: this.news,
    }[program.source];
  }

  #noteLoading() {
    const version = this.#bench.program.watched?.version ?? "";
    this.news =
      lastVersion && lastVersion !== version
        ? `The file changed, and was loaded again at ${new Date().toLocaleTimeString()}.`
        : "It is loaded again whenever its file changes.";
    lastVersion = version;
  }

  async #watch() {
    const bench = this.#bench;
    while (!bench.stopped) {
      const watched = await lookAtWatched(bench);
      if (bench.stopped) return;
      const hasChanged = watched && watched.version !== bench.program.watched?.version;
      // Under Build an install may be going on, and the machine is not shown.
      if (hasChanged && bench.view !== "build") {
        forgetSeat();
        return bench.reopen();
      }
      this.#trouble = watched?.trouble ? `“${watched.name}”: ${watched.trouble.replace(/\.$/, "")}.` : "";
      setText("program-trouble", bench.program.source === "watched" ? "" : this.#trouble);
      bench.render();
      await sleep(WATCH_MILLIS);
    }
  }

  /** @param {Source} source */
  async #run(source) {
    forgetSeat();
    await choose(this.#bench, source);
    if (this.#bench.stopped !== "left") this.#bench.reopen();
  }

  /** In a checkout the image may have to be built first. */
  async #runOurImage() {
    const isShown = () => this.#bench.stopped !== "left";
    try {
      const [{ path, present, buildable }] = await findAssets([imagePath(this.#bench.board)]);
      if (!present && !buildable)
        throw new Trouble(
          "no-file",
          "This copy of boardbox has no image for this board",
          "The release bundle has it.",
        );
      if (!present) await this.#build(path, isShown);
      await this.#run("real");
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      if (!isShown()) return;
      [field("real-image").checked, field("real-image").disabled] = [false, false];
      setText("program-note", "");
      showNotice(`${error.message}. ${error.remedy}`);
    }
  }

  /** @param {string} path @param {() => boolean} isShown */
  async #build(path, isShown) {
    /** @type {string[]} */
    let lastLines = [];
    const showProgress = (line = "") => {
      lastLines = [...lastLines, line].slice(-4);
      if (isShown()) setText("program-note", `Building it. The first time takes some minutes. ${line}`);
    };
    field("real-image").disabled = true;
    showProgress();
    await buildAsset(path, showProgress).catch((error) => {
      if (isShown()) setText("program-trouble", lastLines.join("\n").trim());
      if (error.message === "The build failed") error.remedy = "Its last lines, under Program, say why.";
      throw error;
    });
  }
}
