//! The table of tried edits.

use std::rc::Rc;

use planlens_protocol::{Grade, Studied, TriedEdit};
use yew::prelude::*;

use super::{ending, grade};
use crate::ui::{prose, send};

const ROWS_AT_A_TIME: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub results: Vec<Rc<Studied>>,
    /// Given the row's number, and a sentence that says what it is.
    pub on_open: Callback<(u32, String)>,
}

/// The most serious first.
#[component]
pub fn EditsTable(Props { results, on_open }: &Props) -> Html {
    let shown = use_state(|| ROWS_AT_A_TIME);
    let mut rows: Vec<_> = (0..)
        .zip(results)
        .filter_map(|(number, result)| if let Studied::Edit(tried) = &**result { Some((number, tried)) } else { None })
        .collect();
    let mut addresses = rows.iter().map(|(_, tried)| &tried.address).filter(|address| !address.is_empty());
    let first = addresses.next();
    let has_several = addresses.any(|address| Some(address) != first);
    tiny_sort::stable::sort_by_key(&mut rows, |(_, tried)| tried.ending.grade);
    let row = |&(number, tried): &(u32, &TriedEdit)| {
        let name = match (tried.path.as_str(), has_several) {
            ("", _) => "No edit".into(),
            (path, true) => format!("`{}.{path}`: {}", tried.address, tried.edit),
            (path, false) => format!("`{path}`: {}", tried.edit),
        };
        html! {
            <tr key={number} onclick={send(on_open, (number, format!("Opened as a scenario of its own. {name}.")))}>
                <th scope="row"><button class="sentence" title="Open as a scenario">{ prose(&name) }</button></th>
                <td>{ grade(tried.ending.grade) }</td>
                <td>{ ending(&tried.ending) }</td>
            </tr>
        }
    };
    let count = |grade| rows.iter().filter(|(_, tried)| tried.ending.grade == grade).count();
    let more = shown.clone();
    html! {
        <>
            <table class="tried">
                <caption>
                    <strong>{ format!("Faults in {} of {} runs.", count(Grade::Fault), rows.len()) }</strong>
                    if count(Grade::NotSimulated) > 0 { { format!(" {} could not be fully simulated.", count(Grade::NotSimulated)) } }
                    { " Choose a row to open it as a scenario." }
                </caption>
                <thead><tr><th scope="col">{ "Edit" }</th><th scope="col">{ "Result" }</th><th scope="col">{ "Plan, apply and next plan" }</th></tr></thead>
                <tbody>{ for rows.iter().take(*shown).map(row) }</tbody>
            </table>
            if rows.len() > *shown {
                <p class="nothing">
                    <button class="button" onclick={move |_| more.set(*more + ROWS_AT_A_TIME)}>{ "Show more" }</button>
                </p>
            }
        </>
    }
}
