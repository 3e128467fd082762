// The tarball, as someone gets it who installs it in an empty folder.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, globSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { newPage } from "../browser/support/chromium.js";
import { root, serveFolder } from "../browser/support/server.js";

const folder = mkdtempSync(join(tmpdir(), "planlens-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * @param {string} program
 * @param {string[]} args
 */
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });

/**
 * @param {string} name
 * @param {string} text
 */
const write = (name, text) => writeFileSync(join(folder, name), text);

/** @param {string} scenario */
function filesIn(scenario) {
  const names = readdirSync(scenario).filter((name) => !name.endsWith(".txt"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(scenario, name), "utf8")]));
}

const { version } = JSON.parse(readFileSync(`${root}target/npm/package.json`, "utf8"));
write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", `${root}target/planlens-${version}.tgz`);
const { plan } = await import(pathToFileURL(join(folder, "node_modules/planlens/node.js")).href);

const recorded = `${root}tests/cases/starter/modifier-under-unknown-parent-1.19.0`;
cpSync(recorded, join(folder, "case"), { recursive: true });
const files = filesIn(recorded);
const names = Object.keys(files).filter((name) => !name.endsWith(".json"));
const expected = JSON.parse(readFileSync(join(recorded, "expected.json"), "utf8")).resource_changes[0].change;

/** @param {Record<string, unknown>} change */
function assertAsRecorded(change) {
  for (const key of ["actions", "before", "after", "after_unknown"]) assert.deepEqual(change[key], expected[key], key);
}

test("it plans a recorded case in Node", () => {
  const input = JSON.stringify({ files });
  write("plan.js", `import { plan } from "planlens"; console.log(JSON.stringify(plan(${input})));`);
  assertAsRecorded(JSON.parse(run("node", "plan.js")).resource_changes[0].change);
});

/**
 * JSON.stringify writes -0 as 0, and the id that is made up for `terraform_data` depends on the platform's word size.
 * @param {string} json
 */
const comparable = (json) => JSON.parse(JSON.stringify(JSON.parse(json)).replace(/[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}/g, "ID"));

// The other suites run builds with other options, and smaller limits.
test("it gives what the command line prints, for every recorded case", () => {
  execFileSync("cargo", ["build", "--quiet", "--locked", "--package", "planlens-cli"], { cwd: root });
  for (const scenario of globSync(`${root}{gallery,tests/cases/*}/*/case.json`).map(dirname)) {
    const { framework = "1.19.0" } = JSON.parse(readFileSync(join(scenario, "case.json"), "utf8"));
    const words = ["plan", scenario, "--json", "--trace", "--framework", framework];
    const printed = spawnSync(`${root}target/debug/planlens`, words, { encoding: "utf8", maxBuffer: Infinity }).stdout;
    const returned = JSON.stringify(plan({ files: filesIn(scenario), framework, trace: true }));
    assert.deepEqual(comparable(returned), comparable(printed), scenario);
  }
});

test("it refuses a runaway within 1 GiB of memory, and within its stack", () => {
  const go = (/** @type {string} */ body) => ({
    "provider.go": `func (r *thing) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
      ${body}
      resp.Schema = schema.Schema{}
    }`,
    "main.tf": 'resource "demo_thing" "x" {}',
  });
  const hcl = (/** @type {string} */ value) => ({ "main.tf": `output "o" { value = ${value} }` });
  const runaways = [
    [go("for {}"), /step limit/],
    [go("var f func(); f = func() { f() }; f()"), /depth limit/],
    [go('m := map[string]any{}; m["a"] = m; json.Marshal(m)'), /depth limit/],
    [go('for s := "a"; ; { s += s }'), /memory limit/],
    [go(`_ = ${"(".repeat(9999)}1${")".repeat(9999)}`), /the limit is 256/],
    [hcl("[".repeat(9999) + "]".repeat(9999)), /64 levels/],
    [hcl("[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1]]]"), /5000000 values/],
  ];
  for (const [files, refusal] of runaways) {
    write("runaway.js", `import { plan } from "planlens"; console.log(plan(${JSON.stringify({ files })}).diagnostics);`);
    assert.match(run("node", "--wasm-max-mem-pages=16384", "runaway.js"), /** @type {RegExp} */ (refusal));
  }
});

test("it refuses an argument of another shape", () => {
  for (const input of [undefined, {}, { files: [""] }, { files: { a: 1 } }, { files, trace: 1 }, { files, framework: 1 }]) {
    assert.throws(() => plan(input), TypeError);
  }
});

for (const page of ["npm/README.md", "docs/javascript.md"]) {
  test(`the example in ${page} prints what its comments say`, () => {
    const [, example] = readFileSync(root + page, "utf8").split(/```(?:js)?/);
    write("example.js", example);
    const promised = [...example.matchAll(/\/\/ (.*\n)/g)].map(([, line]) => line);
    assert.equal(run("node", "example.js"), promised.join(""));
  });
}

test("its types accept a right call and refuse a wrong one", () => {
  write(
    "typed.ts",
    `import { plan, type Output } from "planlens";
     const output: Output = plan({ files: {}, trace: true });
     const summary: string = output.diagnostics[0].summary;
     // @ts-expect-error
     plan({ files: [summary.length] });`,
  );
  assert.equal(run(`${root}node_modules/.bin/tsc`, "--strict", "--noEmit", "--module", "nodenext", "typed.ts"), "");
});

test("it serves a working embed, and plans in a browser", async (t) => {
  write(
    "index.html",
    `<!doctype html>
     <script type="importmap">{ "imports": { "planlens": "./node_modules/planlens/browser.js" } }</script>
     <script src="node_modules/planlens/playground/embed.js" defer></script>
     <plan-lens src="${names.map((name) => `case/${name}`).join(" ")}"></plan-lens>`,
  );
  const site = await serveFolder(folder);
  t.after(site.close);
  const page = await newPage(t);
  await page.goto(site.url);
  await page.locator("iframe").contentFrame().locator(".verdict", { hasText: "Update in place" }).waitFor();
  const input = JSON.stringify({ files });
  assertAsRecorded(await page.evaluate(`import("planlens").then(({ plan }) => plan(${input}).resource_changes[0].change)`));
});
