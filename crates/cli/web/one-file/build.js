// Packs the static site into one HTML file: node one-file/build.js SITE FILE. `cargo xtask site` runs it.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [site, output] = process.argv.slice(2).map((path) => resolve(path));

/** Every file under a folder of the site, by its address. @param {string} folder @returns {string[]} */
function filesIn(folder) {
  const paths = readdirSync(join(site, folder)).map((name) => folder + name);
  return paths
    .sort()
    .flatMap((path) => (statSync(join(site, path)).isDirectory() ? filesIn(`${path}/`) : path));
}

/**
 * A module and all that it imports as one, with `files.js` from this folder in place of the page's own.
 * @param {string} entry
 */
async function bundleScript(entry) {
  /** @type {import("esbuild").Plugin} */
  const withEmbeddedFiles = {
    name: "embedded files",
    setup(build) {
      const path = fileURLToPath(new URL("files.js", import.meta.url));
      build.onResolve({ filter: /^\.[./]*\/files\.js$/ }, () => ({ path }));
    },
  };
  const { outputFiles, metafile } = await build({
    absWorkingDir: site,
    entryPoints: [entry],
    plugins: [withEmbeddedFiles],
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
    write: false,
  });
  return { script: outputFiles[0].text, modules: Object.keys(metafile.inputs) };
}

/** A line of JSON with each file's address and length, and then the files. @param {string[]} paths */
function archiveOf(paths) {
  const contents = paths.map((path) => readFileSync(join(site, path)));
  const index = JSON.stringify(paths.map((path, number) => [path, contents[number].length]));
  return gzipSync(Buffer.concat([Buffer.from(`${index}\n`), ...contents]), { level: 9 });
}

/** @param {string} html @param {RegExp} pattern @param {(...groups: string[]) => string} replacement */
function replace(html, pattern, replacement) {
  if (html.search(pattern) < 0) throw new Error(`index.html has nothing like ${pattern}`);
  return html.replace(pattern, (_, ...groups) => replacement(...groups));
}

let html = readFileSync(join(site, "index.html"), "utf8");
const SCRIPT = /<script type="module" src="(.+?)"(.*?)><\/script>/g;
const entries = [...html.matchAll(SCRIPT)].map(([, entry]) => entry);
const bundles = await Promise.all(entries.map(bundleScript));
const scripts = bundles.map(({ script }) => script);
const modules = bundles.flatMap((bundle) => bundle.modules);
const isInline = (/** @type {string} */ path) =>
  modules.includes(path) || path === "index.html" || path.startsWith("style/");
const archive = archiveOf(filesIn("").filter((path) => !isInline(path)));
const inline = (/** @type {string} */ text) =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The page's policy also lets the sandbox's one script run. */
const [sandboxScript] = html.match(/'sha256-.+?'/) ?? [];

/** @type {string[]} */
const styles = [];
html = replace(html, /<link rel="stylesheet" href="(.+?)" \/>/g, (path) => {
  styles.push(readFileSync(join(site, path), "utf8"));
  return `<style>${styles.at(-1)}</style>`;
});
const icon = `data:image/svg+xml;base64,${readFileSync(join(site, "icon.svg"), "base64")}`;
html = replace(html, /"icon\.svg"/g, () => `"${icon}"`);
// It names no host and no folder, so the browser lets nothing reach for one.
const policy = [
  "default-src blob: data:",
  `script-src ${scripts.map(inline).join(" ")} ${sandboxScript} blob: 'wasm-unsafe-eval'`,
  `style-src ${styles.map(inline).join(" ")}`,
  "base-uri 'none'; form-action 'none'",
];
html = replace(html, /(?<="Content-Security-Policy" content=")[^"]+/, () => policy.join("; "));
const embedded = `<script id="embedded" type="text/plain">${archive.toString("base64")}</script>`;
html = replace(html, /<\/body>/, () => `${embedded}</body>`);
html = replace(
  html,
  SCRIPT,
  (entry, attributes) => `<script type="module"${attributes}>${scripts[entries.indexOf(entry)]}</script>`,
);
writeFileSync(output, html);
