import { readFileSync } from "node:fs";

import { initSync } from "./engine/planlens-wasm.js";

initSync({ module: readFileSync(new URL("engine/planlens-wasm_bg.wasm", import.meta.url)) });

export { plan } from "./plan.js";
