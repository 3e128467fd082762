//! What a maintainer would answer: findings, causes, fixes, tried edits and other versions.

mod edits;
mod findings;
mod fixes;
mod pairing;
mod study;
mod versions;
mod why;

pub use findings::Findings;
use planlens_protocol::{Ending, Grade};
pub use study::{StudyPanel, study_buttons};
pub use why::WhyPanel;
use yew::prelude::*;

use crate::model::{Action, Dispatch};

/// A callback that closes the study and then does these.
fn leave_for(dispatch: &Dispatch, actions: Vec<Action>) -> Callback<MouseEvent> {
    let dispatch = dispatch.clone();
    Callback::from(move |_| {
        [Action::Study(None)].iter().chain(&actions).for_each(|action| dispatch.emit(action.clone()))
    })
}

fn grade(grade: Grade) -> Html {
    let (class, name) = match grade {
        Grade::Fault => ("failed", "Fault"),
        Grade::NotSimulated => ("unresolved", "Not simulated"),
        Grade::Refused => ("skipped", "Refused"),
        Grade::Sound => ("sound", "Fine"),
    };
    html! { <span class={classes!("outcome", class)}>{ name }</span> }
}

fn ending(Ending { plan, afterwards, troubles, .. }: &Ending) -> Html {
    html! {
        <>
            <p class="ending">{ plan }if !afterwards.is_empty() { { "; " }{ afterwards } }</p>
            for trouble in troubles { <p class="trouble">{ trouble }</p> }
        </>
    }
}
