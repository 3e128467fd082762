export type * from "./engine/planlens_wasm.js";
export { plan } from "./engine/planlens_wasm.js";
