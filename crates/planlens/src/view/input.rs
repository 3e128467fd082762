//! Rewrites one argument of the configuration so that it is unknown or null.

use planlens_config::edit;
use planlens_engine::{Pass, Subject};
use planlens_protocol::{Edited, Input, Scenario};
use planlens_value::{Type, Value};

use super::moment::{Found, Moment};
use super::outline::Outline;
use super::{View, block_address};
use crate::plausible;

impl View {
    /// An unknown is the output of a new `terraform_data`, so real Terraform plans the result in the same way.
    pub(super) fn set_input(
        &self,
        mut scenario: Scenario,
        address: &str,
        path: &str,
        to: Input,
    ) -> Result<Edited, String> {
        let name = self.unused_name();
        let (expression, note) = match to {
            Input::Null => ("null".into(), format!("`{path}` is now null.")),
            Input::Unknown => (
                format!("terraform_data.{name}.output"),
                format!("`{path}` now comes from `terraform_data.{name}`, so it is unknown until apply."),
            ),
        };
        let (file, mut text, eventual) = self
            .rewritten(address, path, &expression)
            .ok_or_else(|| format!("`{path}` is not written out in the config, so it has to be changed by hand."))?;
        if to == Input::Unknown {
            let input = edit::to_hcl(&eventual).replace('\n', "\n  ");
            text = format!("{}\n\nresource \"terraform_data\" \"{name}\" {{\n  input = {input}\n}}\n", text.trim_end());
        }
        scenario.files.insert(file, text);
        Ok(Edited { scenario, note, ..Edited::default() })
    }

    /// A file's name and its new text, and the value that the path should come to have.
    fn rewritten(&self, address: &str, path: &str, expression: &str) -> Option<(String, String, Value)> {
        let trace = &self.report.trace;
        let mut calls = trace.calls.iter().filter(|call| call.address == address && call.pass <= Pass::Plan);
        let call = calls.rfind(|call| !call.steps.is_empty() && !call.config.is_null())?;
        let id = call.steps.end - 1;
        let (outline, moment) = (self.outline(id), Moment::at(trace, id));
        let node = outline.named(path)?;
        let sources = &self.report.sources;
        let edit =
            edit::set(sources, &block_address(call)?, &moment.as_configured(&outline.nodes[node].path), expression)?;
        let (file, text) = edit.apply(sources)?;
        Some((file.to_string(), text, eventual_value(&moment, &outline, node)))
    }

    /// A `terraform_data` that the state already holds would not be unknown.
    fn unused_name(&self) -> String {
        let is_free =
            |name: &String| !self.report.sources.iter().any(|file| file.text.contains(&format!("\"{name}\"")));
        std::iter::once("later".into()).chain((2..).map(|n| format!("later_{n}"))).find(is_free).unwrap_or_default()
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
