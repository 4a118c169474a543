//! One renderer for each format.

mod html;
mod markdown;
mod svg;
#[cfg(feature = "cli")]
mod terminal;
