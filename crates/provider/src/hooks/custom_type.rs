//! An `attr.Type` of the provider's own.

use std::any::Any;
use std::cell::OnceCell;

use planlens_engine::AttrType;
use planlens_engine::Behaviour;
use planlens_engine::hooks::{CustomType, Effects};
use planlens_go::{Go, Result, Stop, Type, Value};
use planlens_value::Path;

use super::{Identity, Response, identified};
use crate::framework::attr::{base_to_go, raw_of};
use crate::framework::path::GoPath;
use crate::framework::tftypes::Terraform;
use crate::framework::{Failure, Family, Outcome, Raw, context, diag, type_in};
use crate::session::Session;

pub struct GoCustomType {
    identity: Identity,
    /// The Go value of the type. It is opaque if its source was not given.
    pub value: Value,
    base: AttrType,
    /// The Go type of its values, if that could be found.
    value_type: OnceCell<Option<Type>>,
    /// Set once a value has named this type as its own.
    is_claimed: OnceCell<()>,
    /// For each conversion, what it did if it left a null as it was. A wide schema has mostly nulls to convert.
    kept_null: [OnceCell<Effects>; 3],
}

#[derive(Clone, Copy)]
enum Conversion {
    RoundTrip,
    ToBase,
    WrapBase,
}

identified!(GoCustomType);

type Work<'a, T> = dyn Fn(&mut Go, &Session, &mut Effects) -> Outcome<T> + 'a;

impl GoCustomType {
    pub fn new(go: &mut Go, value: &Value, base: &AttrType) -> Result<Self> {
        let identity = Identity::of(go, value, None)?;
        Ok(Self {
            identity,
            value: value.clone(),
            base: base.clone(),
            value_type: OnceCell::new(),
            is_claimed: OnceCell::new(),
            kept_null: Default::default(),
        })
    }

    pub fn of(ty: &AttrType) -> Option<&Self> {
        (&**ty.custom()? as &dyn Any).downcast_ref()
    }

    /// `ValueFromTerraform`.
    pub fn value_from(&self, go: &mut Go, raw: &Raw) -> Outcome<Value> {
        if self.value.as_opaque().is_some() {
            return Ok(self.value.clone());
        }
        let input = Terraform::to_go(self.base.terraform(), raw);
        let results = go.call_method(&self.value, "ValueFromTerraform", &[context(), input])?;
        Failure::unless_error(go, &results)
    }

    /// `ValueFromTerraform`, then `ToTerraformValue`.
    pub fn normalize(&self, go: &mut Go, raw: &Raw) -> Outcome<Raw> {
        let value = self.value_from(go, raw)?;
        raw_of(go, &value, self.base.terraform())
    }

