//! The jobs as a program uses them, with no command.

use std::sync::{Arc, Mutex};

use ninebench::bench::{self, Outcome, Run};
use ninebench::solve::Resolution;
use ninebench::solver::{Entry, Status};
use ninebench::{Corpus, Error, Event, Problem, Runtime, dedupe, generate, solve, validate};

const MINIMAL: &str = include_str!("../datasets/minimal.csv");
const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The bundled rows of puzzle and solution, many chunks' worth of them.
fn rows() -> Vec<&'static str> {
    MINIMAL.lines().skip(1).cycle().take(3000).collect()
}

#[test]
fn every_row_comes_in_order_with_its_own_puzzle_and_solution() {
    let (rows, runtime) = (rows(), Runtime::with_threads(3));
    let corpus = Corpus::memory("rows", rows.join("\n"));
    let expected: Vec<_> = (1..).zip(rows.iter().map(|row| (&row[..81], &row[82..163]))).collect();

    // Under a budget the solver is `propagate`, and otherwise `sliced`.
    for max_calls in [None, Some(100_000)] {
        let (mut seen, mut options) = (Vec::new(), validate::Options::default());
        options.max_calls = max_calls;
        let summary = validate::for_each(&corpus, &options, &runtime, |row| {
            assert!(
                row.value().is_good() && row.value().supplies_solution && row.finding().is_none()
            );
            seen.push((row.line(), row.puzzle().unwrap().to_string()));
        });
        assert_eq!(summary.unwrap().counts.good, 3000);
        assert!(seen.into_iter().eq(expected.iter().map(|(line, row)| (*line, row.0.into()))));
    }

    let mut seen = Vec::new();
    solve::for_each(&corpus, &solve::Options::default(), &runtime, |row| {
        seen.push([row.puzzle().unwrap(), row.solution().unwrap()].map(|grid| grid.to_string()));
    })
    .unwrap();
    assert!(
        seen.iter().eq(expected.iter().map(|(_, row)| [row.0, row.1]).collect::<Vec<_>>().iter())
    );
}

#[test]
fn a_cancel_leaves_the_first_rows_with_no_holes() {
    let (corpus, runtime) =
        (Corpus::memory("rows", rows().repeat(30).join("\n")), Runtime::with_threads(3));
    let mut lines = Vec::new();
    let summary = validate::for_each(&corpus, &validate::Options::default(), &runtime, |row| {
        lines.push(row.line());
        if row.line() == 500 {
            runtime.cancel.cancel();
        }
    })
    .unwrap();
    assert!(summary.partial && (500..90_000).contains(&summary.counts.rows));
    assert!(lines.into_iter().eq(1..=summary.counts.rows));
}

#[test]
fn a_listener_hears_of_datasets_progress_and_malformed_rows() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = heard.clone();
    let runtime = Runtime::default().with_listener(move |event| {
        log.lock().unwrap().push(match event {
            Event::Opened { name, .. } => format!("opened {name}"),
            Event::Progress { done, .. } => format!("{done} done"),
            Event::Warning(text) => text.into(),
            _ => "other".into(),
        });
    });
    let corpus = Corpus::memory("f", format!("{PUZZLE}\n{PUZZLE}\n{}\n", &PUZZLE[1..]));
    let mut last = None;
    solve::for_each(&corpus, &solve::Options::default(), &runtime, |row| last = Some(*row.value()))
        .unwrap();
    assert_eq!(*heard.lock().unwrap(), ["opened f", "3 done", "f:3: 80 cells, expected 81"]);
    assert_eq!(last, Some(Resolution::Unsolved(Status::Malformed)));
}

#[test]
fn isomorphs_are_found_to_repeat_their_first() {
    let (corpus, runtime) = (Corpus::memory("f", rows()[..2].join("\n")), Runtime::default());
    let mut text = String::new();
    let summary = generate::for_each_isomorph(&corpus, 3, &runtime, |made| {
        assert_eq!(made.solution.unwrap().check_solves(&made.puzzle), Ok(()));
        text += &format!("{}\n", made.puzzle);
    });
    assert_eq!(summary.map(|summary| (summary.made, summary.malformed)).unwrap(), (6, 0));

    let mut seen = Vec::new();
    dedupe::for_each(&Corpus::memory("g", text), &dedupe::Options::default(), &runtime, |row| {
        let form = row.puzzle().unwrap().to_grid9().unwrap().canonical_form();
        assert_eq!(row.canonical_form(), Some(form.view()));
        assert_eq!(row.value().is_kept(), row.repeat().is_none() && row.leak().is_none());
        seen.push(row.repeat().map(|duplicate| duplicate.other_line));
    })
    .unwrap();
    assert_eq!(seen, [None, Some(1), Some(1), None, Some(4), Some(4)]);
}

