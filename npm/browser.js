import init from "./engine/planlens_wasm.js";

await init();

export { plan } from "./engine/planlens_wasm.js";
