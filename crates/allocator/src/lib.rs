//! An allocator that is quicker and smaller than wasm's default.
//!
//! Its code is generic, and so is optimised as the crate that names it is. This one is built for speed.

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
