//! Many files as one dataset.
//!
//! An archive lends each member only for the length of a call, and a dataset is pulled from. So a
//! thread walks the files, and hands their chunks over one at a time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::container::{Gauge, Label};
use super::open::{Opened, Refused};
use super::records::{Chunk, Kind, Layout, Origin, Records};
use super::walk::Visit;
use crate::base::error::{Error, Result};
use crate::grid::Shape;

enum Message {
    Chunk(Chunk),
    /// A file in which no puzzle can be read. It makes one malformed row.
    Damaged {
        name: String,
        line: u64,
        cause: String,
    },
    Failure(Error),
}

/// Gives `each` one dataset of all the files that `walk` visits.
pub(super) fn combine(
    name: &str,
    walk: impl FnOnce(&mut Visit<'_>) -> Result<()> + Send,
    each: impl FnOnce(Opened<'_>) -> Result<()>,
) -> Result<()> {
    std::thread::scope(|scope| {
        let (sender, messages) = sync_channel(16);
        scope.spawn(move || {
            let mut feeder = Feeder { sender, shape: None };
            if let Err(error) = walk(&mut |file| feeder.feed(file)) {
                // Nobody listens once the job has all the rows that it wants.
                let _ = feeder.send(Message::Failure(error));
            }
        });
        let mut early = VecDeque::new();
        let first = loop {
            match messages.recv() {
                Ok(Message::Failure(error)) => return Err(error),
                Ok(message) => early.push_back(message),
                Err(_) => return Err(nothing_readable(name, early.pop_front())),
            }
            if let Some(Message::Chunk(Chunk { origin: Some(origin), .. })) = early.back() {
                break origin.clone();
            }
        };
        let label = Label {
            name: name.into(),
            wrappings: Vec::new(),
            gauge: Gauge::default(),
            is_member: false,
        };
        let description = format!("combined, starting with {}: {}", first.name, first.layout);
        let records = Box::new(Combined { early, messages });
        each(Opened { label, layout: first.layout.clone(), description, records })
    })
}

fn nothing_readable(name: &str, first: Option<Message>) -> Error {
    match first {
        Some(Message::Damaged { name, line, cause }) => Error::content(name, Some(line), cause),
        _ => Error::content(name, None, "no puzzle found"),
    }
}

struct Feeder {
    sender: SyncSender<Message>,
    /// The first file, and the size that it sets.
    shape: Option<(String, Shape)>,
}

impl Feeder {
    fn feed(&mut self, file: Result<Opened<'_>, Refused>) -> Result<()> {
        let Opened { label, layout, mut records, .. } = match file {
            Ok(opened) => opened,
            Err(Refused { label, diagnosis }) => {
                let line = diagnosis.line.unwrap_or(1);
                return self.send(Message::Damaged {
                    name: label.name,
                    line,
                    cause: diagnosis.cause,
                });
            }
        };
        let (first, shape) = self.shape.get_or_insert_with(|| (label.name.clone(), layout.shape));
        if layout.shape != *shape {
            let cause = format!(
                "its grids are {}, and those of {first} are {shape}; --combine needs one size",
                layout.shape
            );
            return Err(Error::content(label.name, None, cause));
        }
        let origin = Arc::new(Origin { name: label.name, layout });
        while let Some(chunk) = records.next(&origin.layout, true)? {
            self.send(Message::Chunk(Chunk { origin: Some(origin.clone()), ..chunk }))?;
        }
        Ok(())
    }

    fn send(&self, message: Message) -> Result<()> {
        self.sender.send(message).map_err(|_| Error::Interrupted)
    }
}

struct Combined {
    /// What came before the first layout was known.
    early: VecDeque<Message>,
    messages: Receiver<Message>,
}

impl Records for Combined {
    fn next(&mut self, layout: &Layout, _: bool) -> Result<Option<Chunk>> {
        match self.early.pop_front().or_else(|| self.messages.recv().ok()) {
            None => Ok(None),
            Some(Message::Chunk(chunk)) => Ok(Some(chunk)),
            Some(Message::Failure(error)) => Err(error),
            Some(Message::Damaged { name, line, cause }) => {
                let origin = Arc::new(Origin { name, layout: layout.clone() });
                let mut chunk = Chunk { origin: Some(origin), ..Chunk::default() };
                chunk.push(line, Kind::Refused, &[cause.as_bytes()]);
                Ok(Some(chunk))
            }
        }
    }
}
