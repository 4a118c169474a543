//! A program that uses every item that the library of release 4ce54ac added.

use std::num::NonZeroU32;
use std::time::Duration;

use ninebench::analyze::{self, Analysis, Distribution, Fact};
use ninebench::bench::{self, Attempt, Interval, Measurement, Outcome, Quantile, Run};
use ninebench::compare::{self, Change, Comparison, Figures, Slowdown, Verdict};
use ninebench::dedupe::{self, Duplicate, Leakage, Likeness, Matched};
use ninebench::generate::{self, Generated, Goal, Symmetry};
use ninebench::many::{Found, Grids};
use ninebench::score::{self, Duel, Score, Scores};
use ninebench::solve::{self, Mode, Resolution};
use ninebench::solver::{Entry, Status};
use ninebench::validate::{self, Checked, Counts};
use ninebench::{Corpus, Error, Event, Format, Grade, Grid, Group, Row, Runtime, Shape};

const PUZZLE: &str = "1.....2..3.....4";
const SOLUTION: &str = "1243342143122134";

fn corpus() -> Corpus {
    let rows = format!("puzzle,solution,a,b\n{PUZZLE},{SOLUTION},{SOLUTION},none\n");
    let mut corpus = Corpus::memory("f", rows);
    corpus.format.puzzle_column = Some("puzzle".into());
    corpus.format.solution_column = Some("solution".into());
    corpus.format.delimiter = Format::parse_delimiter(",").ok();
    (corpus.solutions, corpus.combine) = (None, None);
    corpus
}

#[test]
fn rows_are_validated_and_solved_one_by_one() {
    let runtime = Runtime::with_threads(1).with_listener(|event| match event {
        Event::Opened { name, layout, .. } => assert!(name == "f" && layout.starts_with("4x4")),
        Event::Progress { done, total, .. } => assert!(done <= 1 && total.is_some()),
        Event::Warning(text) => panic!("{text}"),
        _ => {}
    });
    let mut options = validate::Options::default();
    options.group_by = Some("b".into());
    let summary = validate::for_each(&corpus(), &options, &runtime, |row: Row<'_, Checked>| {
        let (checked, puzzle) = (row.value(), row.puzzle().unwrap().to_string());
        assert_eq!((row.file(), row.line(), &*puzzle), ("f", 2, PUZZLE));
        assert!(checked.is_good() && checked.supplies_solution && !checked.has_wrong_solution());
        assert!(checked.status == Status::Unique && row.finding().is_none());
    });
    let summary = summary.unwrap();
    let Group { value, range, results, .. }: &Group<Counts> = &summary.groups[0];
    assert_eq!((&**value, *range, results.findings(), results.unread_grids), ("none", None, 0, 0));
    assert_eq!((summary.counts.skipped_lines, summary.counts.skipped_as.len()), (0, 0));

    let mut options = solve::Options::default();
    (options.solver, options.mode) = (Entry::named("dlx").ok(), Mode::Unique);
    (options.max_calls, options.timeout) = (Some(100), Some(Duration::from_secs(60)));
    let summary = solve::for_each(&corpus(), &options, &runtime, |row| {
        assert_eq!(*row.value(), Resolution::Solved);
        assert_eq!(row.solution().unwrap().to_string(), SOLUTION);
    });
    assert_eq!(summary.unwrap().unsolved, 0);
    assert_ne!(Resolution::Unsolved(Status::Conflict), Resolution::Wrong);
}

