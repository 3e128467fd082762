// The browser services that web/src/glue.rs imports.

export { readFiles } from "./files.js";
export { forgetFolder, keepFolder, keptFolder } from "./folders.js";

/** @param {boolean} inParts */
export const spawnWorker = (inParts) =>
  new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module", name: inParts ? "parts" : "whole" });

/** @typedef {import("./editor.js").Editor} Editor */

/**
 * An editor that can be used at once, while CodeMirror is still on its way.
 * @param {ConstructorParameters<typeof import("./editor.js").Editor>} settings
 */
export function mountEditor(...settings) {
  const loading = import("./editor.js").then(({ Editor }) => new Editor(...settings));
  return {
    /** @type {Editor["show"]} */
    show: (...what) => void loading.then((editor) => editor.show(...what)),
    /** @type {Editor["mark"]} */
    mark: (...what) => void loading.then((editor) => editor.mark(...what)),
    /** @type {Editor["reveal"]} */
    reveal: (...what) => void loading.then((editor) => editor.reveal(...what)),
    destroy: () => void loading.then((editor) => editor.destroy()),
  };
}
