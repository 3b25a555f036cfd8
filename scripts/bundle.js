// Bundles www/ and the wasm builds in build/ into pkg/.

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { standaloneHtml } from "./bundle-standalone.js";

const { version } = JSON.parse(await readFile("package.json", "utf8"));

/** Stands for the build's name, which is a hash of the very files that hold it. */
const UNNAMED = "stonegauge-unnamed-build";

const COPIED = [
  "www/page/icon.svg",
  "www/app/icon-192.png",
  "www/app/icon-512.png",
  "www/app/manifest.json",
  "www/frame/embed.html",
];

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome123", "firefox128", "safari17.5"],
  loader: { ".svg": "dataurl" },
  define: { VERSION: JSON.stringify(version), BUILD: JSON.stringify(UNNAMED) },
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

/** Zopfli packs the widget 4 % tighter than zlib, and is too slow for the full build. */
async function pack(/** @type {string} */ file) {
  const bytes = await readFile(file);
  const packed = file.includes("small")
    ? await gzipAsync(bytes, { numiterations: 5 })
    : gzipSync(bytes, { level: 9 });
  return Buffer.from(packed).toString("base64");
}

const plugins = [
  embed("packed", pack),
  embed("text", async (file) => {
    const { outputFiles } = await build({ ...common, entryPoints: [file], write: false });
    return outputFiles.map(({ text }) => text).join("");
  }),
];

/** @type {import("esbuild").Plugin} Swaps the wasm that was built for size for the same built for speed. */
const fastBuild = {
  name: "fast",
  setup(plugin) {
    plugin.onResolve({ filter: /\/build\/small\// }, ({ path: name, resolveDir, kind }) =>
      plugin.resolve(name.replace("/small/", "/fast/"), { resolveDir, kind }),
    );
  },
};

/** @type {Map<string, string | Buffer>} What goes into pkg/, by name. */
const files = new Map();

/**
 * @param {string} entry
 * @param {string} outfile
 * @param {import("esbuild").BuildOptions} [options]
 */
async function bundle(entry, outfile, options) {
  const settings = { ...common, plugins, entryPoints: [entry], outfile, ...options };
  const { outputFiles } = await build({ ...settings, write: false });
  for (const { path: file, text } of outputFiles) files.set(path.basename(file), text);
}

/** @param {string | Buffer} content */
const sha256 = (content) => createHash("sha256").update(content).digest();

await bundle("www/widget.ts", "widget.js");
await bundle("www/frame/main.ts", "embed.js");
await bundle("www/page/main.ts", "page.js");
await bundle("www/lab/main.ts", "lab.js");
for (const file of COPIED) files.set(path.basename(file), await readFile(file));

const index = await readFile("index.html", "utf8");
const buildName = sha256(Buffer.concat([index, ...files.values()].map(sha256))).toString("hex", 0, 4);
for (const [name, content] of files) {
  if (typeof content === "string") files.set(name, content.replaceAll(UNNAMED, buildName));
}

const standalone = standaloneHtml(index, (name) => String(files.get(name)));
files.set("standalone.js", `globalThis.stonegaugeStandalone=${JSON.stringify(standalone)};\n`);

const hashes = [...files].map(([name, content]) => [
  `pkg/${name}`,
  `sha256-${sha256(content).toString("base64")}`,
]);
await bundle("www/app/service-worker.ts", "service-worker.js", {
  define: { BUILD: JSON.stringify(buildName), HASHES: JSON.stringify(Object.fromEntries(hashes)) },
});
await bundle("www/core/gauge.ts", "index.js", { format: "esm", plugins: [fastBuild, ...plugins] });

await mkdir("pkg", { recursive: true });
for (const [name, content] of files) await writeFile(path.join("pkg", name), content);
