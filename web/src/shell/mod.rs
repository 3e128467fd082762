//! What surrounds the inputs and the results.

mod gallery;
mod header;
mod intake;
mod resource_picker;
mod splitter;

pub use gallery::first_example;
pub use header::Header;
pub use intake::Intake;
pub use resource_picker::ResourcePicker;
pub use splitter::{Split, Splitter};
use yew::prelude::*;

use crate::draft::Draft;
use crate::model::{Action, Dispatch, Notice};
use crate::ui::{Icon, icon_button, prose, send};

/// The question that an example answers.
pub fn lesson(draft: &Draft, dispatch: &Dispatch) -> Html {
    html! {
        if let Some(lesson) = &draft.lesson {
            <section class="lesson" aria-label="Example">
                <h2>{ prose(&lesson.title) }</h2>
                <p>
                    { prose(&lesson.about) }{ " " }
                    <button class="link" onclick={dispatch.reform(|_| Action::Open(Draft::blank().into()))}>
                        { "Try your own" }
                    </button>
                </p>
            </section>
        }
    }
}

pub fn notice(notice: Option<&Notice>, dispatch: &Dispatch) -> Html {
    html! {
        <aside class="notices" aria-label="Notices" aria-live="polite">
            if let Some(notice) = notice {
                <div class="notice">
                    <p>{ prose(&notice.text) }</p>
                    if let Some((done, total)) = notice.progress {
                        <progress aria-label="Progress" value={(total > 0).then(|| done.to_string())} max={total.to_string()} />
                    }
                    if let Some((label, action)) = &notice.offer {
                        <button class="button small" onclick={send(dispatch, Action::clone(action))}>{ label }</button>
                    }
                    { icon_button(Icon::Close, "Dismiss", send(dispatch, Action::Notify(None))) }
                </div>
            }
        </aside>
    }
}
