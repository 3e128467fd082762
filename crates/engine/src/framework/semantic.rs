//! Semantic equality: after `Create`, `Update` and `Read`, an equivalent new value gives way to the earlier one.

use planlens_value::{Number, Path, Value};
use rustc_hash::FxHashMap;

use super::fits;
use crate::hooks::Effects;
use crate::run::Run;
use crate::walk::{At, counterpart};
use crate::{AttrType, Base, Behaviour, Object, Reason, Step};

/// `source` names the earlier value in messages.
pub(crate) fn apply(run: &mut Run, root: &Object, source: &str, earlier: &Value, new: Value) -> Value {
    Walk { run, trial: None }.root(root, source, earlier, new)
}

/// Like [`apply`], for a value that the trace does not follow path by path.
pub(crate) fn apply_quietly(run: &mut Run, root: &Object, source: &str, earlier: &Value, new: Value) -> Value {
    let mut walk = Walk { run, trial: Some(Effects::default()) };
    let (kept, effects) = (walk.root(root, source, earlier, new), walk.trial.unwrap_or_default());
    run.note(&Path::root(), &kept, None, effects);
    kept
}

struct Walk<'w, 'a> {
    run: &'w mut Run<'a>,
    /// Inside a set, where pairs of elements are tried out: what they did, for one step about the whole set.
    trial: Option<Effects>,
}

impl Walk<'_, '_> {
    fn root(&mut self, root: &Object, source: &str, earlier: &Value, new: Value) -> Value {
        let at = At::root();
        let changed = new.changed_elements(|position, child| {
            let (attribute, at) = (root.attributes().get(position)?, at.child(&new, position));
            let earlier = earlier.elements().get(position)?;
            let readable = self.run.errors == 0
                && fits(self.run, source, &attribute.ty, earlier, &at, attribute.span)
                && fits(self.run, "State", &attribute.ty, child, &at, attribute.span);
            readable.then(|| self.value(&attribute.ty, earlier, child, &at))?
        });
        changed.unwrap_or(new)
    }

    /// The value to keep in place of `new`, if the framework sees a difference between the two.
    fn value(&mut self, ty: &AttrType, earlier: &Value, new: &Value, at: &At) -> Option<Value> {
        if !ty.has_semantics() || !earlier.is_present() || !new.is_present() {
            return None;
        }
        let mut effects = Effects::default();
        let custom = ty.custom().filter(|custom| custom.has_semantic_equality());
        let equivalent = match (custom, ty.base(), new.as_number().zip(earlier.as_number())) {
            (Some(custom), ..) => custom.semantically_equal(new, earlier, &mut effects),
            (None, Base::Float64, Some((a, b))) => Some(a.to_f64() == b.to_f64()),
            (None, Base::Float32, Some((a, b))) => Some(a.to_f64() as f32 == b.to_f64() as f32),
            _ => Some(false),
        };
        let kept = match equivalent {
            Some(true) => Some(earlier.clone()),
            // Whichever way it would go, the value is the same.
            None if earlier == new => return None,
            None => effects.missing.as_ref().map(|missing| Value::not_simulated(new.ty(), missing.name.clone())),
            Some(false) if new.is_set() => self.set(ty, earlier, new, at),
            Some(false) => new.changed_elements(|position, child| {
                let earlier = counterpart(earlier, new, Some(position))?;
                self.value(ty.child_at(position)?, earlier, child, &at.child(new, position))
            }),
        };
        // The framework asks `Equal` whether anything changed, so a loose `Equal` undoes semantic equality.
        let result = kept.clone().filter(|kept| ty.equal(kept, new, &mut effects) != Some(true));
        if let Some(trial) = &mut self.trial {
            trial.diagnostics.append(&mut effects.diagnostics);
            trial.missing = trial.missing.take().or(effects.missing);
        } else if custom.is_some() && (new != earlier || !effects.diagnostics.is_empty())
            || equivalent == Some(true) && result.is_some()
        {
            let reason = match (&kept, &result) {
                (Some(kept), None) if kept != new => Reason::EqualIsLoose,
                _ if equivalent == Some(true) => Reason::SemanticallyEqual,
                _ => Reason::SemanticallyDifferent,
            };
            let step = Step::setting(at.path(), new, result.as_ref().unwrap_or(new), reason).with(effects);
            self.run.record(if let Some(custom) = custom { step.by(custom.as_ref()) } else { step });
        }
        result
    }

    fn set(&mut self, ty: &AttrType, earlier: &Value, new: &Value, at: &At) -> Option<Value> {
        let element_type = ty.child_at(0)?;
        if !element_type.has_custom() && !holds_near_numbers(earlier, new) {
            return None;
        }
        let outer = self.trial.replace(Effects::default());
        let any_order = self.run.release.has(Behaviour::SetSemanticsIgnoreOrder);
        let mut unused: Vec<&Value> = earlier.elements().iter().collect();
        let result = new.changed_elements(|position, element| {
            let at = at.child(new, position);
            if !any_order {
                return self.value(element_type, unused.get(position)?, element, &at);
            }
            let mut trials = unused.iter().enumerate();
            let (used, kept) =
                trials.find_map(|(index, old)| Some((index, self.value(element_type, old, element, &at)?)))?;
            unused.remove(used);
            Some(kept)
        });
        let effects = std::mem::replace(&mut self.trial, outer).unwrap_or_default();
        if let Some(trial) = &mut self.trial {
            trial.diagnostics.extend(effects.diagnostics);
            trial.missing = trial.missing.take().or(effects.missing);
        } else if new != earlier || result.is_some() || !effects.diagnostics.is_empty() {
            let reason = match (&result, any_order) {
                (Some(_), _) => Reason::SemanticallyEqual,
                (None, true) => Reason::SemanticallyDifferent,
                (None, false) => Reason::SetComparedInOrder,
            };
            self.run.record(Step::setting(at.path(), new, result.as_ref().unwrap_or(new), reason).with(effects));
        }
        result
    }
}

/// Whether two numbers differ only past a float's precision. Without such a pair, no two elements need be tried.
fn holds_near_numbers(earlier: &Value, new: &Value) -> bool {
    fn clashes<'v>(value: &'v Value, seen: &mut FxHashMap<u32, &'v Number>) -> bool {
        match value.as_number() {
            Some(number) => *seen.entry((number.to_f64() as f32).to_bits()).or_insert(number) != number,
            None => value.elements().iter().any(|child| clashes(child, seen)),
        }
    }
    let mut seen = FxHashMap::default();
    clashes(earlier, &mut seen) || clashes(new, &mut seen)
}
