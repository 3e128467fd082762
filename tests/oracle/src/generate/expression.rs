//! Random HCL expressions, mostly well typed, over known, unknown, null and sensitive operands.

use super::dice::Dice;
use super::hcl::Writer;

/// The forms of each sort, a line each, under a `[Sort]` or `[Sort constants]` heading. `«Sort»` is an operand.
const GRAMMAR: &str = include_str!("expressions.txt");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Text,
    Number,
    Index,
    Bool,
    Texts,
    Numbers,
    Set,
    Map,
    Objects,
    Any,
}

const SORTS: [Sort; 10] = {
    use Sort::*;
    [Text, Number, Index, Bool, Texts, Numbers, Set, Map, Objects, Any]
};

pub fn random(writer: &mut Writer, dice: &Dice, sort: Sort, depth: usize) -> String {
    let sort = match dice.maybe("sort", if sort == Sort::Any { 70 } else { 2 }) {
        Some(dice) => dice.pick(&SORTS),
        None => sort,
    };
    let Some(dice) = dice.maybe("form", [0, 45, 100][depth.min(2)]) else { return operand(writer, &dice.at(0), sort) };
    let mut text = String::new();
    for (index, piece) in dice.pick(&forms(&format!("[{sort:?}]"))).split(['«', '»']).enumerate() {
        match SORTS.into_iter().find(|sort| index % 2 == 1 && format!("{sort:?}") == piece) {
            Some(sort) => text += &random(writer, &dice.at(index), sort, depth - 1),
            None => text += piece,
        }
    }
    text
}

fn operand(writer: &mut Writer, dice: &Dice, sort: Sort) -> String {
    let constant = dice.pick(&forms(&format!("[{sort:?} constants]")));
    match dice.weighted(&[(40, "known"), (8, "unknown"), (2, "sensitive"), (1, "null"), (1, "untyped")]) {
        "unknown" => writer.unknown(constant),
        "sensitive" => format!("sensitive({constant})"),
        "null" => dice.pick(&["null".to_owned(), format!("(true ? null : {constant})")]),
        "untyped" => format!("jsondecode({})", writer.unknown(&format!("jsonencode({constant})"))),
        _ => constant.to_owned(),
    }
}

fn forms(heading: &str) -> Vec<&'static str> {
    GRAMMAR.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty()).collect()
}
