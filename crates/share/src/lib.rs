//! The forms in which a scenario travels: a link, a saved file and an embed snippet.
//!
//! Every later release must open what an earlier one wrote. `tests/samples` holds one of each format.

pub mod file;
pub mod link;
pub mod snippet;

pub use planlens_protocol::Shared;

/// The version that this release writes.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("This scenario is in format {0}, which this release of planlens cannot read. Open it in a newer one.")]
    Format(u32),
    #[error("This link is damaged. It may have been cut short when it was copied.")]
    DamagedLink,
    #[error("This saved scenario is damaged: {0}.")]
    DamagedFile(String),
    #[error("This link unpacks to more than the limit of 8 MiB.")]
    UnpacksTooLarge,
    #[error("This scenario is too large for a link. Save it to a file instead.")]
    TooLargeForLink,
}
