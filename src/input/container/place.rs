//! Where bytes come from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use same_file::Handle;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    File(PathBuf),
    Stdin,
    Memory { name: String, bytes: Cow<'static, [u8]> },
}

impl Input {
    pub(crate) fn file(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.into()) }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Memory { name, .. } => name.clone(),
        }
    }

    /// Whether it is that file, under whatever name.
    pub(crate) fn is(&self, file: &Handle) -> bool {
        let own = match self {
            Self::File(path) if path.is_file() => Handle::from_path(path),
            Self::Stdin => Handle::stdin(),
            Self::File(_) | Self::Memory { .. } => return false,
        };
        own.is_ok_and(|own| own == *file)
    }
}
