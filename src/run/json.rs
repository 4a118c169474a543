//! Writing a run as JSON. Each field gets a line, but the many numbers of a histogram share one.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::Run;

impl Run {
    pub(crate) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        self.serialize(&mut Serializer::with_formatter(&mut *out, Readable::default()))?;
        out.write_all(b"\n")
    }
}

/// Indents as usual, except that numbers and lists inside a list start no line.
#[derive(Default)]
struct Readable {
    /// For each open object and list, whether a line has been started in it.
    open: Vec<bool>,
    /// Whether the next value is an item of a list.
    is_item: bool,
}

impl Readable {
    fn start_line<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if let Some(has_lines) = self.open.last_mut() {
            *has_lines = true;
        }
        write!(out, "\n{:1$}", "", 2 * self.open.len())
    }

    fn begin<W: Write + ?Sized>(&mut self, out: &mut W, mark: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.is_item) {
            self.start_line(out)?;
        }
        out.write_all(mark)
    }

    fn end<W: Write + ?Sized>(&mut self, out: &mut W, mark: &[u8]) -> io::Result<()> {
        self.is_item = false;
        if self.open.pop() == Some(true) {
            self.start_line(out)?;
        }
        out.write_all(mark)
    }
}

impl Formatter for Readable {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"{")?;
        self.open.push(false);
        Ok(())
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        self.start_line(out)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"}")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.push(false);
        out.write_all(b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_item = true;
        out.write_all(if first { b"" } else { b"," })
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"]")
    }

    fn begin_string<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_record_is_written_again_to_the_byte() {
        let saved = include_str!("../../tests/fixtures/run-format-1.json");
        let run: Run = serde_json::from_str(saved).unwrap();
        let mut written = Vec::new();
        run.write_json(&mut written).unwrap();
        assert!(written == saved.as_bytes());
    }
}
