use ninebench::bench::{self, Options, Outcome};
use ninebench::solver::{Answer, Entry, Limits, Solver};
use ninebench::{Corpus, GridMut, Runtime};

use crate::support::*;

/// Writes ten puzzles, of which the first few get these faults, and returns the solver's command.
fn faulty(folder: &Folder, faults: &[&str]) -> String {
    let puzzles = folder.easy_puzzles(10).into_iter().step_by(2);
    folder.faulty_program(&puzzles.zip(faults.iter().copied()).collect::<Vec<_>>())
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn each_fault_is_the_outcome_of_its_own_puzzle() {
    for flag in ["--exec", "--exec-batch"] {
        let folder = Folder::new();
        let command = faulty(&folder, &["hang", "die", "ignore", "none"]);
        let ran = folder.run(
            1,
            &format!(
                "bench in.txt --solvers bitmask {flag} 'bad={command}' --timeout 1s --out run"
            ),
        );
        let rows = folder.csv("run/summary.csv");
        assert_eq!(
            fields(&rows[1], "solved unsolvable timeout crashed wrong speedup"),
            "6,0,1,1,2,",
            "{flag}"
        );
        assert!(unwrapped(&ran.out).contains("its speed is not compared"));
        assert!(
            ran.out.contains("(exit status: 3). Its error output:\n    out of cheese"),
            "{flag}"
        );
        assert!(folder.run(1, "compare run run").out.contains("2 wrong answers"));
        folder.wait_for_deaths();
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn false_claims_are_caught_with_no_other_solver_in_the_run() {
    let folder = Folder::new();
    let command = faulty(&folder, &["none", "flood"]);
    folder.shell(
        0,
        &format!(
            "printf '%s\\n' {UNSOLVABLE} {0} >> in.txt; echo {0} one >> faults.txt",
            padded("1")
        ),
    );
    folder.run(
        1,
        &format!("bench in.txt --solvers none --exec 'bad={command}' --mode unique --out run"),
    );
    assert_eq!(fields(&folder.csv("run/summary.csv")[0], "solved unsolvable wrong"), "8,1,3");
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_solver_that_repeats_an_answer_gets_back_in_step() {
    for flags in ["--threads 1", "--threads 1 --throughput"] {
        let folder = Folder::new();
        let command = folder.faulty_program(&[(folder.easy_puzzles(160)[0], "twice")]);
        folder
            .run(1, &format!("bench in.txt --solvers none --exec 'x={command}' {flags} --out run"));
        assert_eq!(fields(&folder.csv("run/summary.csv")[0], "solved wrong"), "159,1");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn an_empty_line_is_never_an_answer() {
    for flag in ["--exec", "--exec-batch"] {
        let folder = Folder::new();
        folder.easy_puzzles(100);
        let command = folder.faulty_program(&[]) + " --blank-lines";
        let ran =
            folder.run(0, &format!("bench in.txt --solvers none {flag} 'x={command}' --out run"));
        assert_eq!(fields(&folder.csv("run/summary.csv")[0], "solved wrong"), "100,0");
        assert!(!ran.out.contains("More lines than puzzles"), "{}", ran.out);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_check_shows_the_error_output_of_a_crash() {
    let folder = Folder::with_plugins();
    let command = folder.faulty_program(&[(&padded(""), "die")]);
    for (solver, words) in [
        (format!("--exec 'x={command}'"), "(exit status: 3). Its error output:\n    out of cheese"),
        (format!("--exec-batch 'x={command}'"), "out of cheese"),
        ("--plugin x=faulty.so:crashes".into(), "out of \\u{1b}[31mcheese"),
    ] {
        let out = folder
            .shell(1, &format!("FAULTY={} $NINEBENCH solvers --check {solver}", padded("")))
            .out;
        assert!(out.contains(words), "{out}");
    }
}

#[test]
fn two_solvers_have_one_figure_beside_a_solver_that_has_only_a_throughput() {
    let folder = Folder::new();
    folder.easy_puzzles(50);
    let ran = folder.run(0, "bench in.txt --solvers naive,mrv,sliced --repeats 3 --out run");
    let report = folder.read("run/report.md");
    let speed_up = number(&folder.csv("run/summary.csv")[1], "speedup");
    let speed_up = speed_up.max(1.0 / speed_up);
    let about_mrv =
        report.lines().filter(|line| line.starts_with("| mrv ") || line.starts_with("- mrv "));
    let figures = about_mrv
        .filter_map(|line| line.split_once('×')?.0.rsplit(' ').next()?.parse::<f64>().ok());
    let figures: Vec<f64> = figures.collect();
    assert!(
        figures.len() == 2 && figures.iter().all(|figure| (figure / speed_up - 1.0).abs() < 0.01),
        "{}",
        ran.out
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_false_clock_is_warned_of_and_wins_nothing() {
    for (ns, fault, warning) in [
        ("0", "", "is zero"),
        ("999999999999", "", "is longer than ninebench waited"),
        ("5", "no-ns", "Only some answers"),
    ] {
        for flags in ["", "--throughput --repeats 3"] {
            let folder = Folder::new();
            let command = faulty(&folder, &[fault][..fault.len().min(1)]);
            let solvers = format!("--solvers naive --exec 'x={command} --ns={ns}'");
            let ran = folder.run(0, &format!("bench in.txt --limit 6 {solvers} {flags} --out run"));
            let out = unwrapped(&ran.out);
            assert!(out.contains(warning) && out.contains("not certain"), "{out}");
            assert_eq!(folder.csv("run/summary.csv")[1]["speedup_low"], "");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_rate_that_includes_a_pipe_or_start_up_says_so() {
    let folder = Folder::new();
    let command = faulty(&folder, &[]);
    let solvers = format!("--solvers mrv --exec 'lines={command}' --exec-batch 'batch={command}'");
    let out = folder.run(0, &format!("bench in.txt --limit 3 {solvers} --out run")).out;
    assert!(out.contains("includes the pipe") && out.contains("includes start-up and the pipe"));
    let rows = folder.csv("run/summary.csv");
    let includes: Vec<&str> = rows.iter().map(|row| &*row["rate_includes"]).collect();
    assert_eq!(includes, ["", "the pipe", "start-up and the pipe"]);
    assert!(rows[1..].iter().all(|row| number(row, "peak_memory_bytes") > 1e6));
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_solver_that_cannot_start_fails_the_run_with_the_reason() {
    let folder = Folder::new();
    let buffering = format!("--exec 'x={} --buffer'", faulty(&folder, &[]));
    for (flags, reason) in [
        ("--exec x=./missing", "cannot run ./missing"),
        ("--exec 'x=python3 -c \"import nothing_here\"'", "No module named 'nothing_here'"),
        ("--exec 'x=echo hello; touch shell-ran'", "hello; touch shell-ran"),
        ("--exec-batch x=yes", "exactly one line"),
        ("--plugin x=./missing.so:solve", "missing.so"),
        (&buffering, "--exec-batch"),
    ] {
        let ran = folder.run(2, &format!("bench in.txt {flags}"));
        assert!(ran.err.contains(reason), "{}", ran.err);
    }
    assert_eq!(folder.list("."), ["faults.txt", "in.txt"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_examples_conform_and_say_whose_clock_timed_them() {
    let folder = Folder::new();
    folder.shell(0, &format!("cc -O2 -shared -fPIC {ROOT}/examples/plugin.c -o plugin.so"));
    let solvers =
        format!("--exec 'python=python3 {ROOT}/examples/solver.py' --plugin c=plugin.so:solve");
    assert_eq!(
        folder.run(0, &format!("solvers --check {solvers}")).out,
        "python: ok: 62 passed, 0 failed\nc: ok: 62 passed, 0 failed\n"
    );
    assert!(folder.run(2, "solvers --check --plugin c=plugin.so:absent").err.contains("absent"));

    let plain = faulty(&folder, &[]);
    let out = unwrapped(
        &folder
            .run(
                0,
                &format!(
                    "bench in.txt --solvers bitmask {solvers} --exec 'plain={plain}' --out run"
                ),
            )
            .out,
    );
    assert!(
        out.contains("python was timed by its own clock")
            && out.contains("plain was timed from sending a puzzle")
            && out.contains("the pipe takes")
    );
    // The plug-in searches the same tree as `bitmask`, and leaves out only each first call.
    let rows = folder.csv("run/summary.csv");
    assert_eq!(number(&rows[3], "total_calls") + 10.0, number(&rows[0], "total_calls"));
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_failed_check_prints_its_input() {
    let folder = Folder::new();
    let command = faulty(&folder, &[]);
    let out = folder
        .write("faults.txt", padded("") + " none")
        .run(1, &format!("solvers --check --exec 'bad={command}'"))
        .out;
    assert!(out.contains(&format!(
        "it reported no solution, and the puzzle has several solutions\n    input: {}",
        padded("")
    )));
    folder.run(0, "solvers --check naive mrv dlx propagate sliced");
    folder.run(0, "solvers --check dlx propagate --size 6");
}

#[test]
fn a_panic_in_a_library_solver_is_a_crash_on_that_puzzle() {
    struct Fussy;
    impl Solver for Fussy {
        fn solve(&mut self, mut grid: GridMut<'_>, _: &Limits) -> Answer {
            assert_ne!(grid.clues(), 17);
            Answer::found(ninebench::solve(&mut grid).into())
        }
    }
    let corpus = Corpus::memory("three", [PUZZLE, SLOW, PUZZLE].join("\n"));
    let run = bench::run(
        &corpus,
        &Options::new(vec![Entry::new("fussy", || Fussy)]),
        &Runtime::default(),
    )
    .unwrap();
    assert_eq!(
        [Outcome::Solved, Outcome::Crashed].map(|outcome| run.count("fussy", outcome)),
        [2, 1]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_program_that_finishes_nothing_is_beaten_although_its_times_include_the_pipe() {
    let folder = Folder::new();
    folder.easy_puzzles(6);
    let program = folder.faulty_program(&[]) + " --sleep=200";
    let flags = "--solvers mrv --timeout 50ms --blocks 3 --threads 1 --out run --force";
    let race = |_| {
        folder.run(0, &format!("bench in.txt {flags} --exec 'x={program}'"));
        folder.csv("run/summary.csv").remove(1)
    };
    // The other tests can keep the machine so busy that a run rightly claims nothing.
    let row = (0..10).map(race).find(|row| row["doubt"] != "busy_machine").unwrap();
    assert!(number(&row, "speedup_at_most") < 0.1 && row["timeout"] == "6", "{row:?}");
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_batch_program_that_crashes_on_every_second_puzzle_has_crashed() {
    let folder = Folder::new();
    folder.easy_puzzles(4);
    let first = format!("read line; echo $line | {}", folder.faulty_program(&[]));
    folder.write("x.sh", format!("{first}; if read line; then echo KABOOM >&2; exit 3; fi"));
    folder.run(1, "bench in.txt --solvers mrv --threads 1 --exec-batch 'x=sh x.sh' --out run");
    let rows = folder.csv("run/summary.csv");
    assert_eq!([&*rows[0]["winner"], &rows[1]["doubt"]], ["true", "crashed"]);
    assert!(
        folder.run(1, "solvers --check --size 4 --exec-batch 'x=sh x.sh'").out.contains("KABOOM")
    );
}
