// Bundles each library as one file in target/lib. `cargo xtask libraries` runs it.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = fileURLToPath(new URL("..", import.meta.url));
const outdir = join(web, "../../../target/lib");
const micropython = join(web, "node_modules/@micropython/micropython-webassembly-pyscript/micropython");

/** @type {import("esbuild").BuildOptions} */
const common = { absWorkingDir: web, outdir, bundle: true, minify: true, logLevel: "warning" };

await build({ ...common, entryPoints: ["lib/esptool.js", "lib/editor.js"], format: "esm" });
// The sandbox's worker takes no modules, so this is a plain script that defines `loadMicroPython`.
await build({
  ...common,
  entryPoints: [`${micropython}.mjs`],
  format: "iife",
  define: { process: "undefined", "import.meta.url": '""' },
  external: ["module", "fs", "path", "url", "crypto"],
});
copyFileSync(`${micropython}.wasm`, join(outdir, "micropython.wasm"));
