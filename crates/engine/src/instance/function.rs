use planlens_value::{Hop, Path, Str, Value};

use crate::framework::wire;
use crate::hooks::Effects;
use crate::run::{born_in, missing_in};
use crate::{Engine, Function, FunctionError, Outcome, Pass, Reason, Stage, Step};

impl Engine {
    /// Calls a provider's function with converted arguments, unless one holds an unknown that it cannot take.
    /// `within` is the address of what the expression belongs to.
    pub fn call_function(
        &mut self,
        name: &Str,
        within: &Str,
        pass: Pass,
        function: &Function,
        arguments: &[Value],
    ) -> Result<Value, FunctionError> {
        let parameter =
            |position| function.parameter(position).map_or_else(Str::new, |parameter| parameter.name.clone());
        let named =
            arguments.iter().enumerate().map(|(position, argument)| match position < function.parameters.len() {
                true => (parameter(position), argument.clone()),
                false => (format!("{}{position}", parameter(position)).into(), argument.clone()),
            });
        let mut run = self.begin(within.clone(), pass, None, &Value::object(named.collect()));
        run.stage = Stage::Function;
        let (root, before, body) = (Path::root(), Value::null(function.returns.clone()), function.body.as_ref());

        if let Some(argument) = arguments.iter().find(|argument| argument.has_not_simulated()) {
            let (missing, ty) = (missing_in(argument), function.returns.clone());
            let result = Value::not_simulated(ty, missing.clone());
            run.record(Step::setting(&root, &before, &result, Reason::Undecided(missing)).by(body));
            return Ok(result);
        }
        let refuses = |position| function.parameter(position).is_some_and(|parameter| !parameter.allow_unknown);
        if let Some(position) = (0..arguments.len()).find(|&at| arguments[at].has_unknown() && refuses(at)) {
            let result = unknown_result(function, &arguments[position], Hop::FunctionNotCalled(name.clone()));
            run.record(Step::setting(&root, &before, &result, Reason::UnknownArgument(parameter(position))).by(body));
            return Ok(result);
        }

        let sent: Vec<_> =
            arguments.iter().map(Value::unmarked).map(|plain| wire::transmitted(&plain).unwrap_or(plain)).collect();
        let mut effects = Effects::default();
        let outcome = body.run(&sent, &mut effects).map(|result| {
            let result = wire::normalized(&result).unwrap_or(result);
            match sent.iter().find(|argument| argument.has_unknown()) {
                Some(argument) if result.is_unknown() => {
                    unknown_result(function, argument, Hop::Function(name.clone()))
                }
                _ => born_in(run.next_id(), &result).unwrap_or(result),
            }
        });
        let mut step =
            Step::setting(&root, &before, outcome.as_ref().unwrap_or(&before), Reason::Ran).by(body).with(effects);
        if outcome.is_err() {
            (step.outcome, step.reason) = (Outcome::Failed, Reason::FunctionFailed);
        }
        run.record(step);
        outcome
    }
}

/// An unknown result, which owes that to an unknown in this argument.
fn unknown_result(function: &Function, argument: &Value, hop: Hop) -> Value {
    let origin = argument.first_unknown().and_then(|unknown| unknown.origin.clone());
    Value::from(planlens_value::Unknown { ty: function.returns.clone(), refinement: None, origin }).through(&hop, None)
}
