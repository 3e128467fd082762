//! An allocator that is quicker than wasm's default.
//!
//! Its code is generic, and so is optimised as the crate that names it is. This one is built for speed.

#![cfg(target_arch = "wasm32")]

use std::alloc::System;

use talc::cell::TalcSyncCell;
use talc::source::GlobalAllocSource;
use talc::wasm::WasmBinning;

/// Growing the memory can set off JavaScript's garbage collector, and first takes a search through every small gap, so it
/// is done in few steps.
const GROWTH: usize = 16 << 20;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<GlobalAllocSource<System>, WasmBinning> =
    TalcSyncCell::new_wasm(GlobalAllocSource::with_block_size(System, GROWTH));
