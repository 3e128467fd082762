use planlens_protocol::{Position, Range, Role};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Sources;
use crate::model::Action;
use crate::ui::Dialog;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub role: Role,
    pub sources: Sources,
    pub on_close: Callback<()>,
}

/// Asks for a name, and opens the file of that name, new or not.
#[component]
pub fn NewFile(Props { role, sources, on_close }: &Props) -> Html {
    let field = use_node_ref();
    let (example, pattern, hint) = match role {
        Role::Provider => ("modifiers.go", r".+\.(go|mod)", "It ends in .go. A folder in the name makes a package."),
        _ => ("terraform.tfvars", r".+\.(tf|tfvars)(\.json)?", "It ends in .tf or .tfvars."),
    };
    let onsubmit = {
        let (field, sources, on_close) = (field.clone(), sources.clone(), on_close.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(file) = field.cast::<HtmlInputElement>().map(|field| field.value().trim().to_owned()) else {
                return;
            };
            on_close.emit(());
            if sources.text(&file).is_none() {
                sources.dispatch.emit(Action::Write { file: file.clone(), text: String::new() });
            }
            let at = Position { line: 1, column: 1 };
            sources.dispatch.emit(Action::ShowSource(Range { file, start: at, end: at }));
        }
    };
    html! {
        <Dialog title="Add a file" class="narrow" {on_close}>
            <form class="stack" {onsubmit}>
                <label class="stack">
                    { "Name" }
                    <input ref={field} class="field" required=true autofocus=true placeholder={example} {pattern}
                        title={hint} spellcheck="false" />
                </label>
                <p class="hint">{ hint }</p>
                <button class="button primary">{ "Add" }</button>
            </form>
        </Dialog>
    }
}
