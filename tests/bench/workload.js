// Times one of the oracle's workloads, and prints the figures as JSON.
// Usage: node tests/bench/workload.js SCENARIO_FILE MEASURE...

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { median, memory, plan, Stages } from "./engine.js";

const [file, ...wanted] = process.argv.slice(2);
const scenario = JSON.parse(readFileSync(file, "utf8"));

assert.deepEqual(plan(scenario).resource_changes[0].change.actions, ["update"]);
const bytes = memory.buffer.byteLength;

/** @type {Record<string, () => () => unknown>} */
const measures = {
  plan: () => () => plan(scenario),
  exported: () => () => plan({ ...scenario, trace: true }),
  stages() {
    const stages = Stages.of(scenario);
    assert.ok(stages.run() > 0);
    return () => stages.run();
  },
};

const seconds = wanted.map((name) => {
  const work = measures[name]();
  // The first period lets the optimising compiler finish.
  median(1500, work);
  return median(700, work) / 1000;
});
console.log(JSON.stringify({ seconds, bytes }));