#[test]
fn facts_and_class_keys() {
    use Fact::{Class, Clues, Guesses, Minimal, Solution, SolutionClass, Solutions};
    let mut options = analyze::Options::default();
    options.facts = vec![Fact::Status, Clues, Solution, Solutions, Fact::Grade, Minimal];
    options.facts.extend([Fact::Symmetry, Guesses, Class, SolutionClass]);
    (options.max_solutions, options.max_calls, options.timeout) = (5, None, None);
    let summary = analyze::for_each(&corpus(), &options, &Runtime::default(), |row| {
        let Analysis { status, solutions, grade, minimal, guesses, .. } = *row.value();
        assert_eq!((status, solutions, minimal), (Status::Unique, Some(1), Some(true)));
        assert_eq!((grade, guesses), (Some(Grade::NakedSingles), Some(0.0)));
        assert_eq!(row.value().symmetry, Some(vec![Symmetry::HalfTurn, Symmetry::Diagonal]));
        assert_eq!(row.value().class.as_deref(), Some("p262792b62afaeeeadfcd"));
        assert_eq!(row.value().solution_class.as_deref(), Some("sb685a5485d2100cfeb88"));
        assert_eq!(row.unique_solution().unwrap().to_string(), SOLUTION);
    });
    let summary = summary.unwrap();
    let Distribution { name, values, .. } = &summary.distributions[0];
    assert_eq!((summary.rows, summary.unique, summary.partial), (1, 1, false));
    assert_eq!((*name, &values[..]), ("status", &[("unique".into(), 1)][..]));
}

#[test]
fn scores() {
    let mut options = score::Options::columns(["a", "b"]);
    (options.file, options.group_by) = (None, Some("clues".into()));
    let summary = score::run(&corpus(), &options, &Runtime::default()).unwrap();
    let Scores { rows, scored, defective, first, predictions, pairs, .. } = &summary.scores;
    let Score { name, correct, accuracy, accuracy_interval, cell_accuracy, .. } = first;
    assert_eq!([*rows, *scored, *defective, *correct, predictions[1].missing], [1, 1, 0, 1, 1]);
    assert_eq!((&**name, *accuracy, *cell_accuracy), ("a", Some(1.0), Some(1.0)));
    assert!(accuracy_interval.is_some() && summary.groups[0].value == "4" && !summary.partial);
    let Duel { first, second, only_first, only_second, p_value, .. } = &pairs[0];
    assert_eq!((&**first, &**second, *only_first, *only_second), ("a", "b", 1, 0));
    assert!((p_value - 1.0).abs() < 1e-9);
}

#[test]
fn seeded_puzzles_isomorphs_and_duplicates() {
    let (mut options, runtime, mut made) =
        (generate::Options::default(), Runtime::default(), vec![]);
    (options.shape, options.count, options.seed) = (Shape::with_side(4).unwrap(), 2, 7);
    (options.goal, options.symmetry) = (Goal::Minimal, Symmetry::None);
    (options.grade, options.distinct) = (None, true);
    let summary =
        generate::for_each(&options, &runtime, |Generated { puzzle, solution, .. }| {
            made.push(format!("{puzzle} {}", solution.unwrap()));
        });
    assert_eq!(summary.map(|all| (all.made, all.malformed, all.partial)).unwrap(), (2, 0, false));
    assert_eq!(made, [".32.........1.4. 4321213434121243", ".34......42...3. 1342421334212134"]);
    assert!(matches!(Goal::HARD, Goal::Hard { steps: 20_000, .. }) && Goal::Clues(9) != Goal::HARD);

    let (puzzle, mut seeded) = (PUZZLE.parse::<Grid>().unwrap(), corpus());
    let twin = generate::isomorph(&puzzle, 4, 0);
    assert_eq!(
        (twin.to_string(), twin.canonical()),
        ("..2..4..3......1".into(), puzzle.canonical())
    );
    seeded.selection.seed = 4;
    generate::for_each_isomorph(&seeded, 1, &runtime, |made| assert_eq!(made.puzzle, twin.view()))
        .unwrap();

    let mut options = dedupe::Options::default();
    (options.against, options.clean, options.pairs) = (Some(corpus()), None, None);
    let twice = Corpus::memory("g", format!("{PUZZLE}\n{PUZZLE}\n"));
    let summary = dedupe::for_each(&twice, &options, &runtime, |row: Row<'_, Matched>| {
        let Duplicate { kind, against, other_file, other_line, .. } = row.leak().unwrap();
        assert_eq!((kind, against, &*other_file, other_line), (Likeness::Exact, true, "f", 2));
        assert!(row.value().has_leaked() && !row.value().is_kept());
        assert_eq!(row.repeat().is_some(), row.line() == 2);
        assert_eq!(row.canonical_form(), row.puzzle().ok());
    });
    let summary = summary.unwrap();
    let Leakage { leaked, leaked_exact, against_rows, .. } = summary.leakage.unwrap();
    assert_eq!([summary.rows, summary.classes, summary.exact_duplicates], [2, 1, 1]);
    assert_eq!([leaked, leaked_exact, against_rows], [2, 2, 1]);
}

