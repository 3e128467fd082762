//! Validators that relate attributes to each other through path expressions.

use planlens_engine::hooks::{Effects, ValidatorRequest};
use planlens_engine::{Diagnostic, has_error};
use planlens_value::{Number, Path, quote};

use super::report::{self, COMBINATION, path_text, refuse, refuse_value};
use super::{Maker, Rule};
use crate::framework::Family;
use crate::framework::attr::Attr;
use crate::framework::expression::Expression;

type Check = fn(&Relation, &ValidatorRequest, &mut Effects);

/// Each constructor's name, its description, and its check. In a description `%s` and `%q` stand for the list of
/// expressions, `%+` for their sum, and `%1` and `%2` for the first and the last.
type Table = [(&'static str, &'static str, Check)];

const OF_ANY_ATTRIBUTE: &Table = &[
    ("AlsoRequires", "Ensure that if an attribute is set, also these are set: %q", |it, asked, effects| {
        it.beside(asked, effects, true);
    }),
    ("ConflictsWith", "Ensure that if an attribute is set, these are not set: %q", |it, asked, effects| {
        it.beside(asked, effects, false);
    }),
    ("AtLeastOneOf", "Ensure that at least one attribute from this collection is set: %s", Relation::at_least_one),
    ("ExactlyOneOf", "Ensure that one and only one attribute from this collection is set: %q", Relation::exactly_one),
    (
        "PreferWriteOnlyAttribute",
        "The write-only attribute %2 should be preferred over this attribute",
        Relation::prefer_write_only,
    ),
];

const OF_INTEGERS: &Table = &[
    ("AtLeastSumOf", "value must be at least sum of %+", |it, asked, effects| it.total(asked, effects, false, i64::ge)),
    ("AtMostSumOf", "value must be at most sum of %+", |it, asked, effects| it.total(asked, effects, false, i64::le)),
    ("EqualToSumOf", "value must be equal to the sum of %+", |it, asked, effects| {
        it.total(asked, effects, false, i64::eq);
    }),
    ("EqualToProductOf", "value must be equal to the product of %+", |it, asked, effects| {
        it.total(asked, effects, true, i64::eq);
    }),
];

const OF_CONFIGURATIONS: &Table = &[
    ("AtLeastOneOf", "At least one of these attributes must be configured: %s", |it, asked, effects| {
        it.count(asked, effects, true, false);
    }),
    ("Conflicting", "These attributes cannot be configured together: %s", |it, asked, effects| {
        it.count(asked, effects, false, true);
    }),
    ("ExactlyOneOf", "Exactly one of these attributes must be configured: %s", |it, asked, effects| {
        it.count(asked, effects, true, true);
    }),
    ("RequiredTogether", "These attributes must be configured together: %s", Relation::together),
    (
        "PreferWriteOnlyAttribute",
        "The write-only attribute %2 should be preferred over the regular attribute %1",
        Relation::prefer_write_only,
    ),
];

pub(super) fn of_attribute(family: Family, name: &str) -> Option<Maker> {
    let is_integer = matches!(family, Family::Int32 | Family::Int64);
    maker(OF_ANY_ATTRIBUTE, name).or_else(|| maker(OF_INTEGERS, name).filter(|_| is_integer))
}

pub(super) fn of_configuration(name: &str) -> Option<Maker> {
    maker(OF_CONFIGURATIONS, name)
}

fn maker(table: &Table, name: &str) -> Option<Maker> {
    let &(_, wording, check) = table.iter().find(|(known, ..)| *known == name)?;
    Some(Box::new(move |_, arguments| {
        let expressions = arguments.iter().map(|argument| argument.to::<&Expression>().cloned());
        Ok(Box::new(Relation { expressions: expressions.collect::<Result<_, _>>()?, wording, check }))
    }))
}

struct Relation {
    expressions: Vec<Expression>,
    wording: &'static str,
    check: Check,
}

