//! A parser and interpreter for Go. It knows nothing of Terraform: a [`Host`] supplies packages written in Rust.
//!
//! Every [`Value`] carries its [`Type`]. An interface value is simply the value that it holds, or [`Value::NIL`].
//! Whatever is missing is an [`Opaque`] value, which flows silently until it reaches a branch or a result.
//!
//! # Writing a package
//!
//! A package is a function from a member's name to the member, so nothing is built until code asks for it.
//!
//! ```
//! use planlens_go::{Definition, Error, Member, Object, Pointer, Type, native};
//!
//! #[derive(Clone, Default)]
//! struct Counter(i64);
//!
//! impl Object for Counter {
//!     fn go_type(&self) -> Type {
//!         Type::host("example.com/count", "Counter", || {
//!             Definition::object(Counter::default())
//!                 .methods(|name| Some(match name {
//!                     "Total" => native!(|this: &Counter| this.0),
//!                     _ => return None,
//!                 }))
//!                 .pointer_methods(|name| Some(match name {
//!                     "Add" => native!(|this: Pointer, ..amounts: i64| {
//!                         this.update(|counter: &mut Counter| counter.0 += amounts.iter().sum::<i64>())?
//!                     }),
//!                     _ => return None,
//!                 }))
//!         })
//!     }
//! }
//!
//! fn package(name: &str) -> Option<Member> {
//!     Some(match name {
//!         "Counter" => Counter::default().go_type().into(),
//!         "Limit" => Member::constant(100),
//!         "Parse" => native!(|text: &str| text.parse::<i64>().map_err(Error::new)).into(),
//!         "Twice" => native!(|go, action: planlens_go::Value| {
//!             go.call(&action, &[])?;
//!             go.call(&action, &[])?
//!         }).into(),
//!         _ => return None,
//!     })
//! }
//! # assert!(package("Twice").is_some());
//! ```
//!
//! | Go declaration | In a host package |
//! |---|---|
//! | `struct` with exported fields | `Definition::new(Type::structure([Field::new("Name", Type::STRING)]))` |
//! | `struct` with private state | [`Definition::object`], or an [`Object`] in an unexported field |
//! | `interface` | `Definition::new(Type::interface(["Summary", "Detail"]))` |
//! | named slice, map or number | `Definition::new(Type::slice(element))`, `Definition::new(Type::INT64)` |
//! | function type | `Definition::new(Type::FUNC)` |
//! | alias | the same [`Type`] under another name |

mod host;
mod interpreter;
mod meter;
mod program;
pub mod stdlib;
mod stop;
pub mod syntax;
mod types;
pub mod utf8;
mod value;

pub use host::{Arguments, Error, FromGo, Host, IntoGo, Member, Native, Object, Typed};
pub use interpreter::{Assumption, Go, Run};
pub use meter::with_shared_budget;
pub use program::{Package, Piece, PieceKind, name_of_path};
pub use stop::{Absence, Limit, Opaque, Panic, Problem, Result, Stop};
pub use types::{Definition, Field, Kind, Type};
pub use value::{Data, Func, Items, Map, Pointer, Slice, Str, Value};
