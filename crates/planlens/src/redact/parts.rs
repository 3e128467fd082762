//! The expressions within an expression, and what each is there for.

use planlens_config::syntax::{Expr, ExprKind, Step, StepKind};

use super::secrets::DISTINCTIVE_LENGTH;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// It flows into the result.
    Data,
    Key,
    /// It picks a member by its key.
    Selector,
    /// It picks a branch or filters elements.
    Test,
    /// A small number that steers a function or picks an element.
    Setting,
}

pub fn parts(expr: &Expr) -> Vec<(&Expr, Use)> {
    let data = |part| (part, Use::Data);
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Variable(_) => Vec::new(),
        ExprKind::Tuple(elements, _) | ExprKind::Template(elements) => elements.iter().map(data).collect(),
        ExprKind::Object(items, _) => items.iter().flat_map(|(key, value)| [(key, Use::Key), data(value)]).collect(),
        ExprKind::Negate(operand) | ExprKind::Not(operand) => vec![data(operand)],
        ExprKind::Operations(first, rest) => {
            [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).map(data).collect()
        }
        ExprKind::Conditional(three) => vec![(&three[0], Use::Test), data(&three[1]), data(&three[2])],
        ExprKind::Traversal(source, steps) => [data(source)].into_iter().chain(indexes(steps)).collect(),
        ExprKind::For(each) | ExprKind::Repeat(each) => {
            // The collection reaches the result only through the iterator's names.
            let tests = [&each.source.collection].into_iter().chain(&each.filter).map(|test| (test, Use::Test));
            tests.chain(each.key.iter().map(|key| (key, Use::Key))).chain([data(&each.value)]).collect()
        }
        ExprKind::Call(call) => {
            let used_as = |(position, argument)| match (call.short_name(), position) {
                ("sensitive" | "tostring" | "tonumber" | "try" | "coalesce", _) | ("lookup", 2) => data(argument),
                _ if is_small_number(argument) => (argument, Use::Setting),
                ("lookup", 1) => (argument, Use::Selector),
                _ => data(argument),
            };
            call.arguments.iter().enumerate().map(used_as).collect()
        }
    }
}

fn indexes(steps: &[Step]) -> Vec<(&Expr, Use)> {
    let within = steps.iter().flat_map(|step| match &step.kind {
        StepKind::Attribute(_) => Vec::new(),
        StepKind::Index(key) => vec![(key, if is_small_number(key) { Use::Setting } else { Use::Selector })],
        StepKind::Splat(each) => indexes(each),
    });
    within.collect()
}

pub fn is_small_number(expr: &Expr) -> bool {
    expr.constant().is_some_and(|value| value.as_number().is_some()) && expr.span.bytes().len() < DISTINCTIVE_LENGTH
}
