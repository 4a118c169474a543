use std::io::Write;

use crate::support::*;

#[test]
fn a_run_has_its_files_and_is_replaced_only_by_force() {
    let folder = Folder::new();
    let ran = folder.run(0, "bench --limit 3 --per-puzzle --out run");
    assert_eq!(
        folder.list("run"),
        [
            "histograms.csv",
            "puzzles.csv",
            "rates.csv",
            "rates.md",
            "report.html",
            "report.md",
            "run.json",
            "summary.csv"
        ]
    );
    assert!(
        unwrapped(&ran.out).contains("than naive")
            && !ran.out.contains('\x1b')
            && !ran.err.contains('\r')
    );
    assert_eq!(folder.csv("run/summary.csv").len(), 16);
    assert!(folder.run(2, "bench --limit 1 --out run").err.contains("--force"));
    folder.run(0, "bench --limit 1 --out run --force");
    assert!(!folder.path("run/puzzles.csv").exists());
    folder.run(2, "bench missing.txt --out deep/er");
    folder.run(0, "bench --limit 1");
    assert_eq!(
        (folder.list("."), folder.list("results").len()),
        (vec!["results".into(), "run".into()], 1)
    );
}

#[test]
fn counters_match_the_published_ones_at_any_thread_count() {
    let (folder, reference) = (Folder::new(), format!("{ROOT}/tests/fixtures/search-counts.csv"));
    let expected = folder.csv(&reference);
    for threads in [1, 3] {
        folder.run(0, &format!("bench {reference} --solvers cursor,bitmask --max-calls 200000 --threads {threads} --per-puzzle --out {threads}"));
        let rows = folder.csv(&format!("{threads}/puzzles.csv"));
        assert_eq!(rows.len(), 2 * expected.len());
        for (row, expected) in rows.iter().zip(expected.iter().flat_map(|row| [row, row])) {
            if number(expected, "calls") > 200_000.0 {
                assert_eq!(fields(row, "outcome calls"), "gave_up,200000");
            } else {
                assert_eq!(
                    row["outcome"],
                    if expected["solution"].is_empty() { "unsolvable" } else { "solved" }
                );
                assert_eq!(
                    fields(row, "calls backtracks max_depth"),
                    fields(expected, "calls backtracks max_depth")
                );
            }
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "other tests make the machine busy, which Windows cannot correct for")]
fn the_statistics_match_a_computation_from_the_samples() {
    let folder = Folder::new();
    folder.run(0, &format!("bench {ROOT}/datasets/medium.csv --limit 101 --shuffle 2 --repeats 2 --solvers bitmask,mrv --per-puzzle --out run"));
    let (samples, summary) = (folder.csv("run/puzzles.csv"), folder.csv("run/summary.csv"));
    let column = |solver: &str, key| {
        samples
            .iter()
            .filter(|row| row["solver"] == solver)
            .map(|row| number(row, key))
            .collect::<Vec<_>>()
    };
    let assert_near = |found: f64, exact: f64, error: f64| {
        assert!((found / exact - 1.0).abs() <= error, "{found} against {exact}")
    };
    for (row, metric) in summary.iter().flat_map(|row| [(row, "ns"), (row, "calls")]) {
        let mut values = column(&row["solver"], metric);
        values.sort_by(f64::total_cmp);
        for (name, rank, error) in [
            ("min", 1, 0.0),
            ("p50", 101, 1e-3),
            ("p90", 182, 1e-3),
            ("p99", 200, 1e-3),
            ("p999", 202, 0.0),
            ("max", 202, 0.0),
        ] {
            assert_near(number(row, &format!("{name}_{metric}")), values[rank - 1], error);
        }
        assert_near(number(row, &format!("total_{metric}")), values.iter().sum(), 0.0);
        assert_near(
            number(row, &format!("mean_{metric}")),
            values.iter().sum::<f64>() / 202.0,
            1e-5,
        );
        let buckets = folder
            .csv("run/histograms.csv")
            .into_iter()
            .filter(|bucket| bucket["solver"] == row["solver"] && bucket["metric"] == metric);
        for bucket in buckets {
            let inside = values
                .iter()
                .filter(|value| (number(&bucket, "low")..=number(&bucket, "high")).contains(value));
            assert_eq!(inside.count() as f64, number(&bucket, "count"));
        }
    }

    // The sampling unit is the source puzzle, so there are 101 ratios and 100 degrees of freedom.
    let [slow, fast] = ["bitmask", "mrv"].map(|solver| column(solver, "ns"));
    let logs: Vec<f64> = slow
        .chunks(2)
        .zip(fast.chunks(2))
        .map(|(a, b)| ((a[0] + a[1]) / (b[0] + b[1])).ln())
        .collect();
    let mean = logs.iter().sum::<f64>() / 101.0;
    let margin = 1.983_972
        * (logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / 100.0 / 101.0).sqrt();
    // The noise between blocks can only widen that.
    assert_near(number(&summary[1], "speedup"), mean.exp(), 1e-5);
    assert!(number(&summary[1], "speedup_low") <= (mean - margin).exp() * (1.0 + 1e-5));
    assert!(number(&summary[1], "speedup_high") >= (mean + margin).exp() * (1.0 - 1e-5));
    let blocks = folder.json("run/run.json")["datasets"][0]["pairs"][0]["blocks"].clone();
    let blocks: Vec<[f64; 2]> = serde_json::from_value(blocks).unwrap();
    assert_eq!((blocks.len(), blocks.iter().map(|block| block[1]).sum::<f64>()), (16, 101.0));
    assert_near(blocks.iter().map(|block| block[0]).sum(), 101.0 * mean, 1e-9);
    assert_near(
        number(&summary[1], "total_time_ratio"),
        slow.iter().sum::<f64>() / fast.iter().sum::<f64>(),
        1e-5,
    );
    assert_eq!(number(&summary[1], "wins"), logs.iter().filter(|&&log| log > 0.0).count() as f64);
}

#[test]
fn puzzles_that_run_out_of_budget_are_bounds_and_bad_rows_are_counted() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE, SLOW, SLOW, &padded("11"), &PUZZLE[1..]]);
    let ran =
        folder.run(1, "bench in.txt --solvers naive,propagate --max-calls 5000 --out calls -v");
    let naive = &folder.csv("calls/summary.csv")[0];
    assert_eq!(fields(naive, "puzzles solved gave_up total_calls p50_calls"), "3,1,2,14209,5000");
    assert!(naive["lower_bounds"].contains("p50_calls"));
    for text in [
        "≥5,000",
        "in.txt:4: r1c1 and r1c2 both hold 1",
        "in.txt:5: 80 cells",
        "left unfinished by naive",
    ] {
        assert!(unwrapped(&ran.out).contains(text), "{text}\n{}", ran.out);
    }

    folder
        .write("empty.txt", padded(""))
        .run(0, "bench empty.txt --solvers brute --max-calls none --timeout 20ms --out time");
    assert_eq!(fields(&folder.csv("time/summary.csv")[0], "timeout par2_ns"), "1,40000000");
}

