import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { config } from "./support/cluster.js";
import { openPlayground, shows } from "./support/playground.js";

test("a reload, or a look at an example, loses nothing that was typed", async (t) => {
  const app = await openPlayground(t);
  await app.editor("main.tf").press("ControlOrMeta+End");
  await app.page.keyboard.type("# mine");
  await app.page.reload();
  await shows(app.editor("main.tf"), /# mine/);

  await app.openExample(/null element/);
  await shows(app.verdict, /Create/);
  await app.openExample(/\(edited\)/);
  await shows(app.editor("main.tf"), /# mine/);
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

const faults = {
  hangs: { fault: "for (;;);", said: /no answer for 20 seconds/ },
  dies: { fault: "throw new RangeError('out of stack');", said: /out of stack/ },
};
for (const [name, { fault, said }] of Object.entries(faults)) {
  test(`a worker that ${name} is restarted, and the inputs are kept`, async (t) => {
    const app = await openPlayground(t);
    await app.page.workers()[0].evaluate(`{
      const post = postMessage;
      self.postMessage = (reply) => { if (reply.Shown) { ${fault} } post(reply); };
    }`);
    await app.paste("main.tf", config("kept").replace(/ {2}id.*\n/, ""));
    await shows(app.verdict, said);
    await app.press("Try again");
    await shows(app.planned("name"), /"kept"/);
  });
}
