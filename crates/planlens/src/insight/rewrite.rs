//! Edits of a configuration that may need a second resource.

use std::rc::Rc;

use planlens_config::ResourceBlock;
use planlens_config::edit::{self, Edit, to_hcl};
use planlens_source::Sources;
use planlens_value::{Path, Value};

#[derive(Clone)]
pub struct Rewrite {
    pub edit: Edit,
    /// It goes at the end of the edited file.
    pub added_block: Option<String>,
}

impl Rewrite {
    /// The name of the file that it changes, and that file's new text.
    pub fn apply(&self, sources: &Sources) -> Option<(Rc<str>, String)> {
        let (file, text) = self.edit.apply(sources)?;
        Some(match &self.added_block {
            Some(block) => (file, format!("{}\n\n{block}\n", text.trim_end())),
            None => (file, text),
        })
    }
}

/// A free name for the resource that [`make_unknown`] adds.
pub fn late_name(sources: &Sources) -> String {
    let is_free = |name: &String| !sources.iter().any(|file| file.text.contains(&format!("\"{name}\"")));
    let mut names = (1..).map(|number| if number == 1 { "later".into() } else { format!("later_{number}") });
    names.find(is_free).unwrap_or_default()
}

/// Makes an argument unknown until apply, when it turns out to be `later`.
pub fn make_unknown(
    sources: &Sources,
    block: &ResourceBlock,
    path: &Path,
    later: &Value,
    name: &str,
) -> Option<Rewrite> {
    let edit = edit::set(sources, block, path, &format!("terraform_data.{name}.output"))?;
    let input = to_hcl(later).replace('\n', "\n  ");
    Some(Rewrite {
        edit,
        added_block: Some(format!("resource \"terraform_data\" \"{name}\" {{\n  input = {input}\n}}")),
    })
}