#[test]
fn a_runs_figures_are_those_of_its_attempts() {
    let options =
        bench::Options::new(["naive", "bitmask"].map(|name| Entry::named(name).unwrap()).into());
    let (corpus, mut times) = (Corpus::memory("f", [PUZZLE; 6].join("\n")), Vec::new());
    let run = bench::for_each(&corpus, &options, &Runtime::default(), |attempt| {
        assert_eq!((attempt.outcome, attempt.counters.calls), (Outcome::Solved, Some(4209)));
        times.push(attempt.time.unwrap());
    })
    .unwrap();
    let bitmask = run.measurements().nth(1).unwrap();
    assert_eq!(
        (bitmask.dataset(), bitmask.solver(), bitmask.count(Outcome::Solved)),
        ("f", "bitmask", 6)
    );
    assert_eq!((bitmask.calls(0.5).unwrap().value, bitmask.total_calls()), (4209, Some(6 * 4209)));
    let own = || times.iter().copied().skip(1).step_by(2);
    assert_eq!(
        (bitmask.time(1.0).map(|max| max.value), bitmask.total_time()),
        (own().max(), Some(own().sum()))
    );
    let product: f64 = times.chunks(2).map(|both| both[0].div_duration_f64(both[1])).product();
    assert!((bitmask.speed_up().unwrap().estimate / product.powf(1.0 / 6.0) - 1.0).abs() < 1e-9);
}

#[test]
#[cfg_attr(windows, ignore = "other tests make the machine busy, which Windows cannot correct for")]
fn the_fastest_is_the_one_whose_lead_is_clear() {
    let options =
        bench::Options::new(["naive", "mrv"].map(|name| Entry::named(name).unwrap()).into());
    let run =
        bench::run(&Corpus::memory("f", [PUZZLE; 6].join("\n")), &options, &Runtime::default());
    let mut record = serde_json::to_value(run.unwrap()).unwrap();
    for (mean, squares, fastest) in
        [(1.0, 0.1, [false, true]), (-1.0, 0.1, [true, false]), (1.0, 99.0, [false; 2])]
    {
        let pair = &mut record["datasets"][0]["pairs"][0];
        pair["log_time_ratio"] = serde_json::json!({"count": 6, "mean": mean, "squares": squares});
        pair["blocks"] = serde_json::json!(vec![[mean, 1.0]; 6]);
        let run: Run = serde_json::from_value(record.clone()).unwrap();
        assert!(run.measurements().map(|measurement| measurement.is_fastest()).eq(fastest));
    }
}

#[derive(Debug)]
enum Mine {
    Enough(u64),
    Library(Error),
}

impl From<Error> for Mine {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

#[test]
fn a_callback_stops_a_job_with_its_own_error_and_no_file_is_written() {
    let (corpus, runtime) = (Corpus::memory("rows", rows().join("\n")), Runtime::with_threads(2));
    let folder = tempfile::tempdir().unwrap();
    let (mut options, mut calls) = (validate::Options::default(), 0);
    options.clean = Some(folder.path().join("clean.csv"));
    let stop_at = |line: u64| if line >= 7 { Err(Mine::Enough(line)) } else { Ok(()) };
    let stopped = validate::try_for_each(&corpus, &options, &runtime, |row| {
        calls += 1;
        stop_at(row.line())
    });
    assert!(matches!(stopped, Err(Mine::Enough(7))) && calls == 7);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let options = bench::Options::new(vec![Entry::named("propagate").unwrap()]);
    let stopped = bench::try_for_each(&corpus, &options, &runtime, |one| stop_at(one.line));
    assert!(matches!(stopped, Err(Mine::Enough(7))));
    let (missing, options) = (Corpus::files(["no such file"]), solve::Options::default());
    let failed = solve::try_for_each(&missing, &options, &runtime, |row| stop_at(row.line()));
    assert!(matches!(failed, Err(Mine::Library(Error::Io { .. }))));
}

#[test]
fn an_error_can_be_matched_on_and_names_no_flag() {
    let refusal = |text: String, column: Option<&str>| {
        let mut corpus = Corpus::memory("f", text);
        corpus.format.puzzle_column = column.map(String::from);
        match validate::run(&corpus, &validate::Options::default(), &Runtime::with_threads(1)) {
            Err(Error::Content { problem, cause, .. }) if !cause.contains("--") => problem,
            other => panic!("{other:?}"),
        }
    };
    let two = format!("a,b\n{PUZZLE},{PUZZLE}\n");
    assert_eq!(refusal(two.clone(), None), Problem::Ambiguous);
    assert_eq!(refusal(two, Some("c")), Problem::NoSuchColumn);
    assert_eq!(refusal("Dear reader".into(), None), Problem::NoPuzzles);
    assert_eq!(refusal(PUZZLE[1..].into(), None), Problem::Damaged);
    assert_eq!(refusal("1".repeat(2 << 20), None), Problem::OverLimit);
}

#[test]
fn a_row_gives_its_supplied_solution_and_its_columns() {
    let (puzzle, solution) = (&rows()[0][..81], &rows()[0][82..163]);
    let csv = format!("id,quiz,answer,meta\n\"a,b\",{puzzle},{solution},\"{{\"\"level\"\":3}}\"\n");
    let json =
        format!(r#"{{"id":"a,b","quiz":"{puzzle}","answer":"{solution}","meta":{{"level":3}}}}"#);
    for text in [csv, json] {
        let (corpus, mut seen) = (Corpus::memory("f", text), Vec::new());
        solve::for_each(&corpus, &solve::Options::default(), &Runtime::with_threads(1), |row| {
            assert_eq!(row.supplied_solution().unwrap().to_string(), solution);
            assert_eq!((row.column("meta.level"), row.column("size")), (Some("3".into()), None));
            seen.extend(row.columns().into_iter().map(|(name, text)| format!("{name}={text}")));
        })
        .unwrap();
        assert_eq!(
            seen.join(" "),
            format!(r#"id=a,b quiz={puzzle} answer={solution} meta={{"level":3}}"#)
        );
    }
}
