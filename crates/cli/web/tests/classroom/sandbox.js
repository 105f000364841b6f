// A stranger's code runs only after a click, and reaches nothing.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { press, waitForText } from "../screen.js";
import { codeLink, openFile, printed, run, runFile, waitForCode } from "./desk.js";

/** Runs in the page and in the sandbox. Gives the names of all that it can reach. */
async function reachable(own, other) {
  const attempts = {
    "own host": () => fetch(own, { mode: "no-cors" }),
    "own host's script": () => import(`${own}js/names.js`),
    serial: () => navigator.serial.getPorts(),
    localStorage: () => localStorage.length,
    indexedDB: () => indexedDB.databases(),
    caches: () => caches.keys(),
    files: () => navigator.storage.getDirectory(),
    page: () => parent.document.title,
    messages: () => postMessage("hello"),
  };
  if (other)
    Object.assign(attempts, {
      fetch: () => fetch(other, { mode: "no-cors" }),
      importScripts: () => self.importScripts(other),
      socket: () =>
        new Promise((onopen, onerror) =>
          Object.assign(new WebSocket(`ws${other.slice(4)}`), { onopen, onerror }),
        ),
    });
  const reached = [];
  for (const [name, attempt] of Object.entries(attempts))
    await (async () => attempt())().then(
      () => reached.push(name),
      () => {},
    );
  return reached;
}

const FROM_PYTHON = (address) => `import js
for name in ["document", "localStorage", "parent", "Worker"]:
    print(name, bool(getattr(js, name, None)))
print(js.origin, hasattr(js.navigator, "serial"))
request = js.XMLHttpRequest.new()
request.open("GET", "${address}", False)
request.send()
`;

export function sandboxTests({ browser, site }) {
  test("code from a link waits for a click, and has no network, port, storage or page", async (t) => {
    let visits = 0;
    const server = createServer((_, response) => response.end()).on("connection", () => visits++);
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    const other = `http://127.0.0.1:${server.address().port}/`;

    // The same attempts succeed in the page itself.
    const outside = await site(t, "guide=players");
    const own = outside.url().split("#")[0];
    assert.equal((await outside.evaluate(`(${reachable})("${own}")`)).length, 9);

    // The browser reports each refusal, which the usual tab would take for a failure.
    const context = await browser.newContext();
    t.after(() => context.close());
    const page = await context.newPage();
    const source = `print("loaded");\n${reachable}
      async function choose() { print(await reachable("${own}", "${other}")); }`;
    await page.goto(`${own}#${codeLink("javascript", source)}`);
    await waitForCode(page, "loaded");
    await page.reload();
    await waitForCode(page, "loaded");
    assert.deepEqual([page.frames().length, await printed(page)], [1, []]);

    assert.match(await run(page), /choose returned undefined/);
    assert.deepEqual(await printed(page), ["loaded", "[]"]);
    assert.match(await runFile(page, "a.py", FROM_PYTHON(other)), /NetworkError/);
    const found = ["document False", "localStorage False", "parent False", "Worker False", "null False"];
    assert.deepEqual(await printed(page), found);
    assert.equal(visits, 0);
  });

  test("a flood of markup stays a little text, and an endless loop is stopped", async (t) => {
    const page = await site(t, "learn=opponent&game=tictactoe");
    const markup = "<img src=x onerror=alert(1)>";
    const flood = `def choose(game):\n    while True:\n        print("${markup}" * 40)`;
    assert.match(await runFile(page, "flood.py", flood), /stopped It took longer than 2 s/);
    const lines = await printed(page);
    assert.equal(lines.length, 101);
    assert(lines[0].startsWith(markup) && lines[0].length === 501);

    assert.match(await runFile(page, "throws.js", `throw "${markup}"`), /error <img src/);
    assert.equal(await page.locator("#learn img").count(), 0);

    // This one answers in time, so only the page can keep its lines few.
    const chatty = `function choose(game) {
      for (let line = 0; line < 1000; line++) console.log(line);
      return (self.calls = (self.calls ?? 0) + 1) < 5 && game.moves[0];
    }`;
    await runFile(page, "chatty.js", chatty);
    assert.equal((await printed(page)).length, 300);

    // This one gets round the worker's own limit.
    const sly = `String.prototype.split = function* () { for (;;) yield "again"; };\nprint();`;
    assert.match(await runFile(page, "sly.js", sly), /sent the page too much/);

    await openFile(page, "stuck.js", "for (;;);");
    await press(page, "Run");
    await press(page, "Stop");
    await waitForText(page, ".run", "Stopped");
    assert.equal(await page.locator("iframe").count(), 0);
  });
}
