import pageWasm from "#page.wasm";
import readerWasm from "#reader.wasm";

const settings = new URLSearchParams(location.hash.slice(1));
const isReadOnly = settings.has("embed") && !settings.has("editable");
const wasm = fetch(new URL(isReadOnly ? readerWasm : pageWasm, import.meta.url));
const { default: start } = await (isReadOnly ? import("#reader") : import("#page"));
await start({ module_or_path: wasm });
