//! Where bytes come from: a file, a folder, a pattern, standard input or memory.

use std::borrow::Cow;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use same_file::Handle;
use walkdir::WalkDir;

use crate::base::error::{Error, Problem, Result};
use crate::sys::os::files::IGNORES_CASE;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// As the caller named it, so it may be a folder or a pattern.
    File(PathBuf),
    /// A file that was found in a folder, or a broken link there.
    Member(PathBuf),
    Stdin,
    /// A name for messages, and the content of a file.
    Memory(String, Cow<'static, [u8]>),
}

impl Input {
    pub(crate) fn file(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.into()) }
    }

    /// A path is given with `/` on every system, so that a dataset has one name in all runs.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Member(path) => {
                path.display().to_string().replace(MAIN_SEPARATOR, "/")
            }
            Self::Stdin => "stdin".into(),
            Self::Memory(name, _) => name.clone(),
        }
    }

    /// The files that a folder or a pattern stands for, in the order of their names.
    pub(crate) fn expand(&self) -> Result<Vec<Self>> {
        let Self::File(path) = self else { return Ok(vec![self.clone()]) };
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => files_in(path),
            Ok(_) => Ok(vec![self.clone()]),
            Err(error) => {
                let matches = matching(path)?;
                if matches.is_empty() {
                    return Err(Error::io(path.display(), error));
                }
                let expand = |path: PathBuf| {
                    if path.is_dir() { files_in(&path) } else { Ok(vec![Self::File(path)]) }
                };
                Ok(matches.into_iter().map(expand).collect::<Result<Vec<_>>>()?.concat())
            }
        }
    }

    /// Its path, if it is a regular file. Unlike a pipe, such a file can be read more than once.
    pub(crate) fn regular_file(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Member(path) if path.is_file() => Some(path),
            _ => None,
        }
    }

    /// Whether it is that file, under whatever name.
    pub(crate) fn is(&self, file: &Handle) -> bool {
        let own = match self {
            Self::Stdin => Some(Handle::stdin()),
            _ => self.regular_file().map(Handle::from_path),
        };
        own.and_then(Result::ok).is_some_and(|own| own == *file)
    }
}

/// The files at any depth, apart from hidden ones such as those of Git.
fn files_in(folder: &Path) -> Result<Vec<Input>> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let is_shown =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.push(Input::Member(entry.into_path()))
            }
            Ok(_) => {}
            Err(error) => match error.path() {
                Some(link)
                    if link.is_symlink() && (!link.exists() || error.loop_ancestor().is_some()) =>
                {
                    files.push(Input::Member(link.into()));
                }
                _ => return Err(Error::io(folder.display(), error.into())),
            },
        }
    }
    Ok(files)
}

/// The paths that match a pattern such as `train-*.csv`, as a shell would find them. Brackets in the
/// names of folders that exist are taken as they are. It is an error if `*` or `?` matches nothing.
fn matching(pattern: &Path) -> Result<Vec<PathBuf>> {
    let Some(text) = pattern.to_str() else { return Ok(Vec::new()) };
    let existing = pattern.ancestors().find(|folder| folder.is_dir());
    let (known, rest) = text.split_at(existing.map_or(0, |folder| folder.as_os_str().len()));
    let options = glob::MatchOptions {
        require_literal_leading_dot: true,
        case_sensitive: !IGNORES_CASE,
        ..glob::MatchOptions::new()
    };
    let found = glob::glob_with(&(known.replace('[', "[[]") + rest), options).into_iter().flatten();
    let fail =
        |error: glob::GlobError| Problem::Damaged.at(error.path().display(), None, error.error());
    let paths: Vec<PathBuf> = found.map(|path| path.map_err(fail)).collect::<Result<_>>()?;
    if paths.is_empty() && rest.contains(['*', '?']) {
        let error = io::Error::new(io::ErrorKind::NotFound, "no file matches this pattern");
        return Err(Error::io(text, error));
    }
    Ok(paths)
}

/// The path itself, or else what it matches as a pattern. Not every shell expands those.
pub(crate) fn expanded(path: &Path) -> Result<Vec<PathBuf>> {
    let matches = if path.exists() { Vec::new() } else { matching(path)? };
    Ok(if matches.is_empty() { vec![path.into()] } else { matches })
}
