//! The packages that are written in Rust, as one release has them.

use planlens_engine::Release;
use planlens_go::{Absence, Host, Member, Opaque, Problem, Type, Value};
use planlens_source::Span;

use crate::session::Handle;
use crate::{companions, framework};

/// The import path under which native code finds its session. No Go source can spell it.
pub const SESSION: &str = "\0";

pub struct Packages {
    pub session: Handle,
    pub release: Release,
}

impl Host for Packages {
    fn member(&self, path: &str, name: &str) -> Option<Member> {
        if path == SESSION {
            return Some(Member::value(self.session.clone()));
        }
        let member = framework::member(path, name).or_else(|| companions::member(path, name))?;
        let Some(needed) = framework::introduced_with(path, name).filter(|needed| !self.release.has(*needed)) else {
            return Some(member);
        };
        let name = format!("{}.{name}", path.rsplit('/').next().unwrap_or(path));
        let problem = Problem { message: too_new(&name, needed.since(), self.release), span: Span::default() };
        let absent = Opaque::new(name, Absence::Syntax(problem), Span::default());
        Some(match member {
            Member::Type(_) => Type::opaque(absent).into(),
            Member::Value(_) => Value::opaque(absent).into(),
        })
    }

    fn default_import(&self, name: &str) -> Option<String> {
        framework::default_import(name).or_else(|| companions::default_import(name))
    }
}

pub fn too_new(name: &str, since: Release, chosen: Release) -> String {
    format!("{name} needs terraform-plugin-framework {since} or later, and the chosen release is {chosen}.")
}
