import init from "./engine/planlens-wasm.js";

await init();

export { plan } from "./plan.js";
