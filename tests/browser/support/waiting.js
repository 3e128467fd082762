// Tests wait for conditions. Time only decides when one that never holds is reported.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/** Far past what a busy machine needs. Set PATIENCE_MS to see failures sooner. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/**
 * Repeats assertions until they hold.
 * @param {() => Promise<void>} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(50);
  }
}

/**
 * Waits until an element's text matches.
 * @param {import("playwright-core").Locator} element
 * @param {RegExp} pattern
 */
export const shows = (element, pattern) =>
  eventually(async () => assert.match((await element.allTextContents()).join("\n"), pattern));
