// Trunk's last step. Bundles its output with the glue, the styles and the gallery, and names every file by a hash of
// its content, so that a cache can never mix two releases.

import { hash } from "node:crypto";
import { appendFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

import { build } from "esbuild";

import { split } from "./split.mjs";

const web = import.meta.dirname;
const site = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
const assets = join(site, "assets");
const built = {
  "#page": join(site, "planlens-page.js"),
  "#page.wasm": join(site, "planlens-page_bg.wasm"),
  "#reader": join(site, "planlens-reader.js"),
  "#reader.wasm": join(site, "planlens-reader_bg.wasm"),
  "#engine": join(site, "planlens-wasm.js"),
  "#engine.wasm": join(site, "planlens-wasm_bg.wasm"),
};

/**
 * Returns the name of the entry's bundle.
 * @param {string} entry
 * @param {Record<string, string>} [define]
 */
async function bundle(entry, define = {}) {
  const { metafile } = await build({
    entryPoints: [join(web, entry)],
    outdir: assets,
    entryNames: "[name]-[hash]",
    alias: { ...built, "#glue": join(web, "js/glue.js"), "#gallery": join(web, "js/gallery.js") },
    loader: { ".wasm": "file", ".svg": "file" },
    define,
    bundle: true,
    splitting: true,
    format: "esm",
    minify: process.env.TRUNK_PROFILE === "release",
    metafile: true,
    // wasm-bindgen lists a module once for each function that it imports.
    logOverride: { "duplicate-object-key": "silent" },
  });
  const [path] = Object.entries(metafile.outputs).find(([, output]) => output.entryPoint?.endsWith(entry)) ?? [""];
  return basename(path);
}

/** The lesson and the scenario of each of the gallery's folders, in the order of their names. */
async function examples() {
  const gallery = join(web, "../gallery");
  const folders = (await readdir(gallery)).sort().map(async (folder) => {
    const read = (/** @type {string} */ name) => readFile(join(gallery, folder, name), "utf8");
    const names = (await readdir(join(gallery, folder))).filter((name) => !/^(case|expected)\./.test(name));
    const files = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await read(name)])));
    const { title, about, framework } = JSON.parse(await read("case.json"));
    return [{ title, about }, { files, framework }];
  });
  return Promise.all(folders);
}

/** Returns the name of each part's file. */
async function engineParts() {
  await mkdir(assets);
  const parts = [...split(built["#engine.wasm"])].map(async ([part, bytes]) => {
    const name = `engine-${part}-${hash("sha256", bytes).slice(0, 8)}.wasm`;
    await writeFile(join(assets, name), bytes);
    return [part, name];
  });
  // wasm-bindgen has no way to give a module imports besides its own.
  const importAlso = "(more) => { const own = __wbg_get_imports(); __wbg_get_imports = () => ({ ...own, ...more }); }";
  await appendFile(built["#engine"], `export const importAlso = ${importAlso};`);
  return Object.fromEntries(await Promise.all(parts));
}

const define = {
  EXAMPLES: JSON.stringify(JSON.stringify(await examples())),
  WORKER_FILE: JSON.stringify(await bundle("js/worker.js", { ENGINE_PARTS: JSON.stringify(await engineParts()) })),
};
const script = await bundle("js/boot.js", define);
const style = await bundle("style/main.css");

const index = join(site, "index.html");
const tags = `<link rel="stylesheet" href="assets/${style}"><script type="module" src="assets/${script}"></script>`;
await writeFile(index, (await readFile(index, "utf8")).replace("</head>", `${tags}</head>`));
await Promise.all(Object.values(built).map((file) => rm(file)));
