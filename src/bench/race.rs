//! All solvers on one dataset.

use super::intake::{Intake, Slab};
use super::judge::Judge;
use super::sample::Sample;
use super::{Options, latency, tallying, throughput};
use crate::atomic_file::AtomicFile;
use crate::corpus::{Dataset, Source};
use crate::error::{Error, Result};
use crate::pipeline::{Crew, Pipeline};
use crate::record::{DatasetRecord, Pair, Settings, Tally, Throughput};
use crate::runtime::{Event, Runtime};
use crate::solver::{Entry, Limits, Timing};
use crate::text::Csv;

/// The cells in a slab for every two threads: 32,768 puzzles at 9x9. `sliced` needs that many to
/// keep its lanes full, and their samples take a few megabytes a solver.
const SLAB_CELLS: usize = 81 << 15;

/// Every solver, started on some number of threads.
struct Stage {
    pipeline: Pipeline,
    crews: Vec<Crew>,
}

pub(super) struct Race<'a> {
    settings: &'a Settings,
    runtime: &'a Runtime,
    /// The solvers that can take the dataset's shape.
    entries: Vec<&'a Entry>,
    /// The stage with the most threads, which also reads and judges.
    main: Stage,
    /// The stages with fewer, when scaling is measured.
    smaller: Vec<Stage>,
    /// The indices of the solvers that are timed puzzle by puzzle.
    timed: Vec<usize>,
    has_throughput: bool,
    judge: Judge,
}

impl<'a> Race<'a> {
    pub(super) fn start(
        source: &Source,
        options: &'a Options,
        settings: &'a Settings,
        runtime: &'a Runtime,
    ) -> Result<Self> {
        let shape = source.layout.shape;
        let (entries, unfit): (Vec<&Entry>, Vec<&Entry>) =
            options.solvers.iter().partition(|entry| entry.fits(shape));
        for entry in unfit {
            let cause = format!("{} solves 9x9 only, not {shape}", entry.name);
            if entries.is_empty() {
                return Err(Error::content(&source.name, None, cause));
            }
            runtime.tell(Event::Warning(&format!("{}: {cause}", source.name)));
        }
        let limits = Limits {
            max_calls: settings.max_calls,
            timeout: options.timeout,
            ..Limits::up_to(options.mode.solutions())
        };
        let stage = |threads: usize| {
            let runtime =
                Runtime { cancel: runtime.cancel.clone(), ..Runtime::with_threads(threads) };
            // The items are ranges of a slab that is already in memory.
            let pipeline = Pipeline::new(&runtime)?.with_window(1024);
            let crews: Vec<Crew> = entries
                .iter()
                .map(|entry| Crew::start(&pipeline, entry, shape, &limits))
                .collect::<Result<_>>()?;
            latency::warm_up(&pipeline, &crews, shape);
            Ok(Stage { pipeline, crews })
        };
        let fewer = (0..)
            .map(|power| 1 << power)
            .take_while(|&threads| options.scaling && threads < settings.threads);
        let (smaller, main) = (fewer.map(stage).collect::<Result<_>>()?, stage(settings.threads)?);
        let timed: Vec<usize> = (0..entries.len())
            .filter(|&index| settings.latency && !entries[index].is_batch)
            .collect();
        // A solver with throughput only can be compared with the others by theirs alone.
        let has_throughput = timed.len() < entries.len();
        let judge = Judge::new(&main.pipeline, shape, options.mode)?;
        Ok(Self { settings, runtime, entries, main, smaller, timed, has_throughput, judge })
    }

    pub(super) fn timings(&self) -> impl Iterator<Item = (&Entry, Timing)> {
        self.entries.iter().copied().zip(self.main.crews.iter().map(|crew| crew.timing))
    }

