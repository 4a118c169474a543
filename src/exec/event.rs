//! News from a running job. Jobs never print.

/// What a [`Runtime`](crate::Runtime)'s listener hears.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A dataset is about to be read.
    #[non_exhaustive]
    Opened {
        /// The file or archive member.
        name: &'a str,
        /// The layout that it is read in, for people.
        layout: &'a str,
    },
    /// More of the current dataset is done.
    #[non_exhaustive]
    Progress {
        /// Its rows so far.
        done: u64,
        /// An estimate of its rows in all.
        total: Option<u64>,
    },
    /// Something that a person should know, and that does not stop the job.
    Warning(&'a str),
}
