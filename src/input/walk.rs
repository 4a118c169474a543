//! Opening every file of a corpus, and every member of its folders and archives, in turn.

use std::path::Path;

use super::combine::combine;
use super::container::{Input, for_each_stream};
use super::corpus::Corpus;
use super::dataset::Dataset;
use super::open::{Opened, VisitFile, open};
use super::options::{FileKind, Format};
use super::records::Paired;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Problem, Result};
use crate::base::options::{COMBINE, SOLUTION_COLUMN, SOLUTIONS};

impl Corpus {
    /// Opens the datasets one after another. After a cancel it ends with no error.
    pub(crate) fn for_each_dataset(
        &self,
        cancel: &Cancel,
        warn: &(dyn Fn(&str) + Sync),
        each: &mut dyn FnMut(Dataset<'_>) -> Result<()>,
    ) -> Result<()> {
        self.format.check_rules()?;
        let walk = Walk { cancel, warn };
        let take: &mut VisitFile<'_> = &mut |opened| each(Dataset::new(opened?, self, cancel));
        let result = match (&self.combine, &self.solutions) {
            (Some(_), Some(_)) => Err(not_one_file(&format!("cannot go with {COMBINE}"))),
            (Some(name), None) => combine(name, &|visit| walk.each_file(self, visit), take),
            (None, Some(second)) => walk.with_second_file(self, second, take),
            (None, None) => walk.each_file(self, take),
        };
        if cancel.is_cancelled() { Ok(()) } else { result }
    }

    /// Opens every file but the first, so that a bad one fails now and not an hour into a job.
    /// Pipes cannot be read twice, and are left out.
    pub(crate) fn check_layouts(&self, cancel: &Cancel) -> Result<()> {
        if self.combine.is_some() || self.solutions.is_some() {
            return Ok(());
        }
        let is_file = |input: &Input| input.regular_file().is_some();
        let are_files = |input: &&Input| input.expand().is_ok_and(|all| all.iter().all(is_file));
        let later = self.inputs.iter().skip(self.inputs.first().is_some_and(is_file).into());
        let inputs = later.filter(are_files).cloned().collect();
        Self { inputs, ..self.clone() }.for_each_dataset(cancel, &|_| {}, &mut |_| Ok(()))
    }
}

struct Walk<'a> {
    cancel: &'a Cancel,
    warn: &'a (dyn Fn(&str) + Sync),
}

impl Walk<'_> {
    /// A member of a folder or an archive that holds no puzzles, such as a README, gets a warning.
    fn each_file(&self, corpus: &Corpus, visit: &mut VisitFile<'_>) -> Result<()> {
        // Expanding all inputs first reports a mistyped name before any work is done.
        let expanded = corpus.inputs.iter().map(Input::expand).collect::<Result<Vec<_>>>()?;
        for (input, files) in corpus.inputs.iter().zip(expanded) {
            let mut has_puzzles = false;
            for file in files.iter().take_while(|_| !self.cancel.is_cancelled()) {
                for_each_stream(file, corpus.is_eager, self.cancel, &mut |stream| {
                    if self.cancel.is_cancelled() {
                        return Err(Error::Interrupted);
                    }
                    let is_one_puzzle = corpus.combine.is_some() && is_numbered(&stream.label.name);
                    let may_skip = stream.label.is_member && !is_one_puzzle;
                    match open(stream, corpus) {
                        Err(Error::Content {
                            name, problem: Problem::NoPuzzles, cause, ..
                        }) if may_skip => {
                            (self.warn)(&format!("{name}: skipped: {cause}"));
                            Ok(())
                        }
                        opened => {
                            has_puzzles = true;
                            visit(opened)
                        }
                    }
                })?;
            }
            if !has_puzzles {
                let cause = match files[..] {
                    [Input::Member(_)] | [] | [_, _, ..] => "no puzzle found in the folder",
                    [_] => "no puzzle found in the archive",
                };
                return Err(Problem::NoPuzzles.at(input.name(), None, cause));
            }
        }
        Ok(())
    }

    /// Visits one dataset, whose solutions or predictions are the rows of the file at `path`.
    fn with_second_file(
        &self,
        corpus: &Corpus,
        path: &Path,
        visit: &mut VisitFile<'_>,
    ) -> Result<()> {
        let given = &corpus.format;
        if given.ignores_solutions() {
            let none = SOLUTION_COLUMN.set_to("none");
            return Err(Error::request(format!("{SOLUTIONS} contradicts {none}")));
        }
        let mut first = Corpus { is_eager: false, ..corpus.clone() };
        first.format.solution_column = Some("none".into());
        self.only_file(&first, |puzzles| {
            let (kind, layout) = (given.kind.of_second_file(), &puzzles.layout);
            // Too few predictions may be readable to tell their alphabet from.
            let alphabet = (kind == FileKind::Predictions).then(|| layout.alphabet.clone());
            let mut second = Corpus::files([path]);
            second.read_size = corpus.read_size;
            second.format = Format {
                puzzle_column: given.solution_column.clone(),
                solution_column: Some("none".into()),
                shape: Some(layout.shape),
                alphabet: alphabet.or_else(|| given.alphabet.clone()),
                kind,
                ..Format::default()
            };
            self.only_file(&second, |second| visit(Ok(pair(puzzles, second))))
        })
    }

    fn only_file(
        &self,
        corpus: &Corpus,
        each: impl FnOnce(Opened<'_>) -> Result<()>,
    ) -> Result<()> {
        let several = || not_one_file("here are several");
        if corpus.inputs.len() > 1 {
            return Err(several());
        }
        let mut each = Some(each);
        self.each_file(corpus, &mut |file| each.take().ok_or_else(several)?(file?))
    }
}

fn not_one_file(why: &str) -> Error {
    Error::request(format!("a second file is read row by row beside one input, and {why}"))
}

/// Whether a name is like `17.txt`. In a folder of one file a puzzle, such a file was meant as one.
fn is_numbered(name: &str) -> bool {
    let (path, endings) = (Path::new(name), ["txt", "csv", "json", "sdk", "ss"]);
    let last = path.file_stem().and_then(|stem| stem.as_encoded_bytes().last());
    last.is_some_and(u8::is_ascii_digit)
        && path.extension().is_none_or(|ending| endings.iter().any(|known| ending == *known))
}

fn pair<'a>(mut puzzles: Opened<'a>, second: Opened<'a>) -> Opened<'a> {
    let (own, name) = (puzzles.description.replace(", no solutions", ""), second.label.name);
    let are_predictions = second.layout.kind == FileKind::Predictions;
    let description = match are_predictions {
        true => format!("{own}; predictions from {name}: {}", second.layout),
        false => format!("{own}, solutions in {name}"),
    };
    puzzles.layout.user.ignores_solutions = are_predictions;
    puzzles.layout.user.remarks.extend_from_slice(&second.layout.user.remarks);
    puzzles.layout.second_file = Some(Box::new(second.layout));
    let names = [puzzles.label.name.clone(), name];
    let records = Box::new(Paired::new([puzzles.records, second.records], names));
    Opened { description, records, ..puzzles }
}