impl Rule for Relation {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        (self.check)(self, asked, effects);
    }

    fn description(&self) -> String {
        let Some((before, rest)) = self.wording.split_once('%') else { return self.wording.into() };
        let texts: Vec<_> = self.expressions.iter().map(Expression::to_string).collect();
        let (verb, after) = rest.split_at(1);
        let filling = match verb {
            "s" => listed(&self.expressions),
            "q" => quote(&listed(&self.expressions)),
            "+" => texts.join(" + "),
            _ => texts.last().cloned().unwrap_or_default(),
        };
        [before, &filling, &after.replace("%1", texts.first().map_or("", String::as_str))].concat()
    }
}

fn listed(expressions: &[Expression]) -> String {
    format!("[{}]", expressions.iter().map(Expression::to_string).collect::<Vec<_>>().join(","))
}

/// Calls `visit` with each value that the expressions match, until it returns false. Tells whether it never did.
fn visit_matches(
    expressions: &[Expression],
    asked: &ValidatorRequest,
    effects: &mut Effects,
    visit: &mut dyn FnMut(Path, Attr, &mut Effects) -> bool,
) -> bool {
    let (root, config) = (asked.resource.schema.root.ty(), &asked.resource.config);
    for expression in expressions {
        let paths = expression.find(root, config).unwrap_or_else(|invalid| {
            let root = &asked.resource.schema.root;
            match root.missing.as_ref().or(root.left_out.as_ref()) {
                Some(missing) => effects.missing = effects.missing.take().or(Some(missing.clone())),
                None => effects.diagnostics.push(invalid),
            }
            Vec::new()
        });
        for path in paths {
            let ty = path.keys().into_iter().try_fold(root, |ty, key| ty.child(key));
            let Some((ty, value)) = ty.zip(config.at(&path)) else { continue };
            // A value that its own type refuses is passed over. The refusal is reported at its attribute.
            let mut own = Effects::default();
            ty.check(value, &path, &mut own);
            if own.failed() {
                effects.diagnostics.append(&mut own.diagnostics);
            } else if !report::is_simulated(value, effects) || !visit(path, Attr::new(ty, value.clone()), effects) {
                return false;
            }
        }
    }
    effects.missing.is_none()
}

fn subject(asked: &ValidatorRequest) -> Attr {
    Attr::new(asked.ty, asked.config.clone())
}

fn is_set(value: &Attr) -> bool {
    !value.is_null() && !value.is_unknown()
}

/// An attribute's validators. They give up at the first unknown, but keep what they have said by then.
impl Relation {
    fn others(
        &self,
        asked: &ValidatorRequest,
        effects: &mut Effects,
        visit: &mut dyn FnMut(&Path, &Attr, &mut Effects) -> bool,
    ) -> bool {
        let expressions = Expression::from(asked.path).merge_all(&self.expressions);
        visit_matches(&expressions, asked, effects, &mut |path, value, effects| {
            path == *asked.path || !value.is_unknown() && visit(&path, &value, effects)
        })
    }

    fn beside(&self, asked: &ValidatorRequest, effects: &mut Effects, wanted: bool) {
        if !is_set(&subject(asked)) {
            return;
        }
        self.others(asked, effects, &mut |path, value, effects| {
            if is_set(value) != wanted {
                let [own, other] = [asked.path, path].map(|path| quote(&path_text(asked, path)));
                let rule = if wanted { "must" } else { "cannot" };
                let detail = format!("Attribute {other} {rule} be specified when {own} is specified");
                refuse(asked, effects, COMBINATION, detail);
            }
            true
        });
    }

    fn at_least_one(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        if subject(asked).is_null() && self.others(asked, effects, &mut |_, value, _| value.is_null()) {
            let detail = format!("At least one attribute out of {} must be specified", self.merged(asked, true));
            refuse(asked, effects, COMBINATION, detail);
        }
    }

    fn exactly_one(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let mut count = usize::from(is_set(&subject(asked)));
        let tally = &mut |_: &Path, value: &Attr, _: &mut Effects| {
            count += usize::from(is_set(value));
            true
        };
        if !subject(asked).is_unknown() && self.others(asked, effects, tally) && count != 1 {
            let (found, all) =
                (if count == 0 { "No attribute" } else { &format!("{count} attributes") }, self.merged(asked, false));
            refuse(
                asked,
                effects,
                COMBINATION,
                format!("{found} specified when one (and only one) of {all} is required"),
            );
        }
    }

