use planlens_protocol::Role;
use yew::prelude::*;

use super::Sources;
use super::editor::Editor;
use super::listing::Listing;
use super::new_file::NewFile;
use crate::EDITABLE;
use crate::model::Action;
use crate::ui::{Icon, Tab, icon, icon_button, send, tabs};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: &'static str,
    pub roles: &'static [Role],
    pub sources: Sources,
}

/// The files of some roles as tabs. It turns to whichever file the selection is about.
#[component]
pub fn Pane(Props { title, roles, sources }: &Props) -> Html {
    let node = use_node_ref();
    let chosen = use_state_eq(AttrValue::default);
    let folded = use_state_eq(|| false);
    let adding = use_state_eq(|| false);
    let is_mine = |file: &str| roles.contains(&Role::of(file));

    let (choose, pane) = (chosen.setter(), node.clone());
    let schema = || sources.schema().filter(|range| is_mine(&range.file)).cloned();
    use_effect_with(sources.focus(is_mine).or_else(schema), move |range| {
        let typing = pane.cast::<web_sys::Element>().is_some_and(|pane| pane.matches(":focus-within") == Ok(true));
        range.iter().filter(|_| !typing).for_each(|range| choose.set(range.file.clone().into()));
    });
    let (choose, fold, mine) = (chosen.setter(), folded.setter(), *roles);
    use_effect_with(sources.wanted.clone(), move |wanted| {
        if let Some(range) = wanted.0.as_ref().filter(|range| mine.contains(&Role::of(&range.file))) {
            choose.set(range.file.clone().into());
            fold.set(false);
        }
    });

    let names = file_names(roles, sources, &chosen);
    let Some(file) = names.iter().find(|name| **name == *chosen).or(names.first()).cloned() else {
        return Html::default();
    };
    let removable = sources.scenario.files.contains_key(&*file) && file != Role::of(&file).usual_file();
    let file_tabs = names.into_iter().map(|name| Tab { label: tab_label(&name, sources), name }).collect();
    let (choose, fold) = (chosen.setter(), folded.setter());
    let on_select = Callback::from(move |name| {
        choose.set(name);
        fold.set(false);
    });
    let set_folded = Callback::from({
        let folded = folded.setter();
        move |now| folded.set(now)
    });
    let set_adding = Callback::from({
        let adding = adding.setter();
        move |now| adding.set(now)
    });

    html! {
        <section ref={node} class={classes!("pane", title.to_ascii_lowercase(), folded.then_some("folded"))} aria-label={*title}>
            <div class="bar">
                <h2>
                    <button class="fold" aria-expanded={(!*folded).to_string()} onclick={send(&set_folded, !*folded)}>
                        { icon(Icon::Down) }{ *title }
                    </button>
                </h2>
                { tabs(format!("{title} files").into(), file_tabs, &file, &on_select) }
                if EDITABLE {
                    if removable {
                        { icon_button(Icon::Trash, "Remove this file", send(&sources.dispatch, Action::RemoveFile(file.to_string()))) }
                    }
                    if let [Role::Provider | Role::Config] = roles {
                        { icon_button(Icon::Plus, "Add a file", send(&set_adding, true)) }
                    }
                }
            </div>
            if EDITABLE {
                <Editor {file} sources={sources.clone()} />
            } else {
                <Listing {file} sources={sources.clone()} />
            }
            if EDITABLE && *adding {
                <NewFile role={roles[0]} sources={sources.clone()} on_close={send(&set_adding, false)} />
            }
        </section>
    }
}

/// The scenario's own files, an empty one for each role that has none, and the repository's file in view.
fn file_names(roles: &[Role], sources: &Sources, chosen: &AttrValue) -> Vec<AttrValue> {
    let mut names = Vec::new();
    for &role in roles {
        let before = names.len();
        let own = sources.scenario.files.keys().filter(|name| Role::of(name) == role);
        names.extend(own.map(|name| AttrValue::from(name.clone())));
        if Role::of(chosen) == role && !names.contains(chosen) && sources.text(chosen).is_some() {
            names.push(chosen.clone());
        }
        if names.len() == before && EDITABLE {
            names.push(role.usual_file().into());
        }
        if let Some(usual) = names.iter().position(|name| name == role.usual_file()) {
            names[before..=usual].rotate_right(1);
        }
    }
    names
}

fn tab_label(file: &AttrValue, sources: &Sources) -> Html {
    let errors = sources.problems_in(file).iter().filter(|problem| problem.is_error).count();
    let name = match Role::of(file) {
        Role::Applied => "API result",
        _ => file.rsplit('/').next().unwrap_or_default(),
    };
    html! {
        <span title={file}>
            { name }
            if errors > 0 { <span class="count error">{ errors }<span class="unseen">{ " with errors" }</span></span> }
        </span>
    }
}