    pub(super) fn run(
        &self,
        dataset: Dataset<'_>,
        mut per_puzzle: Option<&mut AtomicFile>,
    ) -> Result<DatasetRecord> {
        let pairs: Vec<[usize; 2]> = self
            .timed
            .iter()
            .flat_map(|&a| self.timed.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
            .collect();
        let mut record = self.empty_record(&dataset.source, &pairs);
        let size = SLAB_CELLS * self.settings.threads.div_ceil(2) / record.shape.cells();
        let fitting = (size / self.settings.shuffle.unwrap_or(1) as usize).max(1);
        let mut intake = Intake::new(dataset, self.settings);
        while let Some((read, rejects)) = intake.next(&self.main.pipeline, size)? {
            // Reading overshoots a little, and even steps spare `sliced` a short last slab.
            let step = read.origins.len().div_ceil((read.origins.len() / fitting).max(1)).max(1);
            let mut last = 0;
            for start in (0..read.origins.len())
                .step_by(step)
                .take_while(|_| !self.runtime.cancel.is_cancelled())
            {
                let slab = read.expand(start..read.origins.len().min(start + step), self.settings);
                let samples = self.measure(&slab, &mut record, intake.estimate_rows())?;
                let mut csv = Csv::new();
                for origin in (0..slab.origins.len())
                    .filter(|&origin| self.is_complete(&slab, origin, &samples))
                {
                    tallying::add_origin(&mut record, &pairs, &slab, origin, &samples);
                    last = slab.origins[origin].position;
                    if per_puzzle.is_some() {
                        tallying::list_origin(
                            &mut csv,
                            &record,
                            self.settings,
                            &slab,
                            origin,
                            &samples,
                        );
                    }
                }
                if let Some(file) = &mut per_puzzle {
                    file.append(&csv.into_bytes())?;
                }
            }
            let was_reached =
                |position: u64| position < last || !self.runtime.cancel.is_cancelled();
            rejects
                .into_iter()
                .filter(|reject| was_reached(reject.position))
                .for_each(|reject| tallying::add_reject(&mut record, reject));
        }
        record.hash = intake.hash();
        Ok(record)
    }

    fn empty_record(&self, source: &Source, pairs: &[[usize; 2]]) -> DatasetRecord {
        let name = |index: usize| self.entries[index].name.clone();
        DatasetRecord {
            name: source.name.clone(),
            shape: source.layout.shape,
            hash: String::new(),
            rows: 0,
            malformed: 0,
            conflict: 0,
            rejected: Vec::new(),
            results: (0..self.entries.len())
                .map(|index| Tally { solver: name(index), ..Tally::default() })
                .collect(),
            pairs: pairs
                .iter()
                .map(|pair| Pair { solvers: pair.map(name), ..Pair::default() })
                .collect(),
        }
    }

    /// After a cancel, only the puzzles that every solver had are kept, so the comparison stays fair.
    fn is_complete(&self, slab: &Slab, origin: usize, samples: &[Vec<Sample>]) -> bool {
        let had = |solver: usize| {
            samples[solver][origin * slab.width..][..slab.width]
                .iter()
                .all(|sample| sample.outcome.is_some())
        };
        if self.timed.is_empty() {
            (0..samples.len()).all(had)
        } else {
            self.timed.iter().copied().all(had)
        }
    }

    /// Returns each solver's judged samples. Totals that have no sample go straight into `record`.
    fn measure(
        &self,
        slab: &Slab,
        record: &mut DatasetRecord,
        total: Option<u64>,
    ) -> Result<Vec<Vec<Sample>>> {
        let (solvers, repeats) = (self.entries.len(), self.settings.repeats as usize);
        let stages: Vec<&Stage> =
            self.smaller.iter().chain([&self.main]).filter(|_| self.has_throughput).collect();
        let passes = usize::from(!self.timed.is_empty()) + stages.len() * solvers * repeats;
        let (before, mut steps) = (record.rows, 0);
        let mut advance = |puzzles: usize| {
            steps += puzzles;
            self.runtime.tell(Event::Progress {
                done: before + (steps / passes / slab.width) as u64,
                total,
            });
        };

        let mut samples = vec![Vec::new(); solvers];
        if !self.timed.is_empty() {
            let crews: Vec<&Crew> =
                self.timed.iter().map(|&index| &self.main.crews[index]).collect();
            let measured =
                latency::measure(&self.main.pipeline, &crews, slab, repeats, &mut advance)?;
            for (&index, timed) in self.timed.iter().zip(measured) {
                record.results[index].add_repeats(&timed.repeat_ns);
                samples[index] = timed.samples;
            }
        }
        samples
            .iter_mut()
            .for_each(|samples| samples.resize(slab.puzzles.len(), Sample::default()));

        for stage in stages {
            let (threads, puzzles) = (stage.pipeline.threads(), slab.puzzles.len() as u64);
            let mut rates =
                vec![
                    Throughput { threads, puzzles, repeat_ns: Vec::new(), has_retries: false };
                    solvers
                ];
            for (repeat, turn) in
                (0..repeats).flat_map(|repeat| (0..solvers).map(move |turn| (repeat, turn)))
            {
                let index = (before as usize + repeat + turn) % solvers;
                let (crew, rate) = (&stage.crews[index], &mut rates[index]);
                throughput::measure(
                    &stage.pipeline,
                    crew,
                    slab,
                    &mut samples[index],
                    rate,
                    &mut advance,
                )?;
            }
            if !self.runtime.cancel.is_cancelled() {
                record
                    .results
                    .iter_mut()
                    .zip(&rates)
                    .for_each(|(tally, rate)| tally.add_throughput(rate));
            }
        }
        self.judge.review(&self.main.pipeline, &self.entries, slab, &mut samples);
        Ok(samples)
    }
}
