import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { config, schema } from "./support/cluster.js";
import { openPlayground, shows } from "./support/playground.js";
import { root } from "./support/server.js";

test("Apply makes a state, and the rounds form a history", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({ "provider.go": schema(), "main.tf": config("first") });
  await shows(app.verdict, /Create/);
  await app.press("Apply");
  await shows(app.verdict, /No changes/);
  await shows(app.row("name").locator(".state"), /"first"/);

  await app.paste("main.tf", config("second"));
  await shows(app.verdict, /Update in place/);
  await app.press("Round 1");
  await shows(app.verdict, /Create.*settles/);
  await shows(app.editor("main.tf"), /"first"/);
  await app.press("Round 2");
  await shows(app.editor("main.tf"), /"second"/);
});

test("what the API returns can be edited, and is checked", async (t) => {
  const app = await openPlayground(t);
  await app.press("Apply");
  await app.press("Edit what the API returned");
  const returned = (/** @type {string} */ name) =>
    JSON.stringify({ "demo_cluster.main": { name, status: { phase: "up", version: "8" } } });

  await app.paste("applied.json", returned("RENAMED"));
  await shows(app.verdict, /The apply fails.*inconsistent result after apply/);
  await app.paste("applied.json", returned("renamed"));
  await shows(app.verdict, /settles/);
  await app.press("Apply");
  await shows(app.verdict, /No changes/);
  await shows(app.row("status.phase").locator(".state"), /"up"/);
});

test("drift is one edit of the state", async (t) => {
  const app = await openPlayground(t);
  await app.press("Apply");
  await shows(app.verdict, /No changes/);
  const state = await app.editor("terraform.tfstate").innerText();
  await app.paste("terraform.tfstate", state.replace('"renamed"', '"drifted"'));
  await shows(app.verdict, /Update in place/);
  await shows(app.output, /"drifted" -> "renamed"/);
});

test("what a refresh found changed is shown above the plan, and Terraform's key to its symbols is not", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({});
  const read = (/** @type {string} */ name) => readFile(`${root}tests/cases/lifecycle/drift-shown-when-relevant/${name}`, "utf8");
  const files = ["provider.go", "main.tf", "terraform.tfstate"].map(async (name) => [name, await read(name)]);
  await app.drop(Object.fromEntries(await Promise.all(files)));
  const plan = app.output.getByRole("tabpanel", { name: "Plan" });
  await shows(plan, /^Note: Objects have changed outside of Terraform.*demo_vm.far has changed/);
  await plan.evaluate((plan) => plan.scrollTo(0, 31 * 18));
  await shows(plan, /─+ +# demo_vm.gone will be created/);
});