#[test]
fn a_batch_solver_has_throughput_and_no_latency_or_counters() {
    let folder = Folder::new();
    folder.run(
        0,
        &format!(
            "bench {ROOT}/datasets/easy.csv --solvers propagate,sliced --mode unique --out mixed"
        ),
    );
    let rows = folder.csv("mixed/summary.csv");
    assert_eq!(fields(&rows[1], "solved total_calls p50_ns"), "1500,,");
    assert!(number(&rows[0], "p50_ns") > 0.0 && number(&rows[1], "puzzles_per_sec") > 0.0);

    folder.run(
        0,
        &format!(
            "bench {ROOT}/datasets/easy.csv --solvers mrv --scaling --threads 5 --out scaling"
        ),
    );
    let tally = &folder.json("scaling/run.json")["datasets"][0]["results"][0];
    let threads: Vec<_> = tally["throughput"]
        .as_array()
        .unwrap()
        .iter()
        .map(|rate| rate["threads"].clone())
        .collect();
    assert_eq!(
        (threads, &tally["outcomes"]["solved"]),
        ([1, 2, 4, 5].map(Into::into).into(), &1500.into())
    );
    assert!(folder.read("scaling/report.html").contains("Efficiency by threads"));
}

#[test]
fn a_run_over_several_sizes_shows_the_growth() {
    let folder = Folder::new();
    for (size, clues) in [(4, 6), (6, 16), (9, 40), (16, 170)] {
        folder.run(0, &format!("generate --size {size} --clues {clues} -n 3 --out {size}.txt"));
    }
    let ran = folder.run(0, "bench 16.txt 4.txt 6.txt 9.txt --solvers naive,dlx,sliced --out run");
    assert!(unwrapped(&ran.out).contains("by the size of the grid solver 4x4 6x6 9x9 16x16"));
    assert!(ran.err.contains("sliced solves 9x9 only, not 4x4"));
    assert!(folder.read("run/report.html").contains("Median calls by size"));
}

