// The gallery as it lies on disk, with what real Terraform printed for each lesson.

import { readdirSync, readFileSync } from "node:fs";
import { root } from "./server.js";

export const lessons = readdirSync(`${root}gallery`).map((folder) => {
  const path = `${root}gallery/${folder}`;
  const texts = readdirSync(path).map((name) => [name, readFileSync(`${path}/${name}`, "utf8")]);
  /** @type {Record<string, string>} */
  const { "case.json": about, "expected.txt": printed = "", ...files } = Object.fromEntries(texts);
  delete files["expected.json"];
  const { title, framework } = JSON.parse(about);
  return {
    folder,
    /** @type {string} */
    title: title.replaceAll("`", ""),
    scenario: { files, framework },
    /** The start of the plan's text, on one line. A plan that fails has none. */
    actions: printed.match(/^ {1,2}# [^]*/m)?.[0].split("\n").slice(0, 8).join(""),
  };
});
