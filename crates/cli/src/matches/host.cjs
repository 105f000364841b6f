// What `boardbox match` starts Node with. The first line brings our modules, and each later one is a question.

// In a block, its names cannot clash with an entry's.
{
  const { createInterface } = require("node:readline");
  const { runInThisContext } = require("node:vm");
  const FILE = "opponent.js";

  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = () => true;

  /** @param {string[]} modules @returns {(request: string) => Promise<string>} */
  const answererOf = (modules) => {
    const script = modules.join("\n").replace(/^import .*|^export /gm, "");
    return runInThisContext(`(() => { ${script}; return answerer; })()`)({
      run: (source) => runInThisContext(source, { filename: FILE }),
      lineOf: (error) =>
        Number(String(error?.stack).match(/opponent\.js:(\d+)/)?.[1]) ||
        undefined,
      print() {},
    });
  };

  let answer;
  createInterface({ input: process.stdin }).on("line", async (request) => {
    if (answer) return write(`\x01${await answer(request)}\n`);
    answer = answererOf(JSON.parse(request));
    write("\x01{}\n");
  });
}