#[test]
#[cfg(unix)]
fn an_interrupt_inside_an_endless_solve_saves_what_was_finished() {
    let folder = Folder::new();
    folder.lines("in.txt", &[SOLUTION, &padded("")]);
    let marker = "python3 -u -c \"import sys; [print(line.strip(), open(line[:3], \\\"w\\\").close() or \\\"\\\") for line in sys.stdin]\"";
    let child = folder.start(&format!(
        "bench in.txt --solvers brute --max-calls none --threads 1 --out run --exec 'echo={marker}'"
    ));
    wait_until(|| folder.path(&SOLUTION[..3]).exists());
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(interrupt(child).out.contains("interrupted"));
    assert!(
        folder
            .csv("run/summary.csv")
            .iter()
            .all(|row| fields(row, "puzzles solved partial") == "1,1,true")
    );
}

#[test]
fn mistakes_in_the_flags_are_named() {
    for (flags, message) in [
        ("--solvers naive,bitmsk", "did you mean `bitmask`?"),
        ("--solvers mrv,mrv", "two solvers are named"),
        ("--solvers none", "no solver"),
        ("--baseline dlx", "the baseline must be in the run"),
        ("--timeout 5", "with its unit"),
        ("--shard 0/3", "from 1"),
        ("--threads 0", "--threads"),
    ] {
        assert!(Folder::new().run(2, &format!("bench {flags}")).err.contains(message), "{flags}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_narrow_terminal_is_respected() {
    let ran = Folder::new().shell(0, "COLUMNS=44 $NINEBENCH bench --limit 3");
    assert!(ran.out.lines().all(|line| line.chars().count() <= 44), "{}", ran.out);
}

#[test]
fn no_throughput_is_compared_with_a_solver_that_gave_up() {
    let folder = Folder::new();
    folder.run(0, "bench --limit 9 --solvers naive,propagate --throughput --repeats 3 --max-calls 10 --out run");
    assert!(folder.csv("run/summary.csv").iter().all(|row| row["speedup"].is_empty()));
}

#[test]
#[cfg(unix)]
fn a_forced_run_that_fails_leaves_the_earlier_one_whole() {
    let folder = Folder::new();
    folder
        .lines("in.txt", &[PUZZLE])
        .write("junk", "junk")
        .run(0, "bench in.txt --per-puzzle --out run");
    let before = (folder.list("run"), folder.read("run/puzzles.csv"));
    let ran = folder.run(2, "bench in.txt junk --per-puzzle --out run --force");
    assert!(!ran.err.contains("in.txt"), "the second file should fail before the first is run");
    let child = folder.start("bench - --per-puzzle --out run --force");
    wait_until(|| folder.list("run") != before.0);
    interrupt(child);
    assert_eq!((folder.list("run"), folder.read("run/puzzles.csv")), before);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_write_past_the_file_size_limit_fails_and_leaves_the_earlier_run_whole() {
    let folder = Folder::new();
    folder.run(0, "bench --limit 3 --per-puzzle --out run");
    folder.run(0, "report run");
    let snapshot = || folder.shell(0, "find run -type f | sort | xargs cksum").out;
    let before = snapshot();
    for command in ["bench --limit 9 --out run --force", "report other --out run --force"] {
        folder.run(0, "bench --limit 9 --out other --force");
        let ran = folder.shell(2, &format!("ulimit -f 40; $NINEBENCH {command}"));
        assert!(ran.err.contains("File too large"), "{}", ran.err);
        assert_eq!(snapshot(), before);
    }
    folder.run(0, "bench --limit 9 --out run --force");
    assert!(!folder.path("run/charts").exists());
}

#[test]
fn a_second_run_into_a_folder_in_use_is_refused() {
    let folder = Folder::new();
    let mut first = folder.start("bench - --solvers mrv --per-puzzle --out run");
    wait_until(|| folder.path("run").exists() && !folder.list("run").is_empty());
    for flags in ["", "--force"] {
        let ran = folder.run(2, &format!("bench --limit 1 --out run {flags}"));
        assert!(ran.err.contains("in use by another run"), "{}", ran.err);
    }
    writeln!(first.stdin.take().unwrap(), "{PUZZLE}").unwrap();
    finish(first, 0);
    assert_eq!(fields(&folder.csv("run/summary.csv")[0], "dataset solved"), "stdin,1");
}
