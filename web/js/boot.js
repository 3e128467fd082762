import init, { start } from "#page";
import wasm from "#page.wasm";

await init({ module_or_path: new URL(wasm, import.meta.url) });
await start();
