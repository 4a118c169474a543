//! Opening every file and member of some inputs, in turn.

use super::container::{Input, for_each_stream};
use super::open::{Opened, Opener, Refused};
use super::options::Format;
use super::records::Beside;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

/// Takes the files one after another, apart from strays.
pub(super) type Visit<'v> = dyn FnMut(Result<Opened<'_>, Refused>) -> Result<()> + 'v;

#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub(super) inputs: &'a [Input],
    pub(super) opener: Opener<'a>,
    pub(super) is_eager: bool,
    pub(super) is_combined: bool,
    pub(super) cancel: &'a Cancel,
    pub(super) warn: &'a (dyn Fn(&str) + Sync),
}

impl Walk<'_> {
    pub(super) fn for_each_file(self, visit: &mut Visit<'_>) -> Result<()> {
        // A mistyped last name should not surface only after an hour on the first.
        let expanded = self.inputs.iter().map(Input::expand).collect::<Result<Vec<_>>>()?;
        for (input, files) in self.inputs.iter().zip(expanded) {
            let mut has_puzzles = false;
            for file in files.iter().take_while(|_| !self.cancel.is_cancelled()) {
                for_each_stream(file, self.is_eager, self.cancel, &mut |stream| {
                    if self.cancel.is_cancelled() {
                        return Err(Error::Interrupted);
                    }
                    match self.opener.open(stream)? {
                        Err(stray) if stray.is_stray(self.is_combined) => {
                            (self.warn)(&format!(
                                "{}: skipped: {}",
                                stray.label.name, stray.diagnosis.cause
                            ));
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
                let is_folder =
                    !matches!(files[..], [Input::File(_) | Input::Stdin | Input::Memory { .. }]);
                let cause = format!(
                    "no puzzle found in the {}",
                    if is_folder { "folder" } else { "archive" }
                );
                return Err(Error::content(input.name(), None, cause));
            }
        }
        Ok(())
    }

    /// Gives `each` the one dataset, with the rows of `solutions` as its solutions.
    pub(super) fn with_solutions(
        self,
        solutions: &Input,
        each: impl FnOnce(Opened<'_>) -> Result<()>,
    ) -> Result<()> {
        let format = self.opener.format;
        if format.ignores_solutions() {
            return Err(Error::request("--solutions contradicts --solution-column none"));
        }
        let ours = Format { solution_column: Some("none".into()), ..format.clone() };
        let walk = Self { is_eager: false, ..self };
        Walk { opener: Opener { format: &ours, ..walk.opener }, ..walk }.only_file(|puzzles| {
            let (shape, puzzle_column) =
                (Some(puzzles.layout.shape), format.solution_column.clone());
            let alphabet = match format.predictions {
                Some(_) => Some(puzzles.layout.alphabet.clone()),
                None => format.alphabet.clone(),
            };
            let theirs = Format { puzzle_column, shape, alphabet, ..ours.clone() };
            let theirs = Format { layout: None, delimiter: None, ..theirs };
            let opener =
                Opener { format: &theirs, seeks_solutions: true, copies: false, ..walk.opener };
            let inputs = std::slice::from_ref(solutions);
            Walk { inputs, opener, ..walk }.only_file(|solutions| each(pair(puzzles, solutions)))
        })
    }

    fn only_file(self, each: impl FnOnce(Opened<'_>) -> Result<()>) -> Result<()> {
        let several =
            || Error::request("--solutions pairs one file with another, and here are several");
        if self.inputs.len() > 1 {
            return Err(several());
        }
        let mut each = Some(each);
        self.for_each_file(&mut |file| each.take().ok_or_else(several)?(file?))
    }
}

fn pair<'a>(mut puzzles: Opened<'a>, solutions: Opened<'a>) -> Opened<'a> {
    let description = puzzles.description.replace(", no solutions", "");
    let are_predictions = puzzles.layout.said.predictions;
    let (theirs, name) = (&solutions.layout, &solutions.label.name);
    let description = match are_predictions {
        true => {
            let theirs =
                theirs.to_string().replace(", no solutions", "").replace("puzzle", "prediction");
            format!("{description}; predictions from {name}: {theirs}")
        }
        false => format!("{description}, solutions in {name}"),
    };
    puzzles.layout.said.no_solutions = are_predictions;
    puzzles.layout.beside = Some(Box::new(solutions.layout));
    let names = [puzzles.label.name.clone(), solutions.label.name];
    Opened {
        description,
        records: Box::new(Beside::new(puzzles.records, solutions.records, names)),
        ..puzzles
    }
}
