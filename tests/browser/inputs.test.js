import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), state);
  await app.page.keyboard.press("ControlOrMeta+v");
  await shows(app.verdict, /Update in place/);
  await shows(app.planned("name"), /<img src=x>/);
  assert.equal(await app.page.locator(".results img").count(), 0);
});

test("dropped files go where they belong", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({});
  const dataTransfer = await app.page.evaluateHandle(
    (files) => {
      const data = new DataTransfer();
      for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
      return data;
    },
    { "cluster.go": schema(), "main.tf": config("new").replaceAll("\n", "\r\n"), "saved.json": state },
  );
  await app.page.dispatchEvent("body", "dragenter", { dataTransfer });
  await app.page.dispatchEvent(".drop-zone", "drop", { dataTransfer });
  await shows(app.verdict, /Update in place/);
  await shows(app.editor("cluster.go"), /resp.Schema/);
});

test("a provider's folder offers its resources, and one gets a starter config", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "provider-"));
  t.after(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "internal"));
  await writeFile(join(folder, "go.mod"), "module x\n\nrequire github.com/hashicorp/terraform-plugin-framework v1.15.0\n");
  for (const name of ["cluster", "network"]) {
    const source = `package internal
      type ${name} struct{}
      func (r *${name}) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
        resp.TypeName = "acme_${name}"
      }
      func (r *${name}) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
        ${schema()}
      }`;
    await writeFile(join(folder, "internal", `${name}.go`), source);
  }

  const app = await openPlayground(t);
  await app.page.getByLabel("Open provider").setInputFiles(folder);
  await app.page.getByLabel("Search resources").fill("net");
  await shows(app.page.getByRole("dialog").getByRole("listitem"), /^acme_network$/);
  await app.page.keyboard.press("Enter");
  await shows(app.verdict, /Create/);
  await shows(app.editor("main.tf"), /resource "acme_network".*name/);
  await shows(app.editor("internal/network.go"), /acme_network/);
  assert.equal(await app.page.getByLabel("Framework").inputValue(), "1.15.0");

  await app.page.reload();
  await shows(app.verdict, /Create/);
});

test("a second Go file can be added and removed", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({ ...cluster, "provider.go": schema("keepVersion{}") });
  await shows(app.verdict, /not simulated.*keepVersion/);
  await app.press("Add a file");
  await app.page.keyboard.type("keep.go\n");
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