    /// The expressions as seen from the attribute, unless its path would show a secret.
    fn merged(&self, asked: &ValidatorRequest, with_own: bool) -> String {
        if report::secret_set(asked, asked.path).is_some() {
            return listed(&self.expressions);
        }
        let own = Expression::from(asked.path);
        let mut all = own.merge_all(&self.expressions);
        if with_own && !all.contains(&own) {
            all.push(own);
        }
        listed(&all)
    }

    /// A null is left out of a sum, and makes a product undecided.
    fn total(&self, asked: &ValidatorRequest, effects: &mut Effects, multiply: bool, holds: fn(&i64, &i64) -> bool) {
        let Some(own) = asked.config.as_number().and_then(Number::as_i64) else { return };
        let mut total = i64::from(multiply);
        let decided = self.others(asked, effects, &mut |path, value, effects| {
            match value.raw.as_number().and_then(Number::as_i64).filter(|_| value.family() == Family::of(asked.ty)) {
                _ if value.is_null() => return !multiply,
                Some(term) => total = if multiply { total.wrapping_mul(term) } else { total.wrapping_add(term) },
                None => {
                    let detail = format!("{} is not of type {}.", path_text(asked, path), asked.ty.base().name());
                    effects.diagnostics.push(Diagnostic::error("Value Conversion Error", detail).about(&Path::root()));
                }
            }
            true
        });
        let total = if Family::of(asked.ty) == Family::Int32 { (total as i32).into() } else { total };
        if decided && !holds(&own, &total) {
            refuse_value(asked, effects, report::VALUE, &self.description(), &own.to_string());
        }
    }

    /// A resource's validator names the old attribute first, and an attribute's is on it.
    fn prefer_write_only(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let (old, new) = match &self.expressions[..] {
            [old, new] => (old.clone(), new),
            [new] => (Expression::from(asked.path), new),
            _ => return,
        };
        let (root, config) = (asked.resource.schema.root.ty(), &asked.resource.config);
        if let Err(invalid) = old.find(root, config).and_then(|_| new.find(root, config)) {
            return effects.diagnostics.push(invalid);
        }
        visit_matches(&[old], asked, effects, &mut |path, value, effects| {
            if is_set(&value) {
                let detail = format!("Prefer the write-only attribute {new} to {}.", path_text(asked, &path));
                let warning = Diagnostic::warning("Available Write-Only Attribute Alternative", detail);
                effects.diagnostics.push(warning.about(&path));
            }
            !value.is_unknown()
        });
    }
}

/// What a configuration holds at the paths that match.
#[derive(Default)]
struct Census {
    set: Vec<Path>,
    has_null: bool,
    has_unknown: bool,
    has_error: bool,
}

/// A whole configuration's validators.
impl Relation {
    fn census(&self, asked: &ValidatorRequest, effects: &mut Effects) -> Option<Census> {
        let (mut census, earlier) = (Census::default(), effects.diagnostics.len());
        let complete = visit_matches(&self.expressions, asked, effects, &mut |path, value, _| {
            census.has_null |= value.is_null();
            census.has_unknown |= value.is_unknown();
            // Only the first, and whether there is another, matter.
            if is_set(&value) && census.set.len() < 2 && !census.set.contains(&path) {
                census.set.push(path);
            }
            true
        });
        complete.then(|| Census { has_error: has_error(&effects.diagnostics[earlier..]), ..census })
    }

    fn count(&self, asked: &ValidatorRequest, effects: &mut Effects, needs_one: bool, allows_one: bool) {
        let Some(census) = self.census(asked, effects) else { return };
        effects.diagnostics.extend(match &census.set[..] {
            [first, _] if allows_one => Some(Diagnostic::error(COMBINATION, self.description()).about(first)),
            [] if needs_one && !census.has_unknown && !census.has_error => {
                Some(Diagnostic::error("Missing Attribute Configuration", self.description()))
            }
            _ => None,
        });
    }

    fn together(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let census = self.census(asked, effects).filter(|census| census.has_null && !census.has_unknown);
        let first = census.as_ref().and_then(|census| census.set.first());
        effects.diagnostics.extend(first.map(|first| Diagnostic::error(COMBINATION, self.description()).about(first)));
    }
}
