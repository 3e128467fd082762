/// <reference lib="esnext.disposable" />

import type { Input, Output } from "./engine/planlens-wasm.js";

export type * from "./engine/planlens-wasm.js";

/** Plans a scenario. Bad files give diagnostics: it throws only if the argument has the wrong shape. */
export function plan(input: Input): Output;
