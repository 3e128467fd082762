//! The page again, for read-only embeds.

include!("main.rs");
