// The page, as a visitor uses it.

import { shows } from "./waiting.js";

/** @import { Locator, Page } from "playwright-core" */

/**
 * Selects all of an editor's text, and types another.
 * @param {Locator} editor
 * @param {string} text
 */
export async function typeOver(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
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
    await this.editor(file).press("ControlOrMeta+a");
    await this.pasteOnPage(text);
    await this.editor(file).blur();
  }

  /**
   * Pastes wherever the focus is.
   * @param {string} text
   */
  async pasteOnPage(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** @param {Record<string, string>} files */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const data = new DataTransfer();
      for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
      return data;
    }, files);
    await this.page.dispatchEvent("body", "dragenter", { dataTransfer });
    await this.page.dispatchEvent(".drop-zone", "drop", { dataTransfer });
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
    const position = Number((await this.step.innerText()).match(/Step (\d+) of/)?.[1]);
    await this.press("Next step");
    await shows(this.step, new RegExp(`Step ${position + 1} of`));
  }
}