#[test]
fn puzzles_in_memory() {
    let (puzzle, runtime) = (PUZZLE.parse::<Grid>().unwrap(), Runtime::default());
    let read = |row, cells: &mut [u8]| {
        cells.copy_from_slice(puzzle.cells());
        if row == 0 { Ok(()) } else { Err("no such row".into()) }
    };
    let grids = Grids::new(puzzle.shape(), 1, read);
    let describe = |found: Found<'_>, out: &mut Vec<_>| {
        out.push((found.status, found.solutions, found.grade(), found.solution.is_some()));
    };
    let expected = |has_grid| [(Status::Unique, 1, ninebench::grade(&puzzle), has_grid)];
    assert_eq!(grids.count(2, &runtime, describe).unwrap(), expected(false));
    assert_eq!(grids.solve(&runtime, describe).unwrap(), expected(true));
    assert_eq!(grids.map(&runtime, |_, grid, out| out.push(grid.clues())).unwrap(), [4]);
    let unreadable = Grids::new(puzzle.shape(), 2, read).solve(&runtime, describe);
    assert!(matches!(unreadable, Err(Error::Request(_))));
    assert_eq!("locked".parse().map(Grade::name), Ok("locked"));
}

#[test]
fn attempts_measurements_and_comparisons() {
    let solvers = ["naive", "mrv"].map(|name| Entry::named(name).unwrap());
    let mut options = bench::Options::new(solvers.into());
    (options.blocks, options.warm_up) = (NonZeroU32::new(1), Some(Duration::from_millis(1)));
    (options.group_by, options.label) = (Some("grade".into()), Some("first".into()));
    let mut run = bench::for_each(&corpus(), &options, &Runtime::default(), |attempt| {
        let Attempt { dataset, line, isomorph, outcome, time, counters, .. } = attempt;
        assert_eq!((dataset, line, isomorph, outcome), ("f", 2, 1, Outcome::Solved));
        assert!(time.is_some() && counters.calls >= Some(13) && attempt.puzzle.clues() == 4);
        assert!(["naive", "mrv"].contains(&attempt.solver));
    })
    .unwrap();
    run.set_baseline("naive").unwrap();
    let mrv: Measurement<'_> = run.measurements().nth(1).unwrap();
    let Quantile { value, is_lower_bound, .. } = mrv.calls(0.5).unwrap();
    assert_eq!((mrv.dataset(), mrv.solver(), mrv.count(Outcome::Solved)), ("f", "mrv", 1));
    assert_eq!((value, is_lower_bound, mrv.total_calls()), (13, false, Some(13)));
    assert_eq!(mrv.time(1.0).map(|longest| longest.value), mrv.total_time());
    let Interval { estimate, range, .. } = mrv.speed_up().unwrap();
    assert_eq!((estimate, range), (mrv.speed_up_over("naive").unwrap().estimate, None));
    assert!(mrv.puzzles_per_second().is_some() && !mrv.is_fastest());

    let mut options = compare::Options::default();
    (options.threshold, options.ignore_calls) = (0.1, false);
    let new = bench::run(
        &corpus(),
        &bench::Options::new(Entry::named("mrv").into_iter().collect()),
        &Runtime::default(),
    );
    let new = [new.unwrap()];
    assert!(matches!(Run::merge(new.to_vec()), Err(Error::Request(_))));
    let comparison: Comparison = compare::run(&new, &[run], &options).unwrap();
    let Change { dataset, solver, verdict, base, slowdown, regressions, .. } =
        &comparison.changes[1];
    let (Figures { finished, calls, ns, .. }, Slowdown { total, .. }) = (base, slowdown);
    assert_eq!((&**dataset, &**solver, *finished, *calls), ("f", "mrv", Some(1), Some(13)));
    assert!(ns.is_some() && total.is_some() && regressions.is_empty());
    assert_eq!((*verdict, comparison.verdict().name()), (Verdict::Inconclusive, "inconclusive"));
}
