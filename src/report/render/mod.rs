//! One renderer for each format.

pub(super) mod html;
mod markdown;
mod svg;
#[cfg(feature = "cli")]
mod terminal;
