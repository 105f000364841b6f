// Starts the two kinds of host and a browser. `cargo xtask test page` says where things are.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export function setting(name) {
  assert(process.env[name], `${name} is not set: use cargo xtask`);
  return process.env[name];
}

export const launchBrowser = () => chromium.launch({ executablePath: setting("BOARDBOX_CHROMIUM") });

export async function startProgram(
  port = 0,
  { file = setting("BOARDBOX_PROGRAM"), more = [], ...place } = {},
) {
  const options = { stdio: ["ignore", "pipe", "inherit"], ...place };
  const child = spawn(file, ["sim", "--no-open", "--port", port, ...more], options);
  const exited = once(child, "exit");
  const failed = exited.then(() => assert.fail("boardbox sim did not start"));
  const [line] = await Promise.race([once(child.stdout, "data"), failed]);
  return { url: String(line).trim(), pid: child.pid, stop: () => (child.kill(), exited) };
}

/** A plain host: the site is in a subfolder, and WebAssembly has no content type. */
export async function startStaticHost() {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const file = path.startsWith("/class/") && join(setting("BOARDBOX_SITE"), path.slice("/class".length));
    const body = await readFile(file).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "Content-Type": types[extname(path)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/class/`,
    stop: () => server.close().closeAllConnections(),
  };
}

export const LAPTOP = { viewport: { width: 1366, height: 657 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 667, height: 340 } };
export const TABLET = { ...PHONE, viewport: { width: 1024, height: 700 } };

/**
 * Opens a tab in a browser with nothing kept. A console error or a request to another host fails the test.
 * `before` gets the browser's context before anything is loaded.
 */
export async function openTab(test, browser, url, { before, ...options } = {}) {
  const context = await browser.newContext({ ...LAPTOP, reducedMotion: "reduce", ...options });
  const problems = [];
  context.setDefaultTimeout(90_000);
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("weberror", (error) => problems.push(error.error().stack));
  const isForeign = (address) => address.protocol.startsWith("http") && address.host !== new URL(url).host;
  context.on("request", (request) => isForeign(new URL(request.url())) && problems.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await before?.(context);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}
