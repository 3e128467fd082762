import assert from "node:assert/strict";
import { test } from "node:test";
import { cluster, endless, withModifier } from "./support/cluster.js";
import { openPlayground, shows } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

test("stepping shows why a nested modifier is never called, and a custom one mends it", async (t) => {
  const app = await openPlayground(t);
  await app.startWith(cluster);
  await shows(app.verdict, /Update in place.*1 value unknown/);

  await app.steps.getByRole("option", { name: /name differs/ }).click();
  await shows(app.step, /name differs from the state/);
  await shows(app.planned("status.version"), /"7.5"/);
  await app.next();
  await shows(app.step, /status is computed and not configured, so it becomes unknown/);
  await shows(app.planned("status"), /^unknown$/);
  await shows(app.planned("status.version"), /^unknown via status$/);
  await app.next();
  await shows(app.step, /Skipped.*UseStateForUnknown on status.version is never called.*parent status is unknown/);

  await app.paste("provider.go", withModifier());
  await app.steps.getByRole("option", { name: /keepVersion/ }).click();
  await shows(app.planned("status.version"), /^"7.5"$/);
  await shows(app.planned("status.cluster_status"), /^unknown$/);
  await shows(app.planned("status"), /holds an unknown/);
  await shows(app.page.locator(".lit-ran"), /children := req.StateValue.Attributes/);

  await app.paste("provider.go", endless);
  await shows(app.output, /recurs|deep/i);
  await app.paste("provider.go", withModifier());
  await shows(app.verdict, /Update in place/);
});

test("keys, the scrubber and play move among the steps", async (t) => {
  const app = await openPlayground(t);
  await app.steps.press("Home");
  await shows(app.step, /Step 1 of/);
  await app.steps.blur();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await app.page.keyboard.press(key);
  await shows(app.step, /Step 3 of/);
  await app.step.getByRole("slider").fill("4");
  await shows(app.step, /Step 5 of/);
  await app.press("Play");
  await shows(app.step, /Step 9 of 9/);
  await app.press("Play");
  await app.press("Pause");
  await app.step.getByRole("button", { name: "Play" }).waitFor();
  await shows(app.step, /Step [1-8] of/);
  await app.steps.press("End");
  await shows(app.step, /updated in place/);
});

test("source, step and path lead to each other", async (t) => {
  const app = await openPlayground(t);
  await shows(app.page.locator(".lit-subject"), /UseStateForUnknown/);

  await app.editor("main.tf").getByText('"renamed"').click();
  await shows(app.path, /^name.*required/);
  await shows(app.page.locator(".lit-path"), /"name": schema.StringAttribute/);

  await app.row("status.phase").click();
  await app.path.getByRole("button", { name: /becomes unknown/ }).click();
  await shows(app.step, /status is computed and not configured/);

  await app.editor("provider.go").getByText("UseStateForUnknown").click();
  await shows(app.step, /never called/);

  await app.map.locator("[data-path='name']").getByRole("gridcell").nth(1).click();
  await shows(app.step, /Step 2 of/);
  await shows(app.path, /^name/);
});

test("the selected step's line is brought into view, however far down a long file it is", async (t) => {
  const app = await openPlayground(t);
  const filler = `// ${"A comment that wraps. ".repeat(9)}\n\n`.repeat(300);
  await app.startWith({ ...cluster, "provider.go": filler + cluster["provider.go"] + filler });
  await shows(app.step, /never called/);
  await eventually(async () => {
    const pane = await app.page.getByRole("region", { name: "Provider" }).boundingBox();
    const line = await app.page.locator(".lit-subject").boundingBox();
    assert.ok(pane && line && line.y > pane.y && line.y + line.height < pane.y + pane.height);
  });
});

test("hovering in the source shows the selected step's values", async (t) => {
  const app = await openPlayground(t);
  await app.editor("provider.go").getByText('"version"').hover();
  await shows(app.page.getByRole("tooltip"), /status.version.*prior state"7.5".*plan afterunknown/);
});

test("paths can be searched, folded, copied and hidden", async (t) => {
  const app = await openPlayground(t);
  await app.startWith(cluster);
  const paths = app.tree.getByRole("rowheader");
  await shows(paths, /^id\nname\nstatus\ncluster_status\nversion$/);

  await app.page.keyboard.press("/");
  await app.page.keyboard.type("VERS");
  await shows(paths, /^status\nversion$/);
  await app.press("Copy path");
  assert.equal(await app.page.evaluate(() => navigator.clipboard.readText()), "status.version");
  await app.page.getByRole("searchbox").fill("");

  await app.row("name").click();
  await app.tree.press("ArrowDown");
  await shows(app.path, /^status.*object/);
  await app.tree.press("Enter");
  await shows(paths, /^id\nname\nstatus$/);

  await app.page.getByRole("region", { name: "Values" }).getByLabel("Hide unchanged").check();
  await shows(paths, /^name\nstatus$/);
  await app.page.getByRole("region", { name: "Steps" }).getByLabel("Hide unchanged").check();
  await shows(app.steps, /^(?!.*Refresh).*differs from state/);
});

test("only the rows in view are drawn, of 10,000 elements", async (t) => {
  const app = await openPlayground(t);
  await app.startWith({
    "provider.go": `"rules": schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
      Attributes: map[string]schema.Attribute{
        "port": schema.Int64Attribute{Required: true},
        "id":   schema.StringAttribute{Computed: true},
      }}},`,
    "main.tf": `resource "demo_wall" "x" {
      rules = flatten([for a in range(100) : [for b in range(100) : { port = a * 100 + b }]])
    }`,
  });
  await shows(app.verdict, /Create.*10000 values unknown/);
  await app.tree.press("End");
  await shows(app.planned("rules[9999].port"), /^9999$/);
  await app.steps.press("End");
  await shows(app.steps.getByRole("option", { selected: true }), /Choose the action/);
  await eventually(async () => {
    const [map, label] = await Promise.all([app.map, app.map.getByRole("rowheader").last()].map((it) => it.boundingBox()));
    assert.ok((await app.map.evaluate((map) => map.scrollLeft)) > 100_000);
    assert.equal(label?.x, map?.x, "the map's paths stay in view");
  });
  await app.tree.evaluate((tree) => tree.scrollTo(0, tree.scrollHeight / 2));
  await app.row("rules[5001].port").click();
  await shows(app.path, /^rules\[5001\].port/);
  assert.ok((await app.page.locator(".results *").count()) < 4000);
});
