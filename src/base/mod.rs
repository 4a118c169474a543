//! Small things that everything uses.

pub(crate) mod bits;
pub(crate) mod cancel;
pub(crate) mod error;
pub(crate) mod names;
pub(crate) mod options;
pub(crate) mod random;
pub(crate) mod sync;
pub(crate) mod text;
