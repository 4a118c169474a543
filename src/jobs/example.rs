//! The job that `docs/architecture.md` shows: it counts each puzzle's blanks.

use crate::base::error::Result;
use crate::exec::{self, Page, Row, Runtime, Sink, Task};
use crate::input::Corpus;
use crate::output::{Field, Fields, Value};

pub(crate) const COLUMNS: &[&str] = &["line", "blanks"];

/// `None` for a malformed row.
pub(crate) struct Blanks(Option<u64>);

pub(crate) fn run(corpus: &Corpus, runtime: &Runtime, sink: &dyn Sink<Page<Blanks>>) -> Result<()> {
    let count = |task: Task<'_>| {
        let puzzle = task.row.puzzle().ok();
        Blanks(puzzle.map(|puzzle| (puzzle.cells().len() - puzzle.clues()) as u64))
    };
    exec::for_each_row(corpus, runtime, &count, &[sink])
}

impl Fields for Row<'_, Blanks> {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        [("line", Value::Count(self.line())), ("blanks", Value::count(self.value().0))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::{Destination, RowFormat, RowWriter};

    #[test]
    fn the_job_comes_out_in_every_format() {
        let corpus = Corpus::memory("f", "1.....2..3.....4\n2134431234211243\n12.\n");
        let json =
            "{\"blanks\":12,\"line\":1}\n{\"blanks\":0,\"line\":2}\n{\"blanks\":null,\"line\":3}\n";
        for (format, expected) in [
            (RowFormat::Line, "12\n0\n\n"),
            (RowFormat::Board, "12\n\n0\n\n\n\n"),
            (RowFormat::Csv, "line,blanks\n1,12\n2,0\n3,\n"),
            (RowFormat::JsonLines, json),
        ] {
            let mut out = Vec::new();
            let collect = |bytes: &[u8]| {
                out.extend_from_slice(bytes);
                Ok(())
            };
            let writer = RowWriter::new(Destination::Stream(Box::new(collect)), format, COLUMNS);
            run(&corpus, &Runtime::default(), &writer.rows()).unwrap();
            writer.finish().unwrap();
            assert_eq!(String::from_utf8(out).unwrap(), expected);
        }
    }

    #[test]
    fn the_manual_shows_this_very_code() {
        let (_, code) = include_str!("example.rs").split_once("pub(crate) const").unwrap();
        let (code, _) = code.split_once("\n#[cfg(test)]").unwrap();
        assert!(include_str!("../../docs/architecture.md").contains(code));
    }
}
