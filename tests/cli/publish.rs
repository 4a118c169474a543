//! What a report shows, and the pages made from runs and searches.

use serde_json::Value;

use crate::support::*;

/// The cells of the first table in some Markdown.
fn first_table(markdown: &str) -> Vec<Vec<&str>> {
    let lines = markdown.lines().skip_while(|line| !line.starts_with('|'));
    let rows =
        lines.take_while(|line| line.starts_with('|')).filter(|line| !line.starts_with("|-"));
    rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect()
}

#[test]
#[cfg_attr(windows, ignore = "other tests make the machine busy, which Windows cannot correct for")]
fn the_matrix_marks_the_winner_and_what_was_unfinished() {
    let folder = Folder::new();
    folder.easy_puzzles(60);
    folder.lines("slow.txt", &[SLOW]);
    let ran = folder
        .run(0, "bench in.txt slow.txt --solvers naive,propagate --max-calls 99999 --out run");
    let markdown = folder.read("run/report.md");
    let matrix = first_table(&markdown);
    assert_eq!(matrix[0], ["dataset", "naive", "propagate"]);
    assert_eq!(
        [matrix[1][1], matrix[1][2], matrix[2][2]].map(|cell| cell.contains('★')),
        [false, true, true]
    );
    assert!(matrix[2][1].starts_with('≥') && matrix[2][1].ends_with("(1 unfinished)"));
    assert!(unwrapped(&ran.out).starts_with("propagate "));
    assert_eq!(folder.read("run/report.html").matches("<caption>How the puzzles ended").count(), 1);
}

#[test]
fn the_table_to_quote_agrees_with_the_rows_of_each_puzzle() {
    let folder = Folder::new();
    folder.run(0, &format!("bench {ROOT}/datasets/medium.csv --limit 50 --solvers mrv,propagate --per-puzzle --out run"));
    let (rows, line) = (folder.csv("run/puzzles.csv"), &folder.csv("run/rates.csv")[1]);
    let own: Vec<&Record> = rows.iter().filter(|row| row["solver"] == "propagate").collect();
    let mean =
        |value: &dyn Fn(&Record) -> f64| own.iter().map(|row| value(row)).sum::<f64>() / 50.0;
    for (column, expected) in [
        ("puzzles_per_sec", 1e9 / mean(&|row| number(row, "ns"))),
        ("usec_per_puzzle", mean(&|row| number(row, "ns") / 1e3)),
        ("no_guess_share", mean(&|row| f64::from(row["calls"] == "1"))),
        ("guesses_per_puzzle", mean(&|row| number(row, "calls") - 1.0)),
    ] {
        assert!((number(line, column) / expected - 1.0).abs() < 1e-4, "{column}");
    }
    assert_eq!(own[0]["puzzle"], folder.csv(&format!("{ROOT}/datasets/medium.csv"))[0]["puzzle"]);
    assert_eq!(first_table(&folder.read("run/rates.md")).len(), 3);
}

#[test]
fn head_to_head_finds_the_puzzle_that_a_solver_is_bad_at() {
    let folder = Folder::new();
    let mut puzzles = folder.easy_puzzles(30);
    puzzles.insert(6, SLOW);
    let run = folder
        .lines("in.txt", &puzzles)
        .run(0, "bench in.txt --solvers bitmask,propagate --max-calls 2000000 --out run --json")
        .json();
    let duel = &run["datasets"][0]["pairs"][0]["duel"];
    let worst = &duel["losses"][0][0];
    assert_eq!(
        (&worst["line"], &worst["puzzle"], &worst["is_unfinished"]),
        (&7.into(), &SLOW.into(), &true.into())
    );
    assert_eq!(
        duel["density"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| cell[1].as_u64().unwrap())
            .sum::<u64>(),
        30
    );
    assert!(folder.read("run/report.md").contains("in.txt, line 7: bitmask took at least"));
}

