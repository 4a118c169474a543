//! A program that uses every item that the library of release 2a70cc9 exports.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;
use std::num::{NonZeroU32, NonZeroUsize};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use ninebench::bench::{self, Mode, Outcome, Run};
use ninebench::solver::{self, Answer, Counters, Entry, Limits, Solver, Stop};
use ninebench::validate::{self, Counts, DatasetSummary, Finding, Status, Summary};
use ninebench::{
    Alphabet, Cancel, Conflict, Corpus, Error, Flaw, Format, Grid, Grid9, GridMut, GridRef,
    LayoutKind, ParseError, Result, Runtime, Selection, Shape, Shard, report,
};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

#[test]
fn shapes_and_grids() {
    let shape = Shape::new(2, 3).unwrap();
    assert_eq!((Shape::with_side(6), "6".parse()), (Some(shape), Ok(shape)));
    assert_eq!([shape.box_rows(), shape.box_columns(), shape.side(), shape.cells()], [2, 3, 6, 36]);
    assert_eq!((Shape::NINE.units(80), Shape::NINE.to_string()), ([8, 8, 8], "9x9".into()));
    assert_eq!(Shape::try_from(<[usize; 2]>::from(shape)).ok(), Some(shape));

    let puzzle: Grid9 = PUZZLE.parse().unwrap();
    let (view, owned): (GridRef<'_>, Grid) = (puzzle.view(), puzzle.to_grid());
    assert_eq!((view.clues(), view.shape(), owned.to_grid9()), (30, Shape::NINE, Some(puzzle)));
    assert_eq!(Grid::parse(Shape::NINE, &puzzle.board()).as_ref(), Ok(&owned));
    assert_eq!(Grid::from_cells(Shape::NINE, puzzle.cells().to_vec()), Some(owned));
    assert_eq!(HashSet::from([puzzle.canonical_form(), puzzle.canonical_form()]).len(), 1);
    assert!(matches!(
        "1".parse::<Grid9>(),
        Err(ParseError::CellCount { found: 1, expected: 81, .. })
    ));
    let strange = PUZZLE.replacen('5', "!", 1).parse::<Grid>();
    assert!(matches!(strange, Err(ParseError::Symbol { cell: 0, text: _, shape: _, .. })));
    assert_eq!(format!("{} 5", ".".repeat(80)).parse::<Grid9>(), Err(ParseError::Uneven));

    let mut grid = Grid::empty(shape);
    assert!(matches!(grid.check_solves(&grid), Err(Flaw::Blank { cell: 0, shape: _, .. })));
    assert_eq!(grid.check_solves(&puzzle), Err(Flaw::Shape));
    let mut writable: GridMut<'_> = grid.view_mut();
    (0..2).for_each(|cell| writable.set(cell, 4));
    assert!(matches!(grid.conflict(), Some(Conflict { cells: [0, 1], digit: 4, .. })));
    let mut solution: Grid9 = SOLUTION.parse().unwrap();
    solution.set(2, 5);
    assert!(matches!(solution.check_solves(&puzzle), Err(Flaw::Conflict(_))));
    solution.set(0, 4);
    assert!(matches!(solution.check_solves(&puzzle), Err(Flaw::ChangedGiven { cell: 0, .. })));
}

#[test]
fn solving() {
    let puzzle: Grid9 = PUZZLE.parse().unwrap();
    let (mut a, mut b, mut many) = (puzzle, puzzle.to_grid(), [puzzle; 2]);
    assert!(ninebench::solve(&mut a) && solver::solve(&mut b));
    assert_eq!([a.to_string(), b.to_string()], [SOLUTION; 2]);
    assert_eq!([ninebench::count_solutions(&puzzle, 2), solver::count_solutions(&b, 2)], [1, 1]);
    assert_eq!([ninebench::solve_all(&mut many, 2), solver::solve_all(&mut many, 1)], [[1, 1]; 2]);

    let names: Vec<String> = Entry::built_in().iter().map(|entry| entry.name().into()).collect();
    for name in "brute naive cursor bitmask mrv-scan mrv dlx propagate sliced".split(' ') {
        assert!(names.contains(&name.into()), "{name}");
    }
    let (naive, mut limits) = (Entry::named("naive").unwrap(), Limits::up_to(1));
    let Answer { solutions: 1, stopped: None, counters, .. } =
        naive.solve(&mut puzzle.clone(), &limits).unwrap()
    else {
        panic!("not solved")
    };
    let Counters { calls, backtracks, max_depth, checks, .. } = counters;
    assert_eq!([calls, backtracks, max_depth, checks], [4209, 4157, 51, 37_652].map(Some));
    (limits.solutions, limits.max_calls, limits.timeout) = (2, Some(9), Some(Duration::MAX));
    limits.cancel = Cancel::new();
    assert_eq!(naive.solve(&mut puzzle.clone(), &limits).unwrap().stopped, Some(Stop::GaveUp));
    for stop in [Stop::Timeout, Stop::Cancelled, Stop::Crashed, Stop::Garbled] {
        assert_ne!(Answer::stopped(stop), Answer::default());
    }
    assert!(matches!(Entry::named("nobody"), Err(Error::Request(_))));
}

struct Mine;

impl Solver for Mine {
    fn solve(&mut self, mut grid: GridMut<'_>, _: &Limits) -> Answer {
        Answer::found(ninebench::solve(&mut grid).into()).with_calls(7)
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn racing_and_reporting() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let program = format!("python3 {}/examples/solver.py", env!("CARGO_MANIFEST_DIR"));
    let mut options = bench::Options::new(vec![Entry::new("mine", || Mine).nine_only()]);
    options.solvers.extend([Entry::exec("lines", &program)?, Entry::exec_batch("all", &program)?]);
    (options.baseline, options.mode) = (Some("lines".into()), Mode::First);
    (options.max_calls, options.timeout) = (Some(u64::MAX), Some(Duration::from_secs(60)));
    (options.throughput, options.scaling) = (false, false);
    (options.repeats, options.shuffle) = (NonZeroU32::MIN, NonZeroU32::new(2));
    options.per_puzzle = Some(folder.path().join("rows.csv"));
    let run: Run = bench::run(&Corpus::memory("one", PUZZLE), &options, &Runtime::with_threads(1))?;
    assert!(!run.is_partial() && !run.has_findings() && Mode::default() != Mode::Unique);
    assert_eq!(["mine", "lines", "all"].map(|name| run.count(name, Outcome::Solved)), [2; 3]);
    let rows = std::fs::read_to_string(folder.path().join("rows.csv")).unwrap();
    assert_eq!(rows.lines().count(), 7);

    report::save(&run, folder.path())?;
    let again: Run =
        serde_json::from_value(serde_json::to_value(Run::load(folder.path())?).unwrap()).unwrap();
    assert_eq!(report::markdown(&again), report::markdown(&run));
    assert!(report::html(&run).contains("<svg"));
    use Outcome::{Crashed, GaveUp, Timeout, Unsolvable, Wrong};
    let names = [Unsolvable, GaveUp, Timeout, Wrong, Crashed].map(Outcome::name);
    assert_eq!(names, ["unsolvable", "gave_up", "timeout", "wrong", "crashed"]);

    let missing = bench::Options::new(vec![Entry::exec("x", "./missing")?]);
    let failed = bench::run(&Corpus::bundled(), &missing, &Runtime::default());
    assert!(matches!(failed, Err(Error::Solver { name: _, cause: _, .. })));
    Ok(())
}

#[test]
fn validating() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("in"), format!("p;s\n{PUZZLE};{SOLUTION}\n{PUZZLE};{PUZZLE}\n1;\n"))
        .unwrap();
    let (mut corpus, mut format) = (Corpus::files([path("in")]), Format::default());
    (format.layout, format.delimiter) = (Some(LayoutKind::Table), Some(b';'));
    (format.puzzle_column, format.solution_column) = (Some("p".into()), Some("2".into()));
    (format.shape, format.alphabet) = (Some(Shape::NINE), "1-9".parse::<Alphabet>().ok());
    let mut selection = Selection::default();
    (selection.limit, selection.sample, selection.seed) = (Some(9), Some(9), 1);
    selection.shard = "1/1".parse::<Shard>().ok();
    (corpus.format, corpus.selection) = (format, selection);
    let mut options = validate::Options::default();
    (options.max_calls, options.timeout) = (None, None);
    (options.findings, options.clean) = (Some(path("findings")), Some(path("clean")));
    let mut runtime = Runtime::default();
    runtime.threads = NonZeroUsize::MIN;

    let Summary { counts, partial: false, datasets, findings, .. } =
        validate::run(&corpus, &options, &runtime)?
    else {
        panic!("partial")
    };
    let Counts { rows, unique, multiple, unsolvable, conflict, malformed, undecided, .. } = counts;
    assert_eq!(
        [rows, unique, multiple, unsolvable, conflict, malformed, undecided],
        [3, 2, 0, 0, 0, 1, 0]
    );
    assert_eq!([counts.wrong_solution, counts.supplied_solutions, counts.good], [1, 2, 1]);
    assert_eq!(counts.clues, BTreeMap::from([(30, 2)]));
    let DatasetSummary { name, layout: _, counts: own, .. } = &datasets[0];
    let Finding { file, line: 3, status: Status::Unique, wrong_solution: true, cause, .. } =
        &findings[0]
    else {
        panic!("{findings:?}")
    };
    assert_eq!((name, own, findings[0].to_string()), (file, &counts, format!("{file}:3: {cause}")));
    assert_eq!(
        std::fs::read_to_string(path("clean")).unwrap(),
        format!("p;s\n{PUZZLE};{SOLUTION}\n")
    );
    assert_eq!(std::fs::read_to_string(path("findings")).unwrap().lines().count(), 3);
    use Status::{Conflict, Malformed, Multiple, Undecided, Unsolvable};
    let names = [Multiple, Unsolvable, Conflict, Malformed, Undecided].map(Status::name);
    assert_eq!(names, ["multiple", "unsolvable", "conflict", "malformed", "undecided"]);

    let fails =
        |corpus| validate::run(&corpus, &validate::Options::default(), &runtime).unwrap_err();
    assert!(matches!(fails(Corpus::files([path("none")])), Error::Io { name: _, source: _, .. }));
    assert!(matches!(fails(Corpus::memory("x", "")), Error::Content { line: None, cause: _, .. }));
    runtime.cancel.cancel();
    assert!(runtime.cancel.is_cancelled() && validate::run(&corpus, &options, &runtime)?.partial);
    assert_ne!(LayoutKind::Grid, LayoutKind::Json);
    assert_eq!(Error::Interrupted.to_string(), "interrupted");
    Ok(())
}

