//! The two ways in which the framework's own code does not give a result.

use planlens_engine::{Diagnostic, Fault};
use planlens_go::{Error, Result, Stop, Value};
use planlens_value::Path;

use super::diag;

pub type Outcome<T> = Result<T, Failure>;

pub enum Failure {
    /// The simulation cannot go on.
    Stop(Stop),
    /// The framework returns these to its caller.
    Refused(Vec<Diagnostic>),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(vec![diagnostic])
    }
}

impl Failure {
    pub fn conversion(path: &Path, problem: impl Into<String>) -> Self {
        Diagnostic::error("Value Conversion Error", problem).about(path).into()
    }

    /// As a `diag.Diagnostics`.
    pub fn into_diagnostics(self) -> Result<Value> {
        match self {
            Self::Stop(stop) => Err(stop),
            Self::Refused(diagnostics) => Ok(diag::to_go(diagnostics)),
        }
    }

    /// The text of a Go `error`.
    pub fn into_text(self) -> Result<String> {
        match self {
            Self::Stop(stop) => Err(stop),
            Self::Refused(all) => Ok(all.into_iter().map(|one| one.detail).collect::<Vec<_>>().join("\n")),
        }
    }

    /// Gives a path to the diagnostics that have none.
    pub fn about(mut self, path: &Path) -> Self {
        if let Self::Refused(diagnostics) = &mut self {
            for diagnostic in diagnostics.iter_mut().filter(|one| one.path.as_ref().is_none_or(Path::is_root)) {
                diagnostic.path = Some(path.clone());
            }
        }
        self
    }

    /// Says that what is refused is a name, which a schema that is quoted in part may well have.
    pub fn over_names(mut self) -> Self {
        if let Self::Refused(diagnostics) = &mut self {
            diagnostics.iter_mut().for_each(|diagnostic| diagnostic.fault = Some(Fault::NamesDiffer));
        }
        self
    }

    /// The result of a Go function that returns only `diag.Diagnostics`.
    pub fn diagnostics_of(outcome: Outcome<()>) -> Result<Value> {
        outcome.map_or_else(Self::into_diagnostics, |()| Ok(diag::to_go(Vec::new())))
    }

    /// The results of a Go function that returns a value and `diag.Diagnostics`.
    pub fn with_diagnostics(outcome: Outcome<Value>, otherwise: Value) -> Result<(Value, Value)> {
        match outcome {
            Ok(value) => Ok((value, diag::to_go(Vec::new()))),
            Err(failure) => Ok((otherwise, failure.into_diagnostics()?)),
        }
    }

    /// The results of a Go function that returns a value and `error`.
    pub fn with_error(outcome: Outcome<Value>, otherwise: Value) -> Result<(Value, Value)> {
        match outcome {
            Ok(value) => Ok((value, Value::NIL)),
            Err(failure) => Ok((otherwise, Error::new(failure.into_text()?).0)),
        }
    }

    /// The first result of a Go call whose second is an `error`.
    pub fn unless_error(go: &mut planlens_go::Go, results: &Value) -> Outcome<Value> {
        let error = results.result(1);
        if error.is_nil() || error.as_opaque().is_some() && results.result(0).as_opaque().is_some() {
            return Ok(results.result(0));
        }
        Err(Self::conversion(&Path::root(), go.format("%v", &[error.known()?.clone()])?))
    }

    /// The first result of a Go call whose second is `diag.Diagnostics`.
    pub fn unless_diagnosed(go: &mut planlens_go::Go, results: &Value) -> Outcome<Value> {
        Self::check(diag::from_go(go, &results.result(1))?)?;
        Ok(results.result(0))
    }

    /// Fails if any of them is an error.
    pub fn check(diagnostics: Vec<Diagnostic>) -> Outcome<()> {
        if planlens_engine::has_error(&diagnostics) { Err(Self::Refused(diagnostics)) } else { Ok(()) }
    }
}
