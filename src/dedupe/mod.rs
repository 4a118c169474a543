//! Finding repeats and isomorphs within a corpus, and rows that leak into it from another.

mod index;
mod summary;

use std::collections::HashMap;
use std::path::PathBuf;

pub(crate) use index::Likeness;
use index::{Index, Keys, Match, Place};
use summary::Leakage;
pub(crate) use summary::{Pair, Summary};

use crate::corpus::{Chunk, CleanFile, Corpus, Dataset, Source};
use crate::error::Result;
use crate::grid::{GridRef, Shape};
use crate::listing::Output;
use crate::pipeline::Pipeline;
use crate::runtime::{Complaints, Runtime};
use crate::sys::atomic_file::{AtomicFile, check_distinct};
use crate::text::{Csv, inert};

#[derive(Default)]
pub(crate) struct Options {
    pub(crate) against: Option<Corpus>,
    /// Where to copy the first row of each class, unless it leaked.
    pub(crate) clean: Option<PathBuf>,
    /// Where to list every matching pair as CSV.
    pub(crate) pairs: Option<PathBuf>,
    /// How many pairs of each kind, within the corpus and against the other, the summary lists.
    pub(crate) listed: usize,
}

/// `forms` receives each row's canonical form, or `malformed`.
pub(crate) fn run(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    forms: Option<Output<'_>>,
) -> Result<Summary> {
    for (other, path) in options
        .against
        .iter()
        .flat_map(|other| options.clean.iter().chain(&options.pairs).map(move |path| (other, path)))
    {
        other.check_output(path)?;
    }
    check_distinct([&options.clean, &options.pairs])?;
    let mut job = Job {
        options,
        runtime,
        names: Vec::new(),
        own: HashMap::new(),
        other: HashMap::new(),
        clean: options.clean.as_deref().map(|path| CleanFile::create(corpus, path)).transpose()?,
        pairs: options.pairs.as_deref().map(|path| corpus.create_output(path)).transpose()?,
        listed: [0; 2],
        complaints: Complaints::new(runtime),
        summary: Summary {
            leakage: options.against.as_ref().map(|_| Leakage::default()),
            ..Summary::default()
        },
    };
    job.pairs.iter_mut().try_for_each(|file| {
        file.append(b"file,line,kind,against,other_file,other_line,transformation\n")
    })?;
    let (pipeline, mut forms) = (Pipeline::new(runtime)?, forms);
    if let Some(other) = &options.against {
        other.for_each_dataset(runtime, |dataset| job.read(&pipeline, dataset, true, None))?;
    }
    corpus.for_each_dataset(runtime, |dataset| {
        job.read(&pipeline, dataset, false, forms.as_mut().map(|out| &mut **out as Output<'_>))
    })?;
    let partial = runtime.cancel.is_cancelled();
    AtomicFile::commit_all(
        job.pairs.into_iter().chain(job.clean.map(|clean| clean.file)),
        partial,
    )?;
    Ok(Summary { partial, ..job.summary })
}

struct Job<'a> {
    options: &'a Options,
    runtime: &'a Runtime,
    /// Every dataset so far, of both corpora.
    names: Vec<String>,
    own: HashMap<Shape, Index>,
    other: HashMap<Shape, Index>,
    clean: Option<CleanFile>,
    pairs: Option<AtomicFile>,
    /// The pairs in the summary: within the corpus, and against the other.
    listed: [usize; 2],
    complaints: Complaints<'a>,
    summary: Summary,
}

/// What one chunk adds to the outputs.
#[derive(Default)]
struct Written {
    kept: Vec<u8>,
    forms: Vec<u8>,
    pairs: Option<Csv>,
}

impl Job<'_> {
    fn read(
        &mut self,
        pipeline: &Pipeline,
        mut dataset: Dataset<'_>,
        is_other: bool,
        mut forms: Option<Output<'_>>,
    ) -> Result<()> {
        let (source, chunks) = dataset.parts();
        let (layout, with_solutions) = (&source.layout, self.options.against.is_some());
        self.begin(source, is_other)?;
        let prepare = |chunk: Chunk| {
            let (rows, puzzles) = chunk.parse(layout);
            let keys: Vec<Keys> =
                puzzles.iter().map(|puzzle| Keys::of(puzzle, with_solutions)).collect();
            (rows, puzzles, keys)
        };
        let mut done = 0;
        pipeline.map(chunks, prepare, |(rows, puzzles, keys)| {
            let (mut written, mut known) = (Written::default(), puzzles.iter().zip(keys));
            for row in rows.iter() {
                let known = row
                    .puzzle()
                    .map(|_| known.next())
                    .inspect_err(|cause| self.complaints.make(&source.name, row.line(), cause))
                    .ok()
                    .flatten();
                if forms.is_some() {
                    match &known {
                        Some((puzzle, keys)) => layout.alphabet.write(
                            keys.form.as_ref().map_or(puzzle.cells(), |found| found.form.cells()),
                            &mut written.forms,
                        ),
                        None => written.forms.extend_from_slice(b"malformed"),
                    }
                    written.forms.push(b'\n');
                }
                let place = Place::new(self.names.len() - 1, row.line());
                if is_other {
                    self.add_other(known, place);
                } else if self.add_own(known, place, &mut written) && self.clean.is_some() {
                    row.copy_to(layout, &mut written.kept);
                }
            }
            done += rows.len() as u64;
            source.report_progress(self.runtime, done);
            self.clean.iter_mut().try_for_each(|clean| clean.file.append(&written.kept))?;
            self.pairs
                .iter_mut()
                .zip(written.pairs)
                .try_for_each(|(file, csv)| file.append(&csv.into_bytes()))?;
            forms.iter_mut().try_for_each(|out| out(&written.forms))
        })
    }

    fn begin(&mut self, source: &Source, is_other: bool) -> Result<()> {
        self.names.push(source.name.clone());
        let size = source.layout.shape.to_string();
        if source.layout.shape != Shape::NINE && !self.summary.exact_only.contains(&size) {
            self.summary.exact_only.push(size);
        }
        self.clean.iter_mut().filter(|_| !is_other).try_for_each(|clean| clean.begin(source))
    }

    fn add_other(&mut self, known: Option<(GridRef<'_>, Keys)>, place: Place) {
        let leakage = self.summary.leakage.get_or_insert_default();
        leakage.against_rows += 1;
        match known {
            Some((puzzle, keys)) => {
                _ = index_for(&mut self.other, puzzle).add(puzzle, &keys, place)
            }
            None => leakage.against_malformed += 1,
        }
    }

    /// Counts a row, and returns whether a clean file keeps it.
    fn add_own(
        &mut self,
        known: Option<(GridRef<'_>, Keys)>,
        place: Place,
        written: &mut Written,
    ) -> bool {
        self.summary.rows += 1;
        let Some((puzzle, keys)) = known else {
            self.summary.malformed += 1;
            return false;
        };
        let leak = self.other.get(&puzzle.shape()).and_then(|other| other.find(puzzle, &keys));
        let repeat = index_for(&mut self.own, puzzle).add(puzzle, &keys.without_solution(), place);
        let [leaked_as, repeated_as] =
            [&leak, &repeat].map(|found| found.as_ref().map(|found| found.likeness));
        *match repeated_as {
            None => &mut self.summary.classes,
            Some(Likeness::Exact) => &mut self.summary.exact_duplicates,
            Some(_) => &mut self.summary.isomorphic_duplicates,
        } += 1;
        let has_leaked = matches!(leaked_as, Some(Likeness::Exact | Likeness::Isomorphic));
        if let Some((leakage, likeness)) = self.summary.leakage.as_mut().zip(leaked_as) {
            leakage.leaked += u64::from(has_leaked);
            *match likeness {
                Likeness::Exact => &mut leakage.leaked_exact,
                Likeness::Isomorphic => &mut leakage.leaked_isomorphic,
                Likeness::SharedSolution => &mut leakage.shared_solution,
            } += 1;
        }
        for (found, against) in [(repeat, false), (leak, true)] {
            if let Some(found) = found {
                self.list(&found, place, against, written);
            }
        }
        repeated_as.is_none() && !has_leaked
    }

    fn list(&mut self, found: &Match, place: Place, against: bool, written: &mut Written) {
        let has_room = self.listed[usize::from(against)] < self.options.listed;
        if !has_room && self.pairs.is_none() {
            return;
        }
        let [file, other_file] = [place, found.earlier].map(|place| &self.names[place.dataset()]);
        let (line, kind, other_line) = (place.line(), found.likeness, found.earlier.line());
        let transformation = found.proof.map(|proof| proof.to_string());
        if self.pairs.is_some() {
            let row =
                (inert(file), line, kind, against, inert(other_file), other_line, &transformation);
            written.pairs.get_or_insert_with(Csv::new).row(row);
        }
        if has_room {
            self.listed[usize::from(against)] += 1;
            let (file, other_file) = (file.clone(), other_file.clone());
            self.summary.pairs.push(Pair {
                file,
                line,
                kind,
                against,
                other_file,
                other_line,
                transformation,
            });
        }
    }
}

fn index_for<'a>(indices: &'a mut HashMap<Shape, Index>, puzzle: GridRef<'_>) -> &'a mut Index {
    indices.entry(puzzle.shape()).or_insert_with(|| Index::new(puzzle.shape()))
}
