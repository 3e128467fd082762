import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons } from "./support/lessons.js";
import { openPlayground, shows } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

test("every example shows the plan that real Terraform printed", async (t) => {
  const app = await openPlayground(t);
  for (const { folder, title, actions } of lessons) {
    await app.openExample(title);
    await shows(app.page.getByRole("region", { name: "Example" }), new RegExp(title.replace(/\W/g, ".")));
    await eventually(async () => {
      await app.output.getByRole("tab", { name: "Plan" }).click();
      if (actions) assert.ok((await app.output.textContent())?.includes(actions), folder);
      else assert.match(await app.verdict.innerText(), /The plan fails/, folder);
    });
    assert.doesNotMatch(await app.verdict.innerText(), /not simulated|Cannot plan/, folder);
  }
});

test("an example opens on its own files, whatever was in view before", async (t) => {
  const app = await openPlayground(t);
  await app.openExample(/result inconsistent/);
  await shows(app.editor("applied.json"), /etag/);
  await app.openExample(/never settle/);
  await shows(app.output, /demo_database/);
  await shows(app.editor("terraform.tfstate"), /demo_database/);
});
