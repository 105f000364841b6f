// Shrinks the site's copy of the scripts and styles, each in its place: node minify/build.js SITE.
// `cargo xtask site` runs it. What is in `opponents/` is there to be read, and stays as it is.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { transform } from "esbuild";

const [site] = process.argv.slice(2);

for (const folder of ["js", "style"]) {
  for (const name of readdirSync(join(site, folder), { recursive: true, encoding: "utf8" })) {
    const [file, loader] = [join(site, folder, name), extname(name).slice(1)];
    if (loader !== "js" && loader !== "css") continue;
    const { code } = await transform(readFileSync(file), { loader, minify: true, charset: "utf8" });
    writeFileSync(file, code);
  }
}
