import assert from "node:assert/strict";
import { test } from "node:test";
import { cluster, config, schema, state, withModifier } from "./support/cluster.js";
import { openPlayground, shows } from "./support/playground.js";

test("bad input is marked in its editor, and the last good result stays", async (t) => {
  const app = await openPlayground(t);
  await app.paste("main.tf", 'resource "demo_cluster" "main" {\n  name = = "é"\n}');
  await shows(app.verdict, /Cannot plan.*main.tf:2.*Stale/);
  await app.editor("main.tf").locator(".cm-lintRange-error, .cm-lintPoint-error").waitFor();
  assert.equal(await app.editor("provider.go").locator(".cm-lintRange-error").count(), 0);
  await shows(app.planned("name"), /"renamed"/);
});

test("pasted text goes where it belongs, and stays text", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({ "terraform.tfstate": schema() });
  await shows(app.notice, /provider.go/);
  await shows(app.editor("provider.go"), /resp.Schema/);
  await app.paste("provider.go", config("<img src=x>"));
  await shows(app.editor("main.tf"), /demo_cluster/);
  await app.pasteOnPage(state);
  await shows(app.verdict, /Update in place/);
  await shows(app.planned("name"), /<img src=x>/);
  assert.equal(await app.page.locator(".results img").count(), 0);
});

test("dropped files go where they belong", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({});
  await app.drop({ "cluster.go": schema(), "main.tf": config("new").replaceAll("\n", "\r\n"), "saved.json": state });
  await shows(app.verdict, /Update in place/);
  await shows(app.editor("cluster.go"), /resp.Schema/);
});

test("a file past the limit is refused by name, and the inputs stay", async (t) => {
  const app = await openPlayground(t);
  await app.drop({ "huge.tfstate": " ".repeat((32 << 20) + 1) });
  await shows(app.notice, /huge.tfstate is past the limit of 32 MiB/);
  await shows(app.verdict, /Update in place/);
});

const shown = {
  format_version: "1.0",
  values: {
    root_module: {
      resources: [{ address: "demo_cluster.main", mode: "managed", type: "demo_cluster", name: "main", values: JSON.parse(state) }],
    },
  },
};
const forms = {
  "a shown state": [shown, { "provider.go": schema(), "main.tf": config("new") }],
  "a shown plan": [
    { format_version: "1.2", planned_values: {}, resource_changes: [], prior_state: shown },
    { "provider.go": schema(), "main.tf": config("new") },
  ],
  "a config in JSON": [
    { resource: { demo_cluster: { main: { id: "c-1", name: "new" } } } },
    { "provider.go": schema(), "terraform.tfstate": state },
  ],
};
for (const [form, [json, others]] of Object.entries(forms)) {
  test(`${form} is recognised when pasted on the page`, async (t) => {
    const app = await openPlayground(t);
    await app.startWith(/** @type {Record<string, string>} */ (others));
    await app.pasteOnPage(JSON.stringify(json));
    await shows(app.output, /name += "old" -> "new"/);
  });
}

test("a provider's schema in JSON becomes Go to edit, with a word on what it lacks", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({});
  const resource = { version: 0, block: { attributes: { size: { type: "string", required: true } } } };
  const provider_schemas = { "example.com/acme/acme": { resource_schemas: { acme_disk: resource, acme_vm: resource } } };
  await app.pasteOnPage(JSON.stringify({ format_version: "1.0", provider_schemas }));
  await shows(app.notice, /no plan modifiers, defaults/);
  await app.press("acme_vm");
  await shows(app.editor("provider.go"), /Add the plan modifiers.*"size": +schema.StringAttribute/);
  await shows(app.output, /acme_vm.\w+ will be created/);
});

test("a second Go file can be added and removed", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({ ...cluster, "provider.go": schema("keepVersion{}") });
  await shows(app.verdict, /not simulated.*keepVersion/);
  await app.press("Add a file");
  await app.page.getByRole("dialog").getByLabel("Name").pressSequentially("keep.go\n");
  await app.paste("keep.go", withModifier().slice(schema("keepVersion{}").length));
  await shows(app.verdict, /Update in place/);
  await app.page.getByRole("tab", { name: "keep.go" }).click();
  await app.press("Remove this file");
  await shows(app.verdict, /not simulated/);
  await app.press("Undo");
  await shows(app.verdict, /Update in place/);
});

test("a step that cannot be run names what is missing, and offers a stub", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({ ...cluster, "provider.go": withModifier("if isFrozen(req.StateValue) { return }") });
  await shows(app.step, /Not simulated.*isFrozen/);
  await shows(app.planned("status"), /not simulated/);
  await app.step.getByRole("button", { name: /Add a stub/ }).click();
  await shows(app.page.getByRole("region", { name: "Provider" }).getByRole("textbox"), /func isFrozen/);
});

test("the framework's release changes the result", async (t) => {
  const app = await openPlayground(t);
  await app.openExample(/write-only value/);
  await shows(app.output, /demo_endpoint.main will be updated/);
  await app.page.getByLabel("Framework").selectOption("1.14.1");
  await shows(app.verdict, /No changes/);
});

test("an input can be made unknown or null from the tree", async (t) => {
  const app = await openPlayground(t);
  await app.openExample(/Which lines/);
  await app.row('keepers["image"]').click();
  await shows(app.path, /^keepers\["image"\]/);
  await app.press("Make unknown");
  await shows(app.row('keepers["image"]').locator(".config"), /unknown/);
  await shows(app.verdict, /1 to replace/);
  await app.press("Undo");
  await shows(app.verdict, /Update in place/);
  await app.row("keepers").click();
  await shows(app.path, /^keepers.*map/);
  await app.press("Make null");
  await shows(app.editor("main.tf"), /keepers = null/);
});

test("sensitive values are masked until revealed", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({
    "provider.go": `"keys": schema.MapAttribute{ElementType: types.StringType, Required: true, Sensitive: true},`,
    "main.tf": `resource "demo_vault" "x" {\n  keys = { canary_key = "canary_value" }\n}`,
  });
  await shows(app.planned("keys"), /sensitive/);
  assert.doesNotMatch(await app.page.locator(".results").innerHTML(), /canary/);
  await app.page.getByLabel("Reveal").check();
  await shows(app.planned('keys["canary_key"]'), /canary_value/);
});

test("the plan masks a secret that Terraform would print, until it is revealed", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({
    "provider.go": `"zone": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
"key": schema.StringAttribute{Required: true, Sensitive: true},`,
    "main.tf": `resource "demo_vault" "x" {\n  zone = "b"\n  key = "canary"\n}
resource "terraform_data" "copy" {\n  input = demo_vault.x.key\n}`,
    "terraform.tfstate": `{ "zone": "a" }`,
  });
  await shows(app.verdict, /1 to replace/);
  await app.page.getByRole("tab", { name: "Plan", exact: true }).click();
  await shows(app.output, /input += \(sensitive value\)/);
  assert.doesNotMatch(await app.page.locator(".results").innerHTML(), /canary/);
  await app.page.getByLabel("Reveal").check();
  await shows(app.output, /input += "canary"/);
  await app.page.getByLabel("Reveal").uncheck();
  await shows(app.output, /input += \(sensitive value\)/);
});

test("a pasted diff is read by its new side", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({
    "provider.go": `"name": schema.StringAttribute{\n-\tRequired: true,\n+\tComputed: true,\n},`,
    "main.tf": `> resource "demo_vault" "x" {\n> }`,
  });
  await shows(app.planned("name"), /unknown/);
});
