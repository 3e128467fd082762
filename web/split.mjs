// Cuts the engine's wasm into a core and the parts that few scenarios run. web/js/parts.js fetches a part when it is
// first called, so any division works: the patterns decide only how much a read-only embed downloads.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Each part's Rust modules and functions. */
const PARTS = Object.entries({
  tools: [
    "planlens::import::(paste|provider_schema|start|starter|state::write)",
    "planlens::insight::(edits|fixes::(go_\\w+|Prover|remedy::Remedy>::fix)|markdown|versions)",
    "planlens::view::(edit|study|Session>::(begin|edit|open_tried|resources|study_next))",
    "planlens::(redact|output::json)",
    "planlens_config::edit",
    "planlens_wasm::(input|numbers|plan_packed|stages)",
  ],
  apply: ["planlens::lifecycle::(apply|plausible)"],
  hcl: ["planlens_config::functions::(?!builtin|find|names|Failure)\\w+"],
  regexp: ["planlens_go::stdlib::regexp", "planlens_golib::regexp"],
  numbers: ["num_bigint", "planlens_value::number::binary"],
  framework: [
    "planlens_provider::framework::(function|tftypes::(diff|path|protocol|walk))",
    "planlens_provider::(companions::custom::(?!package)\\w+|hooks::function)",
  ],
  text: ["planlens_go::stdlib::(buffer|iter|lo|maps|math|slices|sort|strconv|strings|sync|text|unicode)"],
  library: [
    "planlens_go::stdlib::(base64|certificate|fmt::scan|hash|hex|io|json|log|net|path|reflect|time)",
    "planlens_provider::companions::(big::(float|int|member)|uuid)",
  ],
});

/** With reference types on, wasm-split would wrap each function that it moves. */
const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];

/**
 * Returns the module of the core and of each part.
 * @param {string} engine A module that still has its functions' names, which are then removed from it.
 */
export function split(engine) {
  const folder = mkdtempSync(join(tmpdir(), "planlens-"));
  const [core, list] = [join(folder, "core.wasm"), join(folder, "list")];
  const names = symbols(binaryen("wasm-opt", engine, "--print-function-map", "--strip-target-features", "-o", engine));
  const graph = callGraph(binaryen("wasm-dis", engine, ...FEATURES));
  let owners = assign(names.slice(-graph.callees.length).map((name) => name.replace(/\\5b\w+\\5d/g, "")), graph);
  const parts = [...new Set(owners)].filter((part) => part !== "core");
  const options = [...FEATURES, "--no-validation", "--symbolmap"];
  copyFileSync(engine, core);
  for (const part of parts) {
    writeFileSync(list, owners.flatMap((owner, index) => (owner === part ? [index] : [])).join("\n"));
    const which = [`--split-funcs=@${list}`, `--placeholder-namespace=${part}`];
    binaryen("wasm-split", core, ...options, ...which, "-o1", core, "-o2", join(folder, `${part}.wasm`));
    // A nameless function is called by its index, which changes with each cut.
    const kept = symbols(readFileSync(`${core}.symbols`, "utf8")).filter((name) => /^\d+$/.test(name));
    owners = kept.map((name) => owners[Number(name)] ?? "core");
  }
  const modules = new Map(["core", ...parts].map((part) => [part, readFileSync(join(folder, `${part}.wasm`))]));
  rmSync(folder, { recursive: true });
  return modules;
}

/**
 * @param {string} tool
 * @param {string[]} words
 */
const binaryen = (tool, ...words) => execFileSync(tool, words, { encoding: "utf8", maxBuffer: Infinity });

/** @param {string} map Lines of `index:name`. */
const symbols = (map) => map.match(/(?<=^\d+:).*/gm) ?? [];

/**
 * The callees of each function, and the functions that are exported or called through a pointer.
 * @param {string} text A module in the text format.
 */
function callGraph(text) {
  const [head, ...bodies] = text.split("\n (func $");
  const indices = (/** @type {string} */ code, /** @type {RegExp} */ pattern) => code.match(pattern)?.map(Number) ?? [];
  const pointed = head.match(/(?<=^ \((elem|export) .*func ).*/gm)?.join(" ") ?? "";
  return { callees: bodies.map((body) => indices(body, /(?<=\(call \$)\d+/g)), roots: indices(pointed, /(?<=(^| )\$)\d+/g) };
}

/**
 * A function belongs to the core if the core calls it, else to the one part that does, else to `common`.
 * @param {string[]} names
 * @param {ReturnType<typeof callGraph>} graph
 */
function assign(names, { callees, roots }) {
  /** @param {string} before What may stand before a part's path in a name. */
  const partsNamed = (before) => {
    const patterns = PARTS.map(([part, paths]) => ({ part, pattern: new RegExp(`${before}(${paths.join("|")})\\b`) }));
    // Equal functions are merged under the name of any one of them, and those that call nothing are often equal.
    const named = names.map((name, index) => (callees[index].length > 0 ? name : ""));
    return named.map((name) => patterns.find(({ pattern }) => pattern.test(name))?.part ?? "core");
  };
  // A generic function that was made for a part's type goes with its callers, or with that type's table of methods.
  const [definedIn, madeFor] = [partsNamed("^[<&]*"), partsNamed("")];
  const owners = names.map(() => "");
  for (const part of ["core", ...PARTS.map(([part]) => part)]) {
    const pointedAt = roots.filter((index) => madeFor[index] === part);
    const defined = part === "core" ? [] : [...names.keys()].filter((index) => definedIn[index] === part);
    const reached = new Set([...pointedAt, ...defined].filter((index) => owners[index] !== "core"));
    for (const index of reached) {
      owners[index] = owners[index] ? "common" : part;
      for (const callee of callees[index]) if (definedIn[callee] === "core" && owners[callee] !== "core") reached.add(callee);
    }
  }
  return owners.map((owner) => owner || "core");
}
