/// <reference lib="esnext.disposable" />

export type * from "./engine/planlens-wasm.js";
export { plan } from "./engine/planlens-wasm.js";
