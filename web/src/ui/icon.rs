use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Back,
    Book,
    Check,
    Close,
    Copy,
    Down,
    File,
    Folder,
    Forward,
    Pause,
    Play,
    Plus,
    Search,
    Share,
    Trash,
    Wrench,
}

/// A line drawing on a 16 by 16 grid, hidden from screen readers.
pub fn icon(icon: Icon) -> Html {
    let d = match icon {
        Icon::Back => "M10 3.5 5.5 8l4.5 4.5",
        Icon::Book => "M8 4C6.5 2.8 4.2 2.7 2 3v9.5c2.2-.3 4.5-.2 6 1 1.5-1.2 3.8-1.3 6-1V3c-2.2-.3-4.5-.2-6 1v9.5",
        Icon::Check => "m3 8.5 3.5 3.5L13 4.5",
        Icon::Close => "m4 4 8 8m0-8-8 8",
        Icon::Copy => "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
        Icon::Down => "M4 6l4 4 4-4",
        Icon::File => "M3.5 2h6l3 3v9h-9zM9.5 2v3h3",
        Icon::Folder => "M2 3.5h4L7.5 5H14v7.5H2z",
        Icon::Forward => "M6 3.5 10.5 8 6 12.5",
        Icon::Pause => "M5.5 3.5v9m5-9v9",
        Icon::Play => "M5 3.2v9.6L12.5 8z",
        Icon::Plus => "M8 3.5v9M3.5 8h9",
        Icon::Search => "m10.5 10.5 3 3M7 11.5a4.5 4.5 0 1 1 0-9 4.5 4.5 0 0 1 0 9",
        Icon::Share => "M8 10V2.5M5 5l3-3 3 3M3 8.5v5h10v-5",
        Icon::Wrench => {
            "M13.6 4.4 11.3 6.7l-2-2 2.3-2.3a3.6 3.6 0 0 0-4.7 4.5L2.6 11.3a1.5 1.5 0 0 0 2.1 2.1l4.4-4.3a3.6 3.6 0 0 0 4.5-4.7"
        }
        Icon::Trash => "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
    };
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path {d} /></svg> }
}
