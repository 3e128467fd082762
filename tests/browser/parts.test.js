// A read-only embed starts with the engine's core, and fetches each other part when a scenario calls into it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage } from "./support/chromium.js";
import { newFirefox } from "./support/firefox.js";
import { lessons } from "./support/lessons.js";
import { shows, site } from "./support/playground.js";
import { files, fragmentOf } from "./support/sharing.js";
import { eventually } from "./support/waiting.js";

const fetched = () => site.downloads.flatMap((path) => path.match(/(?<=engine-)[a-z]+|planlens-wasm_bg/) ?? []).sort();

/** @param {Record<string, string>} files */
function link(files, settings = "embed") {
  site.downloads.length = 0;
  return `${site.url}#${settings}&${fragmentOf({ scenario: { files } })}`;
}

const callsLibraries = {
  "provider.go": `"name": schema.StringAttribute{Required: true},
"id": schema.StringAttribute{
  Optional: true, Computed: true,
  Default: stringdefault.StaticString(strings.ToUpper(regexp.MustCompile("[aeiou]").ReplaceAllString(url.QueryEscape("a b"), "x"))),
},`,
  "main.tf": `resource "demo_db" "x" { name = format("%.2f", 1 / 3) }`,
};

test("a plain scenario needs only the core", async (t) => {
  const page = await newPage(t);
  await page.goto(link(files));
  await shows(page.locator(".verdict"), /Update in place/);
  assert.deepEqual(fetched(), ["core"]);
});

test("each part that a scenario calls is fetched, and no other", async (t) => {
  const page = await newPage(t);
  await page.goto(link(callsLibraries));
  await shows(page.locator(".verdict"), /Create/);
  await shows(page.locator("body"), /id += "X\+B".*name += "0.33"/s);
  assert.deepEqual(fetched(), ["common", "core", "hcl", "library", "numbers", "regexp", "text"]);
});

test("Firefox fetches parts too", async (t) => {
  const firefox = await newFirefox(t);
  await firefox.get(link(callsLibraries));
  await eventually(async () => assert.match(await firefox.findElement({ css: "body" }).getText(), /"X\+B"/));
});

test("what a visitor types never decides what is fetched", async (t) => {
  for (const settings of ["embed&editable", ""]) {
    const page = await newPage(t);
    await page.goto(link(callsLibraries, settings));
    await shows(page.locator(".verdict"), /Create/);
    assert.deepEqual(fetched(), ["planlens-wasm_bg"]);
  }
});

test("a part that cannot be fetched is said to be missing", async (t) => {
  const page = await newPage(t);
  await page.context().route(/engine-regexp/, (route) => route.fulfill({ status: 404 }));
  await page.goto(link(callsLibraries));
  await shows(page.locator("body"), /A part of the engine could not be loaded/);
});

test("every lesson shows the plan that real Terraform printed", async (t) => {
  const page = await newPage(t);
  for (const { folder, scenario, actions } of lessons) {
    await page.goto("about:blank");
    await page.goto(`${site.url}#embed&${fragmentOf({ scenario })}`);
    await eventually(async () => {
      await page.getByRole("tab", { name: "Plan" }).click();
      assert.ok((await page.locator("body").textContent())?.includes(actions ?? "The plan fails"), folder);
    });
  }
});
