// Makes steps of the trace, which the engine hands over packed. See crates/planlens/src/output/json/packed.rs.

/** @import { Input, Json, Output, StepOutput } from "./engine/planlens-wasm.js" */
import { planPacked } from "./engine/planlens-wasm.js";

/**
 * A model's reason ends where it names the path, if it does, and `rest` is what follows.
 * @typedef {[
 *   calls: [pass: string, address: string][],
 *   models: [step: StepOutput, rest: string | null][],
 *   shared: Json[],
 *   cells: any[],
 * ]} Packed
 */

/**
 * @param {Input} input
 * @returns {Output}
 */
export function plan(input) {
  const [output, packed] = planPacked(input);
  return packed ? { ...output, trace: unpack(packed) } : output;
}

/** @param {Packed} packed */
function unpack([calls, models, shared, cells]) {
  /** @param {Json} cell */
  const value = (cell) => (Array.isArray(cell) ? shared[Number(cell[0])] : cell);
  const steps = [];
  for (let at = 0; at < cells.length; ) {
    const [model, rest] = models[cells[at++]];
    const step = { ...model };
    step.id = steps.length;
    [step.pass, step.address] = calls[cells[at++]];
    step.cause = cells[at++];
    step.path = cells[at++];
    step.before = value(cells[at++]);
    step.after = value(cells[at++]);
    if (rest !== null) step.reason += step.path + rest;
    steps.push(step);
  }
  return steps;
}
