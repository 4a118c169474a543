use crate::support::*;

const MODES: [&str; 3] = ["", "--throughput", "--mode unique"];

fn last_row(folder: &Folder) -> Record {
    folder.csv("run/summary.csv").pop().unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_fault_inside_a_batch_is_the_outcome_of_its_own_puzzle() {
    let folder = Folder::with_plugins();
    let chosen = folder.easy_puzzles(600)[321];
    for mode in MODES {
        let flags = format!("--solvers none {mode} --plugin c=faulty.so");
        let out = folder.bench_faulty(1, chosen, &format!("{flags}:crashes")).out;
        assert_eq!(fields(&last_row(&folder), "solved crashed"), "599,1");
        assert!(out.contains("in.txt:322: c: crashed") && out.contains("SIGABRT"), "{out}");
        assert!(out.contains("out of \\u{1b}[31mcheese"), "{out}");

        folder.bench_faulty(0, chosen, &format!("{flags}:hangs --timeout 700ms"));
        let tally = &folder.json("run/run.json")["datasets"][0]["results"][0];
        assert_eq!(
            (&tally["outcomes"]["timeout"], &tally["unfinished"][0]),
            (&1.into(), &321.into())
        );

        folder.bench_faulty(1, chosen, &format!("{flags}:forgets_a_grid"));
        assert_eq!(fields(&last_row(&folder), "solved wrong"), "599,1");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_timeout_is_for_each_puzzle_and_not_for_a_batch() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(80);
    let flags = "--solvers none --throughput --threads 1 --timeout 500ms";
    folder.bench_faulty(0, "", &format!("{flags} --plugin c=faulty.so:sleeps:10"));
    assert_eq!(last_row(&folder)["solved"], "80");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_call_that_fetches_a_solution_is_on_no_clock() {
    let folder = Folder::with_plugins();
    let chosen = folder.easy_puzzles(3)[1];
    for mode in ["", "--throughput"] {
        let flags = format!("--solvers none --mode unique {mode}");
        folder.bench_faulty(0, chosen, &format!("{flags} --plugin c=faulty.so:slow_to_fetch:700"));
        // With the wait on the clock, three puzzles could not reach five a second.
        assert!(number(&last_row(&folder), "puzzles_per_sec") > 5.0);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_plug_in_that_only_counts_is_labelled_and_refereed() {
    let folder = Folder::with_plugins();
    let several = padded("1");
    folder.lines("in.txt", &[PUZZLE, UNSOLVABLE, &several]);
    let counter = "--plugin c=faulty.so:only_counts";
    for mode in MODES {
        let out = folder.bench_faulty(0, "", &format!("--solvers none {mode} {counter}")).out;
        assert_eq!(fields(&last_row(&folder), "solved unsolvable counts_only"), "2,1,true");
        assert!(unwrapped(&out).contains("c only counts solutions"));
    }
    // A false count of the unsolvable puzzle must not cost a solver that is right its answer.
    for (puzzle, count, mode) in [
        (UNSOLVABLE, 1, "first"),
        (PUZZLE, 0, "first"),
        (PUZZLE, 2, "unique"),
        (&several, 1, "unique"),
    ] {
        for others in ["none", "mrv"] {
            folder.bench_faulty(
                1,
                puzzle,
                &format!("--solvers {others} --mode {mode} {counter}:{count}"),
            );
            let wrong: Vec<String> =
                folder.csv("run/summary.csv").iter().map(|row| row["wrong"].clone()).collect();
            assert_eq!(wrong.join(","), if others == "none" { "1" } else { "0,1" });
        }
    }
    folder.run(0, "bench in.txt --solvers none --plugin c=faulty.so:solve --out grids");
    folder.run(0, &format!("bench in.txt --solvers none {counter} --out counts"));
    assert!(folder.run(1, "compare grids counts").out.contains("only counts"));
    folder.run(0, "compare counts grids");

    let out = folder.run(0, &format!("solvers --check {counter}")).out;
    assert!(out.contains("62 passed") && out.contains("only counts"), "{out}");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_wrapped_count_of_guesses_is_left_out() {
    let folder = Folder::with_plugins();
    folder.lines("in.txt", &[SOLUTION, PUZZLE]);
    for bits in [32, 64] {
        let flags = format!("--solvers none --plugin c=faulty.so:wraps:{bits}");
        assert!(folder.bench_faulty(0, SOLUTION, &flags).out.contains("wrapped"));
        assert_eq!(fields(&last_row(&folder), "solved total_calls"), "2,4208");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn peak_memory_is_each_solvers_own() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(2);
    let solvers = "--solvers mrv --plugin small=faulty.so:solve --plugin big=faulty.so:hoards:80";
    folder.bench_faulty(0, "", solvers);
    let rows = folder.csv("run/summary.csv");
    let more = number(&rows[2], "peak_memory_bytes") - number(&rows[1], "peak_memory_bytes");
    assert!((78.0..84.0).contains(&(more / 1_048_576.0)), "{more}");
    assert_eq!(rows[0]["peak_memory_bytes"], "");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_block_has_a_new_process() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(100);
    folder.bench_faulty(0, "", "--solvers mrv --threads 1 --plugin c=faulty.so:signs_in");
    let blocks = folder.json("run/run.json")["datasets"][0]["pairs"][0]["blocks"].clone();
    assert_eq!(folder.read("pids").lines().count(), 1 + blocks.as_array().unwrap().len());
    folder.wait_for_deaths();
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn an_interrupted_solve_stays_in_the_samples_and_out_of_the_slowest() {
    let folder = Folder::with_plugins();
    let mut puzzles = folder.easy_puzzles(200);
    let hard = &include_str!("../../datasets/hard.csv").lines().nth(1).unwrap()[..81];
    puzzles.extend([SOLUTION, hard]);
    folder.lines("in.txt", &puzzles);
    let flags = "--solvers none --per-puzzle --plugin c=faulty.so:stalls_once:900";
    let out = unwrapped(&folder.bench_faulty(0, SOLUTION, flags).out);
    assert!(out.contains("A few puzzles make up much of the total time of c"), "{out}");
    assert!(folder.read("run/report.md").contains("Do not rely on the \"slowest\" time of c"));
    assert!(number(&last_row(&folder), "max_ns") > 9e8);
    assert!(number(&folder.csv("run/puzzles.csv")[200], "ns") > 9e8);

    let slowest = folder.json("run/run.json")["datasets"][0]["results"][0]["slowest"].clone();
    assert_eq!(slowest[0]["line"], 202);
    assert!(slowest.as_array().unwrap().iter().all(|case| case["line"] != 201), "{slowest}");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_long_interruption_is_no_loss_and_is_noted_beside_the_rate() {
    let folder = Folder::with_plugins();
    let mut puzzles = folder.easy_puzzles(200);
    puzzles.push(SOLUTION);
    folder.lines("in.txt", &puzzles);
    folder.bench_faulty(0, SOLUTION, "--solvers bitmask --plugin c=faulty.so:stalls_once:900");
    let duel = folder.json("run/run.json")["datasets"][0]["pairs"][0]["duel"].clone();
    let sides = duel["losses"].as_array().unwrap();
    let mut losses = sides.iter().flat_map(|side| side.as_array().unwrap());
    assert!(losses.all(|loss| loss["ns"].as_u64().unwrap() < 900_000_000), "{duel}");
    assert_eq!(
        fields(&folder.csv("run/rates.csv")[1], "note doubt"),
        "a few slow solves did not recur,outliers"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_solver_that_crashed_has_no_rate_to_quote() {
    let folder = Folder::with_plugins();
    let mut puzzles = folder.easy_puzzles(20);
    puzzles.push(SOLUTION);
    folder.lines("in.txt", &puzzles);
    folder.bench_faulty(1, SOLUTION, "--solvers bitmask --plugin c=faulty.so:crashes");
    let rates = folder.csv("run/rates.csv");
    assert!(number(&rates[0], "puzzles_per_sec") > 0.0);
    assert_eq!(rates[1]["puzzles_per_sec"], "");
    assert!(rates[1]["note"].contains("1 wrong or crashed"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_solver_that_crashed_neither_wins_nor_stands_in_the_way() {
    let folder = Folder::with_plugins();
    let chosen = folder.easy_puzzles(20)[7];
    let solvers = "--plugin slow=faulty.so:sleeps:9 --plugin sound=faulty.so:sleeps:1";
    folder.bench_faulty(
        1,
        chosen,
        &format!("--solvers none {solvers} --plugin quick=faulty.so:crashes"),
    );
    let rows = folder.csv("run/summary.csv");
    assert_eq!(fields(&rows[1], "winner doubt"), "true,");
    assert_eq!(fields(&rows[2], "winner doubt speedup_low"), "false,crashed,");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_plug_in_that_never_guesses_is_shown_as_such() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(5);
    folder.bench_faulty(0, "", "--solvers none --plugin c=faulty.so:never_guesses");
    let row = &folder.csv("run/rates.csv")[0];
    assert_eq!([number(row, "no_guess_share"), number(row, "guesses_per_puzzle")], [1.0, 0.0]);
    assert!(row["note"].contains("reported no guesses"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_long_warm_up_is_spent_on_few_blocks() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(40);
    folder.bench_faulty(
        0,
        "",
        "--solvers mrv --threads 1 --warm-up 900ms --plugin c=faulty.so:signs_in",
    );
    assert_eq!(folder.read("pids").lines().count(), 1 + 5);
}
