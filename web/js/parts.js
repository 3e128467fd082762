// The engine as web/split.mjs cut it: a core, which has a placeholder for each function of a part.

import init, { importAlso } from "#engine";

export async function loadInParts() {
  const { core, ...parts } = ENGINE_PARTS;
  /** @param {string} file */
  const placeholders = (file) =>
    new Proxy({}, {
      get: (_, slot) => (/** @type {unknown[]} */ ...given) => {
        // This puts the part's functions in the table, over their placeholders.
        new WebAssembly.Instance(new WebAssembly.Module(download(file)), { primary });
        return table.get(Number(slot))(...given);
      },
    });
  importAlso(Object.fromEntries(Object.entries(parts).map(([part, file]) => [part, placeholders(file)])));
  const primary = await init({ module_or_path: new URL(core, import.meta.url) });
  const tables = Object.values(primary).filter((exported) => exported instanceof WebAssembly.Table);
  const [table] = tables.filter((table) => typeof table.get(1) === "function");
}

/**
 * Blocks, since the engine is in the middle of a call. Only the worker waits.
 * @param {string} file
 * @returns {ArrayBuffer}
 */
function download(file) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(file, import.meta.url), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error("A part of the engine could not be loaded");
  return request.response;
}
