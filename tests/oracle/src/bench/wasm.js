// Times planlens as warm wasm, and prints the figures as JSON.
// Usage: node wasm.js PACKAGE_FOLDER STAGES_FOLDER SCENARIO_FILE
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [packageFolder = "", stagesFolder = "", scenarioFile = ""] = process.argv.slice(2);

/** @param {string[]} path */
const load = (...path) => import(pathToFileURL(resolve(...path)).href);

/**
 * The median of a second's runs, or of one long run.
 * @param {() => unknown} work
 */
function median(work) {
  const seconds = [];
  for (const first = performance.now(); performance.now() - first < 1000; ) {
    const start = performance.now();
    work();
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds.sort((a, b) => a - b)[seconds.length >> 1];
}

/**
 * The first second lets the optimising compiler finish.
 * @param {() => unknown} work
 */
function warm(work) {
  median(work);
  return median(work);
}

const text = readFileSync(scenarioFile, "utf8");
const scenario = JSON.parse(text);
const { plan } = await load(packageFolder, "node.js");
const { initSync, Stages } = await load(stagesFolder, "planlens_stages.js");

const { memory } = initSync({ module: readFileSync(resolve(stagesFolder, "planlens_stages_bg.wasm")) });
const stages = new Stages(text);
const bytes = memory.buffer.byteLength;
assert.ok(stages.run() > 0);
assert.deepEqual(plan(scenario).resource_changes[0].change.actions, ["update"]);

console.log(
  JSON.stringify({
    plan: warm(() => plan(scenario)),
    exported: warm(() => plan({ ...scenario, trace: true })),
    stages: warm(() => stages.run()),
    bytes,
  }),
);