/// This only has to compile.
#[allow(dead_code)]
fn traits() {
    fn shared<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    fn plain<T: Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    fn value<T: Copy + Debug + Eq + Send + Sync + UnwindSafe>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    fn saved<T: serde::Serialize + serde::de::DeserializeOwned>() {}
    fn shown<T: serde::Serialize>() {}
    let _ = [shared::<Entry>, shared::<Runtime>, shared::<bench::Options>];
    let _ = [plain::<Run>, plain::<Corpus>, plain::<Limits>, plain::<Cancel>, plain::<Summary>];
    let _ = [plain::<validate::Options>, plain::<Format>, plain::<Alphabet>, plain::<Grid>];
    let _ = [value::<Answer>, value::<Counters>, value::<Stop>, value::<Grid9>, value::<Shape>];
    let _ = [value::<Status>, value::<Outcome>, value::<Mode>, value::<Selection>, value::<Flaw>];
    let _ = [error::<Error>, error::<ParseError>, error::<Flaw>, error::<Conflict>];
    let _ = [saved::<Run>, saved::<Shape>, saved::<Selection>, saved::<Shard>, saved::<Outcome>];
    let _ = [shown::<Summary>, shown::<Counts>, shown::<Finding>, shown::<Status>, shown::<Mode>];
}
