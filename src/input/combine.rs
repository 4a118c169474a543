//! Reading many files as one dataset.
//!
//! A job asks a dataset for its next chunk, but the member of an archive can be read only inside a
//! callback. So a second thread walks through the files, and sends their chunks over a channel.

use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use super::container::Label;
use super::open::{Opened, VisitFile};
use super::records::{Chunk, Kind, Layout, SourceFile};
use crate::base::error::{Error, Problem, Result};
use crate::base::options::COMBINE;

enum Message {
    Rows(Chunk),
    /// A file in which no puzzle can be read. It becomes one malformed row.
    Unreadable(Error),
    Failure(Error),
}

/// Gives `each` one dataset, called `name`, of all the files that `walk` visits.
pub(super) fn combine(
    name: &str,
    walk: &(dyn Fn(&mut VisitFile<'_>) -> Result<()> + Sync),
    each: &mut VisitFile<'_>,
) -> Result<()> {
    std::thread::scope(|scope| {
        let (sender, messages) = sync_channel(16);
        scope.spawn(move || {
            // Sending fails once the job has all the rows that it wants, which ends the walk.
            let send = |message| sender.send(message).map_err(|_| Error::Interrupted);
            let mut first = None;
            let walked = walk(&mut |file| send_file(file, &mut first, &send));
            _ = walked.or_else(|error| send(Message::Failure(error)));
        });
        // The dataset's layout is that of its first readable file.
        let mut early = Vec::new();
        let first = loop {
            match (messages.recv(), early.first()) {
                (Ok(Message::Failure(error)), _) => return Err(error),
                (Ok(message), _) => early.push(message),
                (_, Some(Message::Unreadable(Error::Content { name, line, problem, cause }))) => {
                    return Err(problem.at(name, line.or(Some(1)), cause));
                }
                _ => return Err(Problem::NoPuzzles.at(name, None, "no puzzle found")),
            }
            if let Some(Message::Rows(Chunk { file: Some(file), .. })) = early.last() {
                break file.clone();
            }
        };
        let mut messages = early.into_iter().chain(messages);
        let next =
            move |layout: &Layout, _| messages.next().map(|one| one.chunk(layout)).transpose();
        each(Ok(Opened {
            label: Label { name: name.into(), ..Label::default() },
            layout: first.layout.clone(),
            description: format!("combined, starting with {}: {}", first.name, first.layout),
            records: Box::new(next),
        }))
    })
}

/// `first` is the first readable file, which sets the size of the grids.
fn send_file(
    file: Result<Opened<'_>>,
    first: &mut Option<Arc<SourceFile>>,
    send: &dyn Fn(Message) -> Result<()>,
) -> Result<()> {
    let Opened { label, layout, mut records, .. } = match file {
        Err(error @ Error::Content { .. }) => return send(Message::Unreadable(error)),
        other => other?,
    };
    let file = Arc::new(SourceFile { name: label.name, layout });
    let SourceFile { name, layout: theirs } = &**first.get_or_insert(file.clone());
    if file.layout.puzzle_shape() != theirs.puzzle_shape() {
        let [own, theirs] = [&file.layout, theirs].map(|layout| layout.puzzle_shape().phrase());
        let cause = format!(
            "its grids are {own}, and those of {name} are {theirs}; {COMBINE} needs one size and one set of rules"
        );
        return Err(Problem::Mismatch.at(&file.name, None, cause));
    }
    while let Some(chunk) = records.next(&file.layout, true)? {
        send(Message::Rows(Chunk { file: Some(file.clone()), ..chunk }))?;
    }
    Ok(())
}

impl Message {
    fn chunk(self, layout: &Layout) -> Result<Chunk> {
        match self {
            Self::Rows(chunk) => Ok(chunk),
            Self::Unreadable(Error::Content { name, line, cause, .. }) => {
                let file = Arc::new(SourceFile { name, layout: layout.clone() });
                let mut chunk = Chunk { file: Some(file), ..Chunk::default() };
                chunk.push(line.unwrap_or(1), Kind::UnreadableFile, cause.as_bytes());
                Ok(chunk)
            }
            Self::Unreadable(error) | Self::Failure(error) => Err(error),
        }
    }
}