#[test]
#[cfg_attr(windows, ignore = "other tests make the machine busy, which Windows cannot correct for")]
fn another_baseline_is_worked_out_from_the_record_and_each_step_is_explained() {
    let folder = Folder::new();
    folder.run(
        0,
        &format!(
            "bench {ROOT}/datasets/minimal.csv --limit 40 --solvers naive,bitmask,mrv --out run"
        ),
    );
    let markdown = folder.read("run/report.md");
    let step = markdown.lines().find(|line| {
        line.contains("mrv is") && line.contains("faster than bitmask") && line.contains("calls")
    });
    assert!(
        step.is_some_and(|step| step.contains("fewer recursive calls, but each call is")),
        "{markdown}"
    );

    let (record, before) = (folder.read("run/run.json"), folder.csv("run/summary.csv"));
    folder.run(0, "report run --baseline bitmask");
    let after = folder.csv("run/summary.csv");
    assert!((number(&after[0], "speedup") * number(&before[1], "speedup") - 1.0).abs() < 1e-4);
    assert_eq!((&*after[1]["speedup"], folder.read("run/run.json")), ("", record));
    assert!(folder.run(2, "report run --baseline dlx").err.contains("must be in run"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn many_datasets_get_an_overview_and_long_paths_keep_to_their_line() {
    let folder = Folder::new();
    let deep = "a-folder-with-a-long-name/and-another-one-inside-it";
    let name =
        |number| format!("{deep}/a-very-long-name-for-a-small-file-of-puzzles-number-{number}.txt");
    folder.shell(0, &format!("mkdir -p {deep}"));
    (10..24).for_each(|number| _ = folder.lines(&name(number), &[PUZZLE]));
    let out = folder
        .shell(
            0,
            &format!("COLUMNS=80 $NINEBENCH bench {deep} --solvers mrv,dlx,propagate --out run"),
        )
        .out;
    assert!(
        out.lines().count() < 50 && out.lines().take(22).all(|line| line.chars().count() <= 80),
        "{out}"
    );
    assert!(
        out.lines().any(|line| line.contains("number-10.txt") && line.contains("s  ")),
        "{out}"
    );
    assert!(
        unwrapped(&out).contains("--dataset NAME")
            && !folder.read("run/report.md").contains("Calls to solve one puzzle")
    );
    folder.run(0, &format!("report run --dataset {}", name(23).rsplit('/').next().unwrap()));
    assert_eq!(folder.read("run/report.md").matches("Calls to solve one puzzle").count(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "names a folder as Windows does not allow")]
fn a_history_follows_the_same_puzzles_and_marks_a_change_of_machine() {
    let folder = Folder::new();
    for (label, file) in [("old", "a.txt"), ("moved", "b.txt"), ("<new>", "b.txt")] {
        folder.lines(file, &[PUZZLE]).run(
            0,
            &format!("bench {file} --solvers naive --label '{label}' --out 'runs/{label}'"),
        );
    }
    let changed = folder.read("runs/<new>/run.json").replace("\"cpu\": \"", "\"cpu\": \"Other ");
    folder.write("runs/<new>/run.json", changed);
    let command = "report runs/old runs/moved 'runs/<new>' --history --out history";
    let history = folder.run(0, &format!("{command} --json")).json();
    let each = |list: &Value, key| {
        list.as_array().unwrap().iter().map(|item| item[key].clone()).collect::<Vec<_>>()
    };
    assert_eq!(each(&history["runs"], "changes_machine"), [false, false, true]);
    assert_eq!(each(&history["datasets"][0]["points"], "mean_calls")[2]["value"], 4209.0);
    assert!(unwrapped(&folder.run(0, command).out).contains("(new machine)"));
    assert!(!folder.read("history/report.html").contains("<new>"));
    folder.run(0, "bench b.txt --solvers naive --max-calls 100 --out runs/cut");
    let text = unwrapped(&folder.run(0, "report runs runs/old --history --out history").out);
    assert!(text.starts_with("4 runs") && text.contains("≥100 (1 unfinished)"), "{text}");
    assert!(
        folder.run(2, "report runs --history --out runs/old --force").err.contains("holds a run")
    );
}

#[test]
fn the_plotter_gets_every_percentile_from_the_least_value_to_the_greatest() {
    let folder = Folder::new();
    let run = folder
        .run(0, &format!("bench {ROOT}/datasets/easy.csv --solvers mrv --out run --json"))
        .json();
    folder.run(0, "report run");
    let listing = folder.read("run/histograms/1-easy-csv-1-mrv-calls.hgrm");
    let numbers = |line: &str| {
        line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()
    };
    let plotted: Vec<_> =
        listing.lines().filter_map(numbers).filter(|line| line.len() == 4).collect();
    let calls = &run["datasets"][0]["results"][0]["calls"]["finished"];
    assert_eq!(plotted[0][..2], [calls["min"].as_f64().unwrap(), 0.0]);
    assert_eq!(plotted[plotted.len() - 1][0], calls["max"].as_f64().unwrap());
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_replay_animates_on_a_terminal_and_ends_with_the_solvers_counters() {
    let folder = Folder::new();
    let play = format!(
        "['$NINEBENCH', 'replay', '{PUZZLE}', '--speed', '400000', '--trace-limit', '999']"
    );
    let screen =
        folder.shell(0, &format!("python3 -c \"import pty; pty.spawn({play})\" < /dev/null")).out;
    let (played, last) = screen.split_once("\x1b[?1049l").unwrap();
    assert!(played.contains("depth") && last.contains("calls 4,209  taken back 4,157"), "{last}");
    for (flags, cause) in
        [("", "--out FILE.html"), ("--out a.html --solvers dlx", "cannot be traced")]
    {
        assert!(folder.run(2, &format!("replay {PUZZLE} {flags}")).err.contains(cause));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_replay_that_skips_steps_says_so_and_ends_on_the_true_board() {
    let puzzle =
        "17.3.9..8.8..7..4........3.....5.3.......4.5...2...7.96.72........1.5.....5....92";
    let play = format!(
        "['$NINEBENCH', 'replay', '{puzzle}', '--solvers', 'mrv', '--speed', '200', '--trace-limit', '20']"
    );
    let script = format!("NO_COLOR=1 python3 -c \"import pty; pty.spawn({play})\" < /dev/null");
    let screen = Folder::new().shell(0, &script).out;
    let (played, last) = screen.split_once("\x1b[?1049l").unwrap();
    let rows = last.lines().filter(|line| line.contains('|'));
    let board: String =
        rows.flat_map(|row| row[1..].chars().filter(|cell| !" |".contains(*cell))).collect();
    assert_eq!(board, puzzle);
    assert!(
        played.contains("After 20 steps, mrv skips") && last.contains("No solution: "),
        "{last}"
    );
}

#[test]
#[cfg_attr(windows, ignore = "other tests make the machine busy, which Windows cannot correct for")]
fn a_solver_that_finished_only_the_easy_puzzles_is_not_called_the_faster() {
    let folder = Folder::new();
    let flags = "--limit 150 --solvers bitmask,mrv --max-calls 200 --baseline mrv --out run";
    let text = unwrapped(&folder.run(0, &format!("bench {ROOT}/datasets/minimal.csv {flags}")).out);
    assert!(text.contains("cannot be ranked by speed") && !text.contains('×'), "{text}");
    let row = &folder.csv("run/summary.csv")[0];
    assert_eq!(fields(row, "doubt speedup_low speedup_high winner"), "unfinished,,,false");
    assert!(!folder.read("run/report.html").contains("Speed compared with mrv"));
}

#[test]
#[cfg_attr(windows, ignore = "other tests make the machine busy, which Windows cannot correct for")]
fn unfinished_puzzles_give_a_bound_that_survives_sharding_and_second_place_goes_by_finishing() {
    let folder = Folder::new();
    let bench =
        format!("bench {ROOT}/datasets/hard.csv --solvers naive,mrv,propagate --max-calls 5000");
    (1..=2)
        .for_each(|shard| drop(folder.run(0, &format!("{bench} --shard {shard}/2 --out {shard}"))));
    let text = unwrapped(&folder.run(0, "report 1 2 --out run").out);
    assert!(
        text.contains(
            "propagate wins as the only solver to finish every puzzle, ahead of mrv in second place"
        ),
        "{text}"
    );
    assert!(text.contains("It is at least"), "{text}");
    let row = &folder.csv("run/summary.csv")[2];
    assert!(number(row, "speedup_at_least") > 1.0 && row["speedup_low"].is_empty());
    let pair = &folder.json("run/run.json")["datasets"][0]["pairs"][1];
    assert_eq!(pair["with_unfinished"]["log_time_ratio"]["count"], 100);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_quick_solver_that_lost_second_place_by_giving_up_is_accounted_for() {
    let folder = Folder::new();
    folder.run(0, "generate --clues 55 --count 60 --out in.txt");
    folder.shell(0, &format!("echo {PUZZLE} >> in.txt"));
    let bench = "bench in.txt --solvers bitmask,mrv-scan,propagate --max-calls 100";
    let text = unwrapped(&folder.run(0, bench).out);
    assert!(
        text.contains("mrv-scan in second place") && text.contains("ranks lower, however fast"),
        "{text}"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn files_that_differ_only_in_the_middle_of_their_paths_are_told_apart() {
    let folder = Folder::new();
    let path = |part| format!("{0}{part}{0}/p.txt", "a-long-name-".repeat(6));
    for part in ["ONE", "TWO"] {
        folder.shell(0, &format!("mkdir $(dirname {0}); echo {PUZZLE} > {0}", path(part)));
    }
    let out = folder.shell(0, "COLUMNS=80 $NINEBENCH bench */p.txt --solvers mrv --out run").out;
    let matrix: Vec<&str> =
        out.lines().skip_while(|line| !line.starts_with('─')).skip(1).take(2).collect();
    assert!(matrix[0].contains("ONE") && matrix[1].contains("TWO"), "{out}");
    assert!(folder.read("run/report.md").contains(&format!("{}, line 1: mrv", path("TWO"))));
}
