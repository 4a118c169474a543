//! One renderer for each format.

mod html;
mod markdown;
mod svg;
mod terminal;
