import init, { Worker } from "#engine";
import wasm from "#engine.wasm";

const loading = init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => {
  postMessage("loaded");
  return new Worker();
});

addEventListener("message", async ({ data }) => {
  try {
    postMessage((await loading).answer(data));
  } catch (error) {
    postMessage({ Crashed: `${String(error)}.` });
  }
});
