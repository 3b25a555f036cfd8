// Bundles www/ and the wasm builds in build/ into pkg/.

import { copyFile, mkdir, readFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome123", "firefox120", "safari17.5"],
  loader: { ".svg": "dataurl" },
  logLevel: "warning",
};

/**
 * Makes `import text from "file?suffix"` give `make(file)`.
 * @param {string} suffix
 * @param {(file: string) => Promise<string>} make
 * @returns {import("esbuild").Plugin}
 */
function embed(suffix, make) {
  return {
    name: suffix,
    setup(plugin) {
      plugin.onResolve({ filter: new RegExp(`\\?${suffix}$`) }, ({ path: name, resolveDir }) => ({
        path: path.relative(".", path.resolve(resolveDir, name.replace(/\?\w+$/, ""))),
        namespace: suffix,
      }));
      plugin.onLoad({ filter: /./, namespace: suffix }, async ({ path: file }) => ({
        contents: await make(file),
        loader: "text",
      }));
    },
  };
}

const plugins = [
  embed("packed", async (file) => gzipSync(await readFile(file), { level: 9 }).toString("base64")),
  embed("text", async (file) => {
    const { outputFiles } = await build({ ...common, entryPoints: [file], write: false });
    return outputFiles.map(({ text }) => text).join("");
  }),
];

await mkdir("pkg", { recursive: true });
await Promise.all([
  build({ ...common, plugins, entryPoints: ["www/core/gauge.ts"], outfile: "pkg/index.js", format: "esm" }),
  build({ ...common, plugins, entryPoints: ["www/widget.ts"], outfile: "pkg/widget.js" }),
  build({ ...common, plugins, entryPoints: ["www/page/main.ts"], outfile: "pkg/page.js" }),
  build({ ...common, plugins, entryPoints: ["www/lab/main.ts"], outfile: "pkg/lab.js" }),
  copyFile("www/page/icon.svg", "pkg/icon.svg"),
]);
