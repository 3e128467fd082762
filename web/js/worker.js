// Requests and replies are bytes. A text says that the engine has loaded, or else why it stopped.

import init, { Worker } from "#engine";
import wasm from "#engine.wasm";

import { loadInParts } from "./parts.js";

const engine = self.name === "parts" ? loadInParts() : init({ module_or_path: new URL(wasm, import.meta.url) });
const loading = engine.then(() => {
  postMessage("loaded");
  return new Worker();
});

addEventListener("message", async ({ data }) => {
  try {
    const reply = (await loading).answer(data);
    postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    postMessage(`${String(error)}.`);
  }
});
