// What web/bundle.mjs supplies.

declare module "#page" {
  export default function start(options: { module_or_path: Promise<Response> }): Promise<unknown>;
}

declare module "#reader" {
  export { default } from "#page";
}

declare module "#engine" {
  export default function init(options: { module_or_path: URL }): Promise<WebAssembly.Exports>;
  export function importAlso(imports: WebAssembly.Imports): void;
  export class Worker {
    answer(request: Uint8Array): Uint8Array<ArrayBuffer>;
  }
}

declare module "*.wasm" {
  const url: string;
  export default url;
}

declare const WORKER_FILE: string;
declare const EXAMPLES: string;
declare const ENGINE_PARTS: Record<string, string>;
