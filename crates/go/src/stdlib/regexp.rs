//! Package `regexp`.

use std::ops::Range;
use std::rc::Rc;

use planlens_golib::regexp::{self, Error};

use super::text::Text;
use crate::{Definition, Go, Member, Native, Object, Result, Stop, Type, Value, native};

/// What a `*regexp.Regexp` points to.
#[derive(Default)]
pub struct Regexp(regexp::Regexp);

/// Where each group matched, from the whole match on.
type Groups = Vec<Option<Range<usize>>>;

pub fn member(name: &str) -> Option<Member> {
    let function = match name {
        "Regexp" => return Some(Regexp::default().go_type().into()),
        "MustCompile" => native!(|pattern: &str| match compile(pattern) {
            Ok(regexp) => regexp,
            Err(error) if pattern.contains(['`', '\n']) => {
                return Err(Stop::panic(format!("regexp: Compile({}): {error}", super::text::quoted(pattern))));
            }
            Err(error) => return Err(Stop::panic(format!("regexp: Compile(`{pattern}`): {error}"))),
        }),
        "Compile" => native!(|pattern: &str| match compile(pattern) {
            Ok(regexp) => (regexp, Value::NIL),
            Err(error) => (Type::pointer(Regexp::default().go_type()).zero(), crate::Error::new(error).0),
        }),
        "Match" | "MatchString" => native!(|go, pattern: &str, text: Text| match regexp::Regexp::parse(pattern) {
            Ok(regexp) => Ok(Regexp(regexp).is_match(go, text.utf8()?)?),
            Err(error) => Err(crate::Error::new(error)),
        }),
        "QuoteMeta" => native!(|text: &str| {
            let escaped = |rune| r"\.+*?()|[]{}^$".contains(rune).then_some('\\').into_iter().chain([rune]);
            text.chars().flat_map(escaped).collect::<String>()
        }),
        _ => return None,
    };
    Some(function.into())
}

fn compile(pattern: &str) -> Result<Value, Error> {
    Ok(Value::new(Regexp(regexp::Regexp::parse(pattern)?)).boxed())
}

impl Object for Regexp {
    fn go_type(&self) -> Type {
        Type::host("regexp", "Regexp", || Definition::object(Self::default()).methods(method))
    }
}

impl Regexp {
    pub fn pattern(&self) -> &regexp::Regexp {
        &self.0
    }

    fn is_match(&self, go: &mut Go, text: &str) -> Result<bool> {
        Ok(!self.matches(go, text, 1)?.is_empty())
    }

    /// A negative limit is none.
    fn matches(&self, go: &mut Go, text: &str, limit: i64) -> Result<Vec<Groups>> {
        let matcher = self.0.for_text(text).map_err(|error| Stop::unsupported(error.to_string()))?;
        // Each search may scan all the rest, so a long text pays for more than one.
        go.spend(self.0.cost(text) / 16)?;
        let mut all = Vec::new();
        for found in matcher.captures_iter(text).take(limit.try_into().unwrap_or(usize::MAX)) {
            go.spend(text.len() / 256)?;
            go.allocate(found.len() * size_of::<Value>())?;
            all.push(found.iter().map(|group| Some(group?.range())).collect());
        }
        Ok(all)
    }

    fn replace(
        &self,
        go: &mut Go,
        text: &Text,
        by: &mut dyn FnMut(&mut Go, &Groups) -> Result<Value>,
    ) -> Result<Value> {
        let (mut result, mut copied) = (Vec::new(), 0);
        for groups in self.matches(go, text.utf8()?, -1)? {
            let replacement = by(go, &groups)?;
            let replacement: Text = replacement.to()?;
            go.allocate(replacement.len())?;
            result.extend_from_slice(&text[copied..whole(&groups).start]);
            result.extend_from_slice(&replacement);
            copied = whole(&groups).end;
        }
        result.extend_from_slice(&text[copied..]);
        Ok(text.like(&result))
    }
}

fn whole(groups: &Groups) -> Range<usize> {
    groups.first().cloned().flatten().unwrap_or_default()
}