    fn word(&self) -> &'static str {
        Family::of(&self.base).word()
    }

    /// The framework cannot make a collection of elements whose `Type` is not the element type.
    fn check_claim(&self, go: &mut Go, element: &Raw) -> Outcome<()> {
        if self.is_claimed.get().is_none() {
            let element = self.value_from(go, element)?;
            let claimed = go.call_method(element.known()?, "Type", &[context()])?;
            if go.call_method(&self.value, "Equal", &[claimed])?.to::<bool>().is_ok_and(|is_equal| !is_equal) {
                let problem = "an element's Type method gives a type that the collection's element type does not Equal";
                return Err(Stop::panic(problem).into());
            }
            self.is_claimed.get_or_init(|| ());
        }
        Ok(())
    }

    fn values_have(&self, go: &mut Go, method: &str) -> bool {
        if self.value_type.get().is_none() {
            let sample = self.value_from(go, &Raw::null(self.base.terraform().clone())).ok();
            self.value_type.get_or_init(|| sample.filter(|it| it.as_opaque().is_none()).map(|sample| sample.ty));
        }
        self.value_type.get().and_then(Option::as_ref).is_none_or(|ty| go.has_method(ty, method))
    }

    /// `None` if the work stopped or was refused, which `effects` then tells.
    fn run<T>(&self, effects: &mut Effects, work: &Work<T>) -> Option<T> {
        let mut result = None;
        self.identity.session.run(effects, &mut |go, session, effects| {
            self.value.known()?;
            match work(go, session, effects) {
                Ok(done) => result = Some(done),
                Err(Failure::Refused(diagnostics)) => effects.diagnostics.extend(diagnostics),
                Err(Failure::Stop(stop)) => return Err(stop),
            }
            Ok(())
        });
        result
    }

    fn convert(&self, conversion: Conversion, raw: &Raw, effects: &mut Effects) -> Raw {
        let is_null = raw.is_null() && raw.type_ref() == self.base.terraform();
        let kept = Some(&self.kept_null[conversion as usize]).filter(|_| is_null && effects.is_empty());
        if let Some(known) = kept.and_then(OnceCell::get) {
            *effects = known.clone();
            return raw.clone();
        }
        let converted = self.converted(conversion, raw, effects);
        if let Some(kept) =
            kept.filter(|_| converted.is(raw) && effects.diagnostics.is_empty() && effects.missing.is_none())
        {
            kept.get_or_init(|| effects.clone());
        }
        converted
    }

    fn converted(&self, conversion: Conversion, raw: &Raw, effects: &mut Effects) -> Raw {
        if raw.has_not_simulated() {
            return raw.clone();
        }
        let converted = self.run(effects, &|go, session, effects| {
            let value = self.go_value(go, conversion, raw)?;
            let converted = raw_of(go, &value, self.base.terraform())?;
            session.note_gaps(None, &converted, effects);
            Ok(converted)
        });
        match converted {
            Some(converted) if converted != *raw => converted,
            None if effects.missing.is_some() => self.identity.unfinished(raw.type_ref(), effects),
            // An unknown keeps its origin.
            _ => raw.clone(),
        }
    }

    fn go_value(&self, go: &mut Go, conversion: Conversion, raw: &Raw) -> Outcome<Value> {
        let results = match conversion {
            Conversion::RoundTrip => return self.value_from(go, raw),
            Conversion::ToBase => {
                let value = self.value_from(go, raw)?;
                go.call_method(value.known()?, &format!("To{}Value", self.word()), &[context()])?
            }
            Conversion::WrapBase => {
                let base = base_to_go(&self.base, raw);
                go.call_method(&self.value, &format!("ValueFrom{}", self.word()), &[context(), base])?
            }
        };
        Failure::unless_diagnosed(go, &results)
    }

    fn compare(&self, method: &str, a: &Raw, b: &Raw, effects: &mut Effects) -> Option<bool> {
        if a.is_not_simulated() || b.is_not_simulated() {
            return None;
        }
        self.run(effects, &|go, _, effects| {
            let (a, b) = (self.value_from(go, a)?, self.value_from(go, b)?);
            if method == "Equal" {
                return Ok(go.call_method(a.known()?, method, &[b])?.to()?);
            }
            let results = go.call_method(a.known()?, method, &[context(), b])?;
            let is_equal = Failure::unless_diagnosed(go, &results)?.to()?;
            effects.diagnostics.extend(diag::from_go(go, &results.result(1))?);
            Ok(is_equal)
        })
    }
}

impl CustomType for GoCustomType {
    fn round_trip(&self, raw: &Raw, effects: &mut Effects) -> Raw {
        self.convert(Conversion::RoundTrip, raw, effects)
    }

    fn to_base(&self, raw: &Raw, effects: &mut Effects) -> Raw {
        self.convert(Conversion::ToBase, raw, effects)
    }

    fn wrap_base(&self, raw: &Raw, effects: &mut Effects) -> Raw {
        self.convert(Conversion::WrapBase, raw, effects)
    }

    fn validate(&self, raw: &Raw, path: &Path, is_element: bool, effects: &mut Effects) -> bool {
        let handled = self.run(effects, &|go, session, effects| {
            let at = Value::new(GoPath::from(path.clone()));
            if raw.is_not_simulated() {
                return Ok(true);
            }
            if is_element {
                self.check_claim(go, raw)?;
            }
            if !is_element
                && session.release.has(Behaviour::ValuesValidateThemselves)
                && self.values_have(go, "ValidateAttribute")
            {
                let value = self.value_from(go, raw).map_err(|failure| failure.about(path))?;
                if go.has_method(&value.known()?.ty, "ValidateAttribute") {
                    let request = Value::structure(type_in("attr/xattr", "ValidateAttributeRequest"), [("Path", at)]);
                    let response = Response::blank(type_in("attr/xattr", "ValidateAttributeResponse"));
                    response.ask(go, &value, "ValidateAttribute", request)?;
                    return Ok(response.settle(go, effects).map(|()| true)?);
                }
            }
            if go.method_span(&self.value.ty, "Validate").is_none() {
                return Ok(false);
            }
            let arguments = [context(), Terraform::to_go(self.base.terraform(), raw), at];
            let diagnostics = go.call_method(&self.value, "Validate", &arguments)?;
            effects.diagnostics.extend(diag::from_go(go, &diagnostics)?);
            Ok(true)
        });
        handled.unwrap_or(true)
    }

    fn equal(&self, a: &Raw, b: &Raw, effects: &mut Effects) -> Option<bool> {
        self.compare("Equal", a, b, effects)
    }

    fn has_semantic_equality(&self) -> bool {
        let method = format!("{}SemanticEquals", self.word());
        self.run(&mut Effects::default(), &|go, _, _| Ok(self.values_have(go, &method))).unwrap_or(true)
    }

    fn semantically_equal(&self, new: &Raw, prior: &Raw, effects: &mut Effects) -> Option<bool> {
        let answer = self.compare(&format!("{}SemanticEquals", self.word()), new, prior, effects);
        answer.or_else(|| effects.failed().then_some(false))
    }
}
