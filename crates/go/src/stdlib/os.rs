//! Package `os`, all of which depends on the world outside.

use crate::{Absence, Go, Member, Opaque, Result, Stop, native};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Getenv" => native!(|go, _| unset(go, "os.Getenv")?).into(),
        "LookupEnv" => native!(|go, _| (unset(go, "os.LookupEnv")?, false)).into(),
        _ => Member::outside(),
    })
}

fn unset(go: &Go, function: &str) -> Result<&'static str> {
    match go.assumption() {
        crate::Assumption::EmptyEnvironment => Ok(""),
        _ => Err(Stop::Missing(Opaque::new(function, Absence::Outside, Default::default()))),
    }
}
