// Times every feature on every shape, through plan(), the page's worker and the command line.
// Usage: node tests/bench/features.js [SHAPE...]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeProvider } from "../browser/bench/workloads.js";
import { median, plan, Worker } from "./engine.js";
import { shapes } from "./shapes.js";

const PERIOD = 200;
/** A study gives its results one by one, and is followed for this long. */
const PATIENCE = 2000;

const release = join(import.meta.dirname, "../../target/release");
const scratch = mkdtempSync(join(tmpdir(), "planlens-bench-"));
const worker = new Worker();

/** @param {number} ms */
const shown = (ms) => (ms < 995 ? `${Number(ms.toPrecision(2))} ms` : `${(ms / 1000).toFixed(1)} s`);

/** @param {() => unknown} work */
const timed = (work) => shown(median(PERIOD, work));

/** @param {string[]} words */
const command = (...words) => timed(() => execFileSync(join(release, "planlens"), words, { stdio: "ignore" }));

/**
 * @param {"request" | "reply"} kind
 * @param {string | Uint8Array} input
 */
const wire = (kind, input) => execFileSync(join(release, "examples/wire"), [kind], { input, maxBuffer: Infinity });

/** @param {object | string} request */
const encode = (request) => wire("request", JSON.stringify(request));

/** @param {Uint8Array} bytes */
function accepted(bytes) {
  const reply = JSON.parse(wire("reply", bytes).toString());
  assert.equal(reply.Refused, undefined);
  return reply;
}

/** @param {object} request */
function ask(request) {
  const bytes = encode(request);
  let reply = new Uint8Array();
  const time = timed(() => (reply = worker.answer(bytes)));
  accepted(reply);
  return time;
}

/**
 * @param {string} kind
 * @param {object} scenario
 */
function study(kind, scenario) {
  let spent = 0;
  const answer = (/** @type {Uint8Array} */ request) => {
    const start = performance.now();
    const reply = worker.answer(request);
    spent += performance.now() - start;
    return accepted(reply);
  };
  const { total } = answer(encode({ Begin: [kind, scenario] })).Begun;
  const next = encode("Continue");
  let done = 0;
  for (; done < total && (done === 0 || spent < PATIENCE); done++) answer(next);
  return `${done < total ? `${done} of ` : ""}${total} in ${shown(spent)}`;
}

/** @param {{ files: Record<string, string>, path: string }} shape */
function measure({ files, path }) {
  const [scenario, selection, window] = [{ files }, { path }, { start: 0, len: 40 }];
  const filter = { hide_unchanged_steps: false, hide_unchanged_paths: false, search: "", collapsed: [] };
  const windows = { steps: window, tree: window, map_rows: window, map_columns: window };
  const query = { selection, seeks: [], filter, revealed: false, ...windows };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch, name), text);
  assert.equal(plan(scenario).status, "planned");
  return {
    "`plan()`": timed(() => plan(scenario)),
    "`plan()` with `trace`": timed(() => plan({ files, trace: true })),
    "`plan()` with `fixes`": timed(() => plan({ files, fixes: true })),
    "Worker: plan and first view": ask({ Show: { scenario, fresh: true, query } }),
    "Worker: why": ask({ Why: { selection: { step: 0, path }, revealed: false } }),
    "Worker: import": ask({ Edit: { scenario: { files: {} }, edit: { Import: files } } }),
    "Worker: redact for a link": ask({ Redact: { scenario } }),
    "Worker: edits": study("Edits", scenario),
    "Worker: groups of versions": study("Versions", scenario),
    "`planlens plan`": command("plan", scratch),
    "`--trace`": command("plan", scratch, "--trace"),
    "`--explain`": command("plan", scratch, "--explain", path),
    "`--fixes`": command("plan", scratch, "--fixes"),
  };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(shapes);
// This lets the optimising compiler start.
measure(shapes.Small());
const columns = names.map((name) => Object.entries(measure(shapes[name]())));
console.log(`| Feature | ${names.join(" | ")} |\n|---|${"--:|".repeat(names.length)}`);
columns[0].forEach(([feature], row) => console.log(`| ${feature} | ${columns.map((it) => it[row][1]).join(" | ")} |`));

const [provider, opened] = [join(scratch, "provider"), mkdtempSync(join(scratch, "opened-"))];
await writeProvider(provider);
writeFileSync(join(opened, "main.tf"), 'resource "acme_thing_140" "x" {}\n');
console.log(`\n| A generated provider of 2,800 files, natively | Time |\n|---|--:|`);
console.log(`| List its resources | ${command("schema", provider)} |`);
console.log(`| Plan one of them | ${command("plan", opened, "--provider", provider)} |`);
rmSync(scratch, { recursive: true });
