// The page, as a visitor uses it.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/** @import { Locator, Page } from "playwright-core" */

/**
 * Waits until an element's text matches.
 * @param {Locator} element
 * @param {RegExp} pattern
 */
export async function shows(element, pattern) {
  const text = async () => (await element.allTextContents()).join("\n");
  for (let tries = 0; tries < 600 && !pattern.test(await text()); tries++) await setTimeout(50);
  assert.match(await text(), pattern);
}

export class Playground {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.verdict = page.getByRole("region", { name: "Verdict" });
    this.step = page.getByRole("region", { name: "Selected step" });
    this.steps = page.getByRole("listbox", { name: "Steps" });
    this.tree = page.getByRole("treegrid");
    this.map = page.getByRole("grid", { name: "Paths by step" });
    this.path = page.getByRole("group", { name: "Selected path" });
    this.output = page.getByRole("region", { name: "Output" });
    this.notice = page.locator(".notice");
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  /** @param {string} file */
  editor(file) {
    return this.page.getByRole("textbox", { name: file, exact: true });
  }

  /**
   * Pastes over a whole file.
   * @param {string} file
   * @param {string} text
   */
  async paste(file, text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.editor(file).focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
    await this.editor(file).blur();
  }

  /** @param {Record<string, string>} files */
  async startWith(files) {
    await this.press("New");
    await shows(this.verdict, /Nothing to plan/);
    for (const [file, text] of Object.entries(files)) await this.paste(file, text);
  }

  /** @param {string | RegExp} title */
  async openExample(title) {
    await this.press("Examples");
    await this.page.getByRole("dialog").getByRole("button", { name: title }).first().click();
  }

  /** @param {string} path */
  row(path) {
    return this.tree.locator(`[data-path='${path}']`);
  }

  /**
   * A path's planned value after the selected step.
   * @param {string} path
   */
  planned(path) {
    return this.row(path).locator(".plan .after");
  }

  /** Selects the next step, and waits for it. */
  async next() {
    const position = Number(await this.step.getByRole("slider").inputValue());
    await this.press("Next step");
    await shows(this.step, new RegExp(`Step ${position + 2} of`));
  }
}
