import { readFileSync } from "node:fs";

import { initSync } from "./engine/planlens_wasm.js";

initSync({ module: readFileSync(new URL("engine/planlens_wasm_bg.wasm", import.meta.url)) });

export { plan } from "./engine/planlens_wasm.js";