fn method(name: &str) -> Option<Native> {
    if name == "String" {
        return Some(native!(|this: &Regexp| this.0.source()));
    }
    // The text's own type tells the variants for strings and for bytes apart.
    Some(match &*name.replacen("String", "", 1) {
        "Match" => native!(|go, this: &Regexp, text: Text| this.is_match(go, text.utf8()?)?),
        "NumSubexp" => native!(|this: &Regexp| this.0.names().len() - 1),
        "SubexpNames" => native!(|this: &Regexp| this.0.names().to_vec()),
        "SubexpIndex" => native!(|this: &Regexp, name: &str| {
            super::text::index(this.0.names().iter().position(|own| own == name && !name.is_empty()))
        }),
        "ReplaceAll" => native!(|go, this: Rc<Regexp>, text: Text, template: Text| {
            let (subject, template) = (text.utf8()?, template.utf8()?);
            this.replace(go, &text, &mut |go, groups| {
                let parts = this.0.expand(template, &|at| subject.get(groups.get(at)?.clone()?));
                go.allocate(parts.iter().fold(0, |size, part| part.len().saturating_add(size)))?;
                Ok(Value::new(parts.concat()))
            })?
        }),
        "ReplaceAllLiteral" => native!(|go, this: &Regexp, text: Text, replacement: &Value| {
            this.replace(go, &text, &mut |_, _| Ok(replacement.clone()))?
        }),
        "ReplaceAllFunc" => native!(|go, this: &Regexp, text: Text, function: &Value| {
            this.replace(go, &text, &mut |go, groups| go.call(function, &[text.part(whole(groups))]))?
        }),
        "Split" => native!(|go, this: &Regexp, text: Text, limit: i64| match limit {
            0 => Type::slice(Type::STRING).zero(),
            _ => text.parts(split(this.matches(go, text.utf8()?, limit)?, text.len(), limit, this.0.source())),
        }),
        other => find(other.strip_prefix("Find")?)?,
    })
}

fn split(matches: Vec<Groups>, length: usize, limit: i64, pattern: &str) -> Vec<Range<usize>> {
    let (mut parts, mut last) = (Vec::new(), 0..0);
    for found in matches.iter().map(whole) {
        if parts.len() as i64 + 1 == limit {
            break;
        }
        parts.extend((found.end > 0).then_some(last.end..found.start));
        last = found;
    }
    parts.extend((last.start != length || length == 0 && !pattern.is_empty()).then_some(last.end..length));
    parts
}

/// What follows `Find`: any of `All`, `Submatch` and `Index`.
fn find(variant: &str) -> Option<Native> {
    let [all, submatch, index] = ["All", "Submatch", "Index"].map(|part| variant.contains(part));
    let rest = variant.trim_start_matches("All").trim_start_matches("Submatch").trim_start_matches("Index");
    rest.is_empty().then_some(native!(move |go, this: &Regexp, text: Text, ..limit: i64| {
        let ty = match (index, submatch) {
            (true, _) => Type::slice(Type::INT),
            (_, true) => Type::slice(text.ty()),
            _ => text.ty(),
        };
        let describe = |groups: Groups| {
            let groups = groups.into_iter().take(if submatch { usize::MAX } else { 1 });
            if index {
                let bounds = groups.flat_map(|group| group.map_or([-1; 2], |at| [at.start as isize, at.end as isize]));
                return Value::new(bounds.collect::<Vec<_>>());
            }
            let mut parts = groups.map(|group| group.map_or_else(|| text.ty().zero(), |at| text.part(at)));
            if submatch { Value::slice(ty.clone(), parts.collect()) } else { parts.next().unwrap_or(Value::NIL) }
        };
        let matches = this.matches(go, text.utf8()?, limit.first().copied().unwrap_or(1))?;
        let mut found: Vec<_> = matches.into_iter().map(describe).collect();
        if all { go.append(&Type::slice(ty).zero(), found)? } else { found.pop().unwrap_or_else(|| ty.zero()) }
    }))
}
