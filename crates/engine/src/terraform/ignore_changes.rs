//! `ignore_changes` edits the configuration, before the provider sees it.

use planlens_value::{Key, Kind, Marks, Path, Value};

use crate::framework::wire;
use crate::run::Run;
use crate::walk::At;
use crate::{Reason, Schema, Stage, Step, Traits};

#[derive(Clone, Debug)]
pub enum IgnoreChanges {
    All,
    /// As written: `tags.a` is an attribute, and `tags["a"]` an entry.
    Paths(Vec<Path>),
}

impl Default for IgnoreChanges {
    fn default() -> Self {
        Self::Paths(Vec::new())
    }
}

/// Both values carry their marks. Where a prior value is put in, Terraform takes its marks for those of the config.
pub(crate) fn apply(run: &mut Run, schema: &Schema, ignore: &IgnoreChanges, config: &Value, prior: &Value) -> Value {
    if prior.is_null() {
        return config.clone();
    }
    run.stage = Stage::IgnoreChanges;
    let IgnoreChanges::Paths(paths) = ignore else {
        let nulled = schema.root.rewrite(prior, &At::root(), Traits::COMPUTED, &mut |attribute, value, _| {
            (attribute.computed && !attribute.optional).then(|| Value::null(value.ty()))
        });
        // Elements of a set may have differed only in what is now null.
        let ignored = nulled.map_or_else(|| prior.clone(), |nulled| wire::normalized(&nulled).unwrap_or(nulled));
        run.record(Step::setting(&Path::root(), &config.unmarked(), &ignored.unmarked(), Reason::IgnoredAll));
        return ignored.marked_like(&config.lapsed());
    };
    paths.iter().fold(config.clone(), |config, written| {
        let span = schema.attribute_at(written).and_then(|attribute| attribute.span);
        let Some((path, before, after)) = replacement(written, &config, prior) else {
            let value = config.at(written).map_or(Value::null(planlens_value::Type::Dynamic), Value::unmarked);
            run.record(Step::keeping(written, &value, Reason::NothingToIgnore).at(span));
            return config;
        };
        run.record(Step::setting(path, &before.unmarked(), &after.unmarked(), Reason::Ignored).at(span));
        replaced(&config, &path.keys(), after.marked_like(&before.lapsed()))
    })
}

/// The path that changes, with its value before and after. A final `["key"]` need not exist on either side.
fn replacement<'p>(written: &'p Path, config: &Value, prior: &Value) -> Option<(&'p Path, Value, Value)> {
    let (path, key) = match written.last()? {
        Key::Entry(key) => (written.parent()?, Some(key)),
        _ => (written, None),
    };
    let (before, old) = (&marked_at(config, path)?, &marked_at(prior, path)?);
    if before.raw_equals(old) && before.marked_paths(Marks::SENSITIVE) == old.marked_paths(Marks::SENSITIVE) {
        return None;
    }
    let planlens_value::Type::Map(element) = before.type_ref() else {
        return Some((path, before.clone(), old.clone()));
    };
    if matches!(before.kind(), Kind::Unknown(_) | Kind::NotSimulated(_)) {
        return None;
    }
    let Some(key) = key else { return Some((path, before.clone(), old.clone())) };
    let others = before.entries().filter(|(name, _)| *name != key);
    let entries: Vec<_> =
        others.chain(old.get(key).map(|kept| (key, kept))).map(|(k, v)| (k.clone(), v.clone())).collect();
    let stays_null = entries.is_empty() && before.is_null();
    (!stays_null).then(|| (path, before.clone(), Value::map(element.as_ref().clone(), entries).marked(before.marks())))
}

/// With the marks of all that it lies in.
fn marked_at(value: &Value, path: &Path) -> Option<Value> {
    path.keys()
        .into_iter()
        .try_fold(value.clone(), |parent, key| Some(parent.child(key)?.clone().marked(parent.marks())))
}

fn replaced(value: &Value, keys: &[&Key], new: Value) -> Value {
    let Some((key, rest)) = keys.split_first() else { return new };
    value
        .position(key)
        .map_or_else(|| value.clone(), |at| value.with_element(at, replaced(&value.elements()[at], rest, new)))
}
