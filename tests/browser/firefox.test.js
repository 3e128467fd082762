import assert from "node:assert/strict";
import { test } from "node:test";
import { By, Key } from "selenium-webdriver";
import { config, endless, schema, state, withModifier } from "./support/cluster.js";
import { newFirefox } from "./support/firefox.js";
import { serveFolder } from "./support/server.js";
import { eventually } from "./support/waiting.js";

test("Firefox plans, steps, survives an endless recursion and applies", async (t) => {
  const site = await serveFolder();
  t.after(site.close);
  const driver = await newFirefox(t);
  const shows = (/** @type {string} */ selector, /** @type {RegExp} */ pattern) =>
    eventually(async () => assert.match(await driver.findElement(By.css(selector)).getText(), pattern));
  const press = (/** @type {string} */ label) => driver.findElement(By.xpath(`//button[.='${label}']`)).click();
  const paste = async (/** @type {string} */ text, /** @type {RegExp} */ verdict) => {
    await driver.executeScript(
      `const event = new ClipboardEvent("paste", { bubbles: true, dataType: "text/plain", data: arguments[0] });
       document.body.dispatchEvent(event);`,
      text,
    );
    await shows(".verdict", verdict);
  };

  await driver.get(site.url);
  await shows(".verdict", /Update in place/);
  await press("New");
  await shows(".verdict", /Nothing to plan/);
  await paste(["", schema(), "", config("new"), "", state, ""].join("\n```\n"), /Update in place/);
  await shows(".story", /never called/);
  await driver.actions().sendKeys(Key.ARROW_LEFT).perform();
  await shows(".story", /status is computed and not configured/);

  await paste(endless, /Cannot plan/);
  await shows(".outputs", /recurs|deep/i);
  await paste(withModifier(), /Update in place/);
  await shows(".outputs", /cluster_status = "READY" -> \(known after apply\)/);
  await press("Apply");
  await shows(".verdict", /No changes/);
});
