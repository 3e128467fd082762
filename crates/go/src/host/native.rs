//! Functions written in Rust.

use std::rc::Rc;

use crate::{FromGo, Go, Result, Stop, Value};

/// Makes a [`Native`] from a closure with typed parameters.
///
/// - Parameters are any [`FromGo`] types, and the result is any [`IntoGo`](crate::IntoGo) type.
/// - A first parameter without a type is the `&mut Go`.
/// - `..rest: T` takes variadic arguments as a `Vec<T>`, spread or not.
/// - `_` skips an argument, such as a context.
/// - The body may use `?` and `return Ok(result)`.
/// - Only a `move` closure may capture. It is larger in wasm.
///
/// An opaque argument makes the whole call opaque, unless its parameter is a [`Value`].
#[macro_export]
macro_rules! native {
    (|| $body:expr) => { $crate::native!(|_go| $body) };
    (move || $body:expr) => { $crate::native!(move |_go| $body) };
    (| $($rest:tt)*) => { $crate::native!(@go [plain] $($rest)*) };
    (move | $($rest:tt)*) => { $crate::native!(@go [capturing move] $($rest)*) };

    (@go $how:tt $go:ident, $($rest:tt)*) => { $crate::native!(@next $how $go arguments [] $($rest)*) };
    (@go $how:tt $go:ident | $body:expr) => { $crate::native!(@next $how $go arguments [] | $body) };
    (@go $how:tt $($rest:tt)*) => { $crate::native!(@next $how _go arguments [] $($rest)*) };

    (@next $how:tt $go:ident $args:ident $done:tt , $($rest:tt)*) => {
        $crate::native!(@next $how $go $args $done $($rest)*)
    };
    (@next $how:tt $go:ident $args:ident [$($done:tt)*] .. $name:ident : $ty:ty | $body:expr) => {
        $crate::native!(@next $how $go $args [$($done)* let $name: Vec<$ty> = $args.rest()?;] | $body)
    };
    (@next $how:tt $go:ident $args:ident [$($done:tt)*] $name:tt : $ty:ty, $($rest:tt)*) => {
        $crate::native!(@next $how $go $args [$($done)* let $name: $ty = $args.take()?;] $($rest)*)
    };
    (@next $how:tt $go:ident $args:ident [$($done:tt)*] $name:tt : $ty:ty | $body:expr) => {
        $crate::native!(@next $how $go $args [$($done)* let $name: $ty = $args.take()?;] | $body)
    };
    (@next $how:tt $go:ident $args:ident [$($done:tt)*] _ $($rest:tt)*) => {
        $crate::native!(@next $how $go $args [$($done)* $args.skip();] $($rest)*)
    };
    (@next [$make:ident $($capture:tt)?] $go:ident $args:ident [$($done:tt)*] | $body:expr) => {
        $crate::Native::$make($($capture)? |$go, $args| {
            let _ = &$args;
            $($done)*
            #[allow(clippy::redundant_closure_call, clippy::needless_question_mark, clippy::unit_arg)]
            let result = (|| -> $crate::Result<_> { Ok($body) })();
            result.map($crate::IntoGo::into_go)
        })
    };
}

type Body = dyn Fn(&mut Go, &mut Arguments) -> Result<Value>;

/// A function or method written in Rust. See [`native!`].
#[derive(Clone)]
pub struct Native(Code);

#[derive(Clone)]
enum Code {
    Plain(fn(&mut Go, &mut Arguments) -> Result<Value>),
    Capturing(Rc<Body>),
}

impl Native {
    pub fn plain(body: fn(&mut Go, &mut Arguments) -> Result<Value>) -> Self {
        Self(Code::Plain(body))
    }

    pub fn capturing(body: impl Fn(&mut Go, &mut Arguments) -> Result<Value> + 'static) -> Self {
        Self(Code::Capturing(Rc::new(body)))
    }

    pub(crate) fn run(&self, go: &mut Go, arguments: &[Value]) -> Result<Value> {
        match &self.0 {
            Code::Plain(body) => body(go, &mut Arguments(arguments)),
            Code::Capturing(body) => body(go, &mut Arguments(arguments)),
        }
    }
}

/// The arguments that a native function has not taken yet.
pub struct Arguments<'a>(&'a [Value]);

impl<'a> Arguments<'a> {
    #[inline(never)]
    pub fn take<T: FromGo<'a>>(&mut self) -> Result<T> {
        T::from_go(self.0.split_off_first().ok_or_else(too_few)?)
    }

    pub fn skip(&mut self) {
        self.0.split_off_first();
    }

    #[inline(never)]
    pub fn rest<T: FromGo<'a>>(&mut self) -> Result<Vec<T>> {
        std::mem::take(&mut self.0).iter().map(T::from_go).collect()
    }
}

fn too_few() -> Stop {
    Stop::invalid("not enough arguments in this call")
}
