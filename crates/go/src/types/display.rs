//! Types as `%T` prints them.

use std::fmt;

use super::{Composite, Kind, Repr, Type};

impl Kind {
    pub fn name(self) -> &'static str {
        const NAMES: &str = "invalid bool int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 \
            float64 complex64 complex128 array chan func interface map ptr slice string struct struct invalid";
        NAMES.split(' ').nth(self as usize).unwrap_or_default()
    }
}

impl Type {
    /// With the whole import path, as Go names a type argument.
    fn qualified(&self) -> String {
        let name = self.to_string();
        match (self.package(), name.split_once('.')) {
            (Some(path), Some((_, name))) => format!("{path}.{name}"),
            _ => name,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Basic(Kind::Interface) => f.write_str("interface {}"),
            Repr::Basic(Kind::Func) => f.write_str("func(...)"),
            Repr::Untyped(Kind::Invalid) => f.write_str("<nil>"),
            Repr::Basic(kind) | Repr::Untyped(kind) => f.write_str(kind.name()),
            Repr::Named(named) => {
                let package = self
                    .declared()
                    .map_or_else(|| crate::program::name_of_path(&named.package), |declared| &declared.package_name);
                write!(f, "{package}{}{}", if package.is_empty() { "" } else { "." }, named.name)?;
                match self.arguments() {
                    [] => Ok(()),
                    arguments => write!(f, "[{}]", arguments.iter().map(Type::qualified).collect::<Vec<_>>().join(",")),
                }
            }
            Repr::Composite(composite) => composite.fmt(f),
        }
    }
}

impl fmt::Display for Composite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |types: &[Type]| types.iter().map(Type::to_string).collect::<Vec<_>>();
        match self {
            Self::Pointer(target) => write!(f, "*{target}"),
            Self::Slice(element) => write!(f, "[]{element}"),
            Self::Array(length, element) => write!(f, "[{length}]{element}"),
            Self::Map(key, element) => write!(f, "map[{key}]{element}"),
            Self::Chan(element) => write!(f, "chan {element}"),
            Self::Opaque(opaque) => f.write_str(opaque.name()),
            Self::Interface(methods, _, _) => write!(f, "interface {{ {}() }}", methods.join("(); ")),
            Self::Struct(fields) if fields.is_empty() => f.write_str("struct {}"),
            Self::Struct(fields) => {
                f.write_str("struct {")?;
                for (index, field) in fields.iter().enumerate() {
                    f.write_str(if index == 0 { " " } else { "; " })?;
                    if !field.embedded {
                        write!(f, "{} ", field.name)?;
                    }
                    field.ty.fmt(f)?;
                    if let Some(tag) = &field.tag {
                        write!(f, " \"{}\"", tag.replace('"', "\\\""))?;
                    }
                }
                f.write_str(" }")
            }
            Self::Func(signature) => {
                let mut parameters = names(&signature.parameters);
                if let Some(last) = parameters.last_mut().filter(|_| signature.variadic) {
                    *last = last.replacen("[]", "...", 1);
                }
                write!(f, "func({})", parameters.join(", "))?;
                match &signature.results[..] {
                    [] => Ok(()),
                    [result] => write!(f, " {result}"),
                    results => write!(f, " ({})", names(results).join(", ")),
                }
            }
        }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
