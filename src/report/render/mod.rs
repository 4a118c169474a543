//! One renderer for each format.

pub(super) mod html;
mod latex;
mod markdown;
mod svg;
#[cfg(feature = "cli")]
mod terminal;
