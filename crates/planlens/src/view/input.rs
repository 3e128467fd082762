//! Rewrites one argument of the configuration so that it is unknown or null.

use std::rc::Rc;

use planlens_config::edit;
use planlens_engine::{Pass, Subject};
use planlens_protocol::{Edited, Input, Scenario};
use planlens_value::{Type, Value};

use super::moment::{Found, Moment};
use super::outline::Outline;
use super::{View, block_address};
use crate::insight::{late_name, make_unknown};
use crate::{Report, plausible};

impl View {
    pub(super) fn set_input(
        &self,
        mut scenario: Scenario,
        address: &str,
        path: &str,
        to: Input,
    ) -> Result<Edited, String> {
        let (file, text) = self
            .rewritten(address, path, to)
            .ok_or_else(|| format!("`{path}` is not written out in the config, so it has to be changed by hand."))?;
        scenario.files.insert(file.to_string(), text);
        let note = match to {
            Input::Null => format!("`{path}` is now null."),
            Input::Unknown => format!("`{path}` now comes from a new `terraform_data`, so it is unknown until apply."),
        };
        Ok(Edited { scenario, note, ..Edited::default() })
    }

    /// A file's name and its new text.
    fn rewritten(&self, address: &str, path: &str, to: Input) -> Option<(Rc<str>, String)> {
        let Report { trace, sources, module, .. } = &self.report;
        let mut calls = trace.calls.iter().filter(|call| call.address == address && call.pass <= Pass::Plan);
        let call = calls.rfind(|call| !call.steps.is_empty() && !call.config.is_null())?;
        let id = call.steps.end - 1;
        let (outline, moment) = (self.outline(id), self.moment(id));
        let node = outline.named(path)?;
        let (block, path) =
            (module.as_ref()?.resource(&block_address(call)?)?, moment.as_configured(&outline.nodes[node].path));
        match to {
            Input::Null => edit::set(sources, block, &path, "null")?.apply(sources),
            Input::Unknown => {
                make_unknown(sources, block, &path, &eventual_value(&moment, &outline, node), &late_name(sources))?
                    .apply(sources)
            }
        }
    }
}

/// What the path holds now, unless that is nothing or a secret.
fn eventual_value(moment: &Moment, outline: &Outline, index: usize) -> Value {
    let node = &outline.nodes[index];
    let is_secret = outline.nodes[index..node.end].iter().any(|node| node.is_masked(false));
    match moment.after(Subject::Config, &node.path) {
        Found::Value(value) if value.is_present() && value.is_wholly_known() && !is_secret => value.clone(),
        Found::Value(value) => plausible(value.type_ref(), &node.path),
        _ => plausible(&Type::String, &node.path),
    }
}
