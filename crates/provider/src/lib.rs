//! Turns a provider's Go source into the engine's schemas and hooks.
//!
//! | Module | Job |
//! |---|---|
//! | `packages`, `framework`, `companions` | The packages that providers import, written in Rust |
//! | `catalog`, `fragment`, `left_out` | Finding resources and functions, in a repository or in loose code |
//! | `schema`, `hooks` | The engine's view of them |
//! | `stub`, `unsupported` | What to tell the user about code that is missing, or is not the framework's |
//! | `session` | The interpreter, and what each call did |

mod catalog;
mod companions;
mod configure;
mod fragment;
mod framework;
mod hooks;
mod left_out;
mod packages;
mod provider;
mod schema;
mod session;
mod stub;
mod unsupported;

use std::rc::Rc;

use planlens_engine::Release;
pub use planlens_go::with_shared_budget;
use planlens_source::Sources;
pub use provider::GoProvider;
pub use schema::first_missing;
pub use stub::Stub;

/// Reads the `*.go` and `go.mod` files, apart from tests and vendored code. Nothing is parsed until it is asked for.
pub fn load(sources: &Sources, release: Release) -> Rc<GoProvider> {
    Rc::new(GoProvider::new(sources, release))
}

/// Whether [`load`] reads a file with this path.
pub fn is_provider_source(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    let file = parts.next().unwrap_or_default();
    (file == "go.mod" || file.ends_with(".go") && !file.ends_with("_test.go"))
        && !parts.any(|folder| matches!(folder, "vendor" | "testdata"))
}
