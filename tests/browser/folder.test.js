import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPlayground, shows } from "./support/playground.js";
import { typeOver } from "./support/visitor.js";

const framework = "github.com/hashicorp/terraform-plugin-framework";

/**
 * @param {string} place
 * @param {string} name
 * @param {string} [more] Another attribute.
 */
const source = (place, name, more = "") => `package ${place}
  import (
    "context"
    "${framework}/resource"
    "${framework}/resource/schema"
  )
  type ${name} struct{}
  func (r *${name}) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
    resp.TypeName = "acme_${name}"
  }
  func (r *${name}) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
    resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}, ${more}}}
  }`;

const folder = await mkdtemp(join(tmpdir(), "provider-"));
after(() => rm(folder, { recursive: true }));
await writeFile(join(folder, "go.mod"), `module x\n\nrequire ${framework} v1.15.0\n`);
for (const [place, name] of [["internal", "cluster"], ["internal", "network"], ["vendor", "foreign"]]) {
  await mkdir(join(folder, place), { recursive: true });
  await writeFile(join(folder, place, `${name}.go`), source(place, name));
}

test("a provider's folder offers its resources, one gets a starter config, and a reload keeps it all", async (t) => {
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
  await app.press("Resources");
  await app.press("acme_cluster");
  await shows(app.output, /acme_cluster.\w+ will be created/);
});

test("a folder's Go can be edited, and each edit holds while the config changes", async (t) => {
  const app = await openPlayground(t);
  await app.page.getByLabel("Open provider").setInputFiles(folder);
  await app.press("acme_network");
  await shows(app.verdict, /Create/);
  for (const name of ["id", "etag"]) {
    await typeOver(app.editor("internal/network.go"), source("internal", "network", `"${name}": schema.StringAttribute{Computed: true}`));
    await shows(app.planned(name), /unknown/);
    await typeOver(app.editor("main.tf"), `resource "acme_network" "x" { name = "with ${name}" }`);
    await shows(app.output, new RegExp(`{ +\\+ ${name} += \\(known after apply\\) +\\+ name = "with ${name}"`));
  }
});

test("a dropped folder shows its progress, and then its own resources", async (t) => {
  const app = await openPlayground(t);
  const slowDisk = await app.page.evaluateHandle(() => {
    const { promise, resolve } = Promise.withResolvers();
    File.prototype.text = async function () {
      await promise;
      return Blob.prototype.text.call(this);
    };
    return { release: () => resolve(undefined) };
  });
  // Only the browser's own drag can carry a folder.
  const browser = await app.page.context().newCDPSession(app.page);
  const drag = { x: 800, y: 400, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  await browser.send("Input.dispatchDragEvent", { type: "dragEnter", ...drag });
  await app.page.getByText("Drop to open").waitFor();
  await browser.send("Input.dispatchDragEvent", { type: "dragOver", ...drag });
  await browser.send("Input.dispatchDragEvent", { type: "drop", ...drag });

  await shows(app.notice, /Reading 3 files/);
  assert.equal(await app.notice.getByRole("progressbar").getAttribute("max"), "3");
  await slowDisk.evaluate((disk) => disk.release());
  await shows(app.page.getByRole("dialog").getByRole("listitem"), /^acme_cluster\nacme_network$/);
});
