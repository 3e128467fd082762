//! Cuts the text of a plan into the parts that belong to each scenario of a batch.

use std::collections::BTreeMap;

pub const NO_CHANGES: &str = "No changes.";
const OUTPUTS: &str = "Changes to Outputs:";

/// A part opens at a line that names its owner, and closes at the next prose. The legend and the totals have no owner.
pub fn by_owner<Owner: Ord + Copy>(text: &str, owner_of: impl Fn(&str) -> Option<Owner>) -> BTreeMap<Owner, String> {
    let mut parts = BTreeMap::<Owner, String>::new();
    let (mut owner, mut in_outputs) = (None, false);
    for line in text.lines() {
        let is_prose = line.starts_with(char::is_alphabetic);
        let opens = line.starts_with("  # ") || (in_outputs && !line.starts_with("   "));
        in_outputs = line == OUTPUTS || (in_outputs && !is_prose);
        match owner_of(line).filter(|_| opens) {
            _ if is_prose => owner = None,
            Some(named) => {
                owner = Some(named);
                parts.entry(named).or_default().extend(in_outputs.then_some([OUTPUTS, "\n"]).into_iter().flatten());
            }
            None => {}
        }
        if let Some(owner) = owner {
            parts.entry(owner).or_default().extend([line, "\n"]);
        }
    }
    parts
}
