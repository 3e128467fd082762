import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openPlayground, shows } from "./support/playground.js";
import { typeOver } from "./support/visitor.js";
import { eventually } from "./support/waiting.js";

test("a reload, or a look at an example, loses nothing that was typed", async (t) => {
  const app = await openPlayground(t);
  await app.editor("main.tf").press("ControlOrMeta+End");
  await app.page.keyboard.type('output "mine" { value = 1 }');
  await shows(app.output, /mine = 1/);
  await app.page.reload();
  await shows(app.editor("main.tf"), /"mine"/);

  await app.openExample(/null element/);
  await shows(app.verdict, /Create/);
  await app.openExample(/\(edited\)/);
  await shows(app.editor("main.tf"), /"mine"/);
});

test("a draft of the first format opens, and an unreadable one is passed over", async (t) => {
  const app = await openPlayground(t);
  const draft = await readFile(new URL("draft-1.json", import.meta.url), "utf8");
  await app.page.addInitScript((draft) => {
    localStorage.clear();
    localStorage.setItem("planlens.draft.sample", draft);
    localStorage.setItem("planlens.draft.cut", draft.slice(0, 99));
    localStorage.setItem("planlens.draft.empty", JSON.stringify({ ...JSON.parse(draft), saved_at: 9e12, rounds: [] }));
  }, draft);
  await app.page.reload();
  await shows(app.verdict, /Update in place.*Round12/);
  await shows(app.planned("size"), /^2$/);
});

/** How a worker breaks, how far the page's clock must move for that to be noticed, and what the page then says. */
const faults = {
  hangs: { fault: "for (;;);", wait: "00:21", said: /no answer for 20 seconds/ },
  dies: { fault: "throw new RangeError('out of stack');", wait: 0, said: /out of stack/ },
};
for (const [name, { fault, wait, said }] of Object.entries(faults)) {
  test(`a worker that ${name} is restarted, and the draft that causes it does not lock the page`, async (t) => {
    const app = await openPlayground(t);
    await app.page.route(/worker-.*\.js/, async (route) => {
      const fragile = `{
        const post = postMessage;
        self.postMessage = (reply) => {
          if (reply.buffer && new TextDecoder().decode(reply).includes("poison")) { ${fault} }
          post(reply);
        };
      }`;
      await route.fulfill({ contentType: "text/javascript", body: fragile + (await (await route.fetch()).text()) });
    });
    await app.page.clock.install();
    const stops = () =>
      eventually(async () => {
        await app.page.clock.fastForward(wait);
        assert.match(await app.verdict.innerText(), said);
      });
    const named = (/** @type {string} */ name) => `resource "demo_cluster" "main" { name = "${name}" }`;

    await app.page.reload();
    await shows(app.verdict, /Update in place/);
    await typeOver(app.editor("main.tf"), named("poison"));
    await stops();
    await shows(app.planned("name"), /"renamed"/);
    await app.page.reload();
    await stops();
    await shows(app.editor("main.tf"), /poison/);
    await typeOver(app.editor("main.tf"), named("cured"));
    await shows(app.planned("name"), /"cured"/);
  });
}

test("an engine that could not be loaded is tried again", async (t) => {
  const app = await openPlayground(t);
  await app.page.route(/worker-.*\.js/, (route) => route.abort(), { times: 1 });
  await app.page.reload();
  await shows(app.verdict, /could not be loaded/);
  await app.press("Try again");
  await shows(app.verdict, /Update in place/);
});
