//! What a recording from real Terraform cannot show: positions, origins, edits, and what is not simulated.

#![cfg(test)]

mod edits;
mod support;
mod syntax;
mod walks;
