use planlens_protocol::{Frame, Part, Seek};
use yew::prelude::*;

use super::marks::{outcome, source_link, step_link, stub_button};
use crate::EDITABLE;
use crate::model::{Action, Dispatch, Switch};
use crate::ui::{Icon, icon_button, prose, send, send_some, set_variable, typed};

/// The selected step in a sentence, with the controls that move among the steps.
pub fn step_card(frame: &Frame, playing: bool, dispatch: &Dispatch) -> Html {
    let Some(step) = &frame.step else { return Html::default() };
    let (class, name) = outcome(step.row.outcome);
    let place = format!("{} of {}", step.row.position + 1, step.count);
    let (play_icon, play_label) = if playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    let scrub = send_some(dispatch, |event: InputEvent| Some(Action::Seek(Seek::To(typed(&event).parse().ok()?))));
    let last = |part| step.source.iter().rfind(|lit| lit.part == part);
    let source = [(Part::Returned, "Returned at "), (Part::Ran, "Ran to "), (Part::Subject, "Declared at ")]
        .into_iter()
        .find_map(|(part, words)| Some((words, &last(part)?.range)));
    html! {
        <section class={classes!("step-card", class)} aria-label="Selected step">
            <div class="transport">
                <h2 aria-live="polite" aria-atomic="true">
                    <span class="outcome">{ name }</span>{ " " }
                    { &step.stage }{ " " }
                    <span class="actor">{ &step.actor }</span>
                </h2>
                <span class="place">{ "Step " }{ place }</span>
                <span class="buttons" title="The left and right arrow keys step too">
                    { icon_button(Icon::Back, "Previous step", send(dispatch, Action::Seek(Seek::By(-1)))) }
                    { icon_button(play_icon, play_label, send(dispatch, Action::Toggle(Switch::Playing))) }
                    { icon_button(Icon::Forward, "Next step", send(dispatch, Action::Seek(Seek::By(1)))) }
                </span>
                <Scrubber position={step.row.position} count={step.count} oninput={scrub} />
            </div>
            <div class="story" aria-live="polite" aria-atomic="true" tabindex="0" role="group" aria-label="What this step did">
                <p class="sentence">{ prose(&step.sentence) }</p>
                <p class="links">
                    if let Some(cause) = &step.cause { <span>{ "Caused by " }{ step_link(cause, dispatch) }</span> }
                    if let Some((words, range)) = source { <span>{ words }{ source_link(range, dispatch) }</span> }
                    if let Some(gap) = step.gap.as_ref().filter(|_| EDITABLE) { { stub_button(gap, dispatch) } }
                </p>
                if !step.output.is_empty() { <pre class="printed" title="Printed by the provider">{ step.output.join("\n") }</pre> }
            </div>
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct ScrubberProps {
    position: u32,
    count: u32,
    oninput: Callback<InputEvent>,
}

#[component]
fn Scrubber(ScrubberProps { position, count, oninput }: &ScrubberProps) -> Html {
    let node = use_node_ref();
    // Set after `max`, which would otherwise clamp it.
    use_effect_with((node.clone(), *position, *count), |(node, position, count)| {
        let Some(input) = node.cast::<web_sys::HtmlInputElement>() else { return };
        input.set_value(&position.to_string());
        set_variable(&input, "--passed", &format!("{}%", position * 100 / count.saturating_sub(1).max(1)));
    });
    html! {
        <input ref={node} type="range" min="0" max={count.saturating_sub(1).to_string()} aria-label="Step"
            aria-valuetext={format!("Step {} of {count}", position + 1)} {oninput} />
    }
}
