// The npm package's engine, and how it is timed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = join(import.meta.dirname, "../../target/npm/engine");

export const { initSync, Stages, Worker } = await import(pathToFileURL(join(folder, "planlens-wasm.js")).href);
export const { plan } = await import(pathToFileURL(join(folder, "../plan.js")).href);

/** @type {{ memory: WebAssembly.Memory }} */
export const { memory } = initSync({ module: readFileSync(join(folder, "planlens-wasm_bg.wasm")) });

/**
 * The median milliseconds of the runs that fit in a period, or of one long run.
 * @param {number} period
 * @param {() => unknown} work
 */
export function median(period, work) {
  const times = [];
  for (const first = performance.now(); performance.now() - first < period; ) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}
