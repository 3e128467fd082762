//! Package `log`. Lines go to the run's output, without a time.

use super::fmt::Style;
use crate::{Member, Stop, Value, native};

pub fn member(name: &str) -> Option<Member> {
    if matches!(name, "SetFlags" | "SetPrefix" | "SetOutput") {
        return Some(native!(|| ()).into());
    }
    let (action, suffix) =
        name.split_at_checked(5).filter(|(action, _)| ["Print", "Fatal", "Panic"].contains(action))?;
    let (style, crashes) = (Style::of(suffix)?, action != "Print");
    let log = native!(move |go, ..arguments: Value| {
        let text = String::from_utf8_lossy(&style.apply(go, &arguments, true)?).into_owned();
        go.print(&text);
        go.print(if text.ends_with('\n') { "" } else { "\n" });
        if crashes { Err(Stop::panic(text)) } else { Ok(()) }?
    });
    Some(log.into())
}
