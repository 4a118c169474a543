//! What a reader is told first, and that nothing is left for them to misread.

use crate::support::*;

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_default_run_fits_a_screen_and_starts_with_who_won_and_why() {
    let folder = Folder::new();
    let brief = folder.shell(0, "COLUMNS=80 $NINEBENCH bench --limit 30 --out run").out;
    let before_warnings = brief.split("\nwarning:").next().unwrap();
    assert!(before_warnings.lines().count() <= 40, "{brief}");
    let first = unwrapped(brief.split("\n\n").next().unwrap());
    assert!(first.starts_with("propagate is the fastest") && first.contains("logic"), "{first}");
    assert!(!brief.contains("median calls") && !brief.contains(['≥', '†']), "{brief}");
    assert_eq!(folder.run(0, "report run --verbose").out.matches("median calls").count(), 4);
}

#[test]
fn a_slower_solver_is_so_many_times_slower_in_sentences_tables_and_charts() {
    let folder = Folder::new();
    let bench = format!("bench {ROOT}/datasets/hard.csv --limit 20 --solvers propagate,mrv,dlx");
    folder.run(0, &format!("{bench} --out run"));
    let slower = 1.0 / number(&folder.csv("run/summary.csv")[1], "speedup");
    let page = folder.read("run/report.html");
    let figures =
        page.split("× slower").filter_map(|text| text.rsplit([' ', '>']).next()?.parse().ok());
    assert!(figures.filter(|figure: &f64| (figure / slower - 1.0).abs() < 0.01).count() >= 3);
    assert!(!page.split([' ', '>']).any(|word| word.starts_with("0.") && word.contains('×')));
    assert!(!page.contains('`'));
}

#[test]
fn a_summary_of_some_rows_says_so_first() {
    let folder = Folder::new();
    folder.easy_puzzles(20);
    for (flags, part) in [
        ("--limit 5", "the first 5 rows"),
        ("--sample 5", "a random sample of 5 rows"),
        ("--shard 2/4", "one row in every 4"),
    ] {
        let validated = folder.run(0, &format!("validate in.txt {flags} --report a.md")).out;
        let analyzed = folder.run(0, &format!("analyze in.txt {flags} --out a.csv")).err;
        let deduped = folder.run(0, &format!("dedupe in.txt {flags}")).out;
        let start = format!("This covers only {part}");
        assert!([validated, deduped].iter().all(|text| unwrapped(text).starts_with(&start)));
        assert!(unwrapped(&analyzed).contains(&start));
        assert!(folder.read("a.md").lines().nth(2).unwrap().starts_with(&start));
        assert!(
            folder.run(0, &format!("validate in.txt {flags} --json")).json()["selection"]
                .is_object()
        );
    }
    assert!(
        folder.run(0, "validate in.txt --limit 21").out.starts_with("Checked 20 rows, all good.")
    );
}

#[test]
fn a_finding_in_a_file_of_one_line_has_its_place() {
    let folder = Folder::new();
    // The fault lies past the first chunk.
    let puzzle = |number| if number == 1063 { &PUZZLE[1..] } else { PUZZLE };
    let joined =
        |row: &dyn Fn(usize) -> String, between| Vec::from_iter((1..=1100).map(row)).join(between);
    let listed = |number| format!(r#"{{"puzzle": "{}"}}"#, puzzle(number));
    for (content, place) in [
        (format!("[{}]", joined(&listed, ",")), "record 1063"),
        (
            format!("{{{}}}", joined(&|n| format!(r#""p{n}": "{}""#, puzzle(n)), ",")),
            "record 1063, key \"p1063\"",
        ),
        (
            format!("<all>{}</all>", joined(&|n| format!(r#"<game data="{}"/>"#, puzzle(n)), "")),
            "record 1063",
        ),
        (format!("[{}]", joined(&listed, ",\n")), ""),
    ] {
        for flags in ["", "--shard 3/10", "--sample 1100"] {
            let out = folder
                .write("in", &content)
                .run(1, &format!("validate in --findings f.csv {flags}"))
                .out;
            assert_eq!(folder.csv("f.csv")[0]["place"], place);
            assert!(place.is_empty() || out.contains(&format!("in:1: {place}: 80 cells")), "{out}");
        }
        let repeats = folder.run(1, "dedupe in").out;
        assert_eq!(
            repeats.contains("in:1: record 3: the same as in:1, record 1"),
            !place.is_empty()
        );
        assert!(folder.run(1, "solve in").err.contains(&format!("{place}: 80 cells")));
    }
}

#[test]
fn a_rare_kind_of_finding_is_listed_behind_many_of_another() {
    let folder = Folder::new();
    folder.lines("in.txt", &[[TWOFOLD; 30].as_slice(), &[UNSOLVABLE]].concat());
    folder.run(1, "validate in.txt --report a.md");
    let page = folder.read("a.md");
    assert!(
        page.contains("(the first 5 of 30)") && page.contains("in.txt:31: unsolvable"),
        "{page}"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_history_shows_a_change_of_a_fifth_and_names_runs_by_their_folders() {
    let folder = Folder::new();
    folder.easy_puzzles(1);
    folder.run(0, "bench in.txt --solvers mrv --out runs/monday");
    let mut run = folder.json("runs/monday/run.json");
    folder.shell(0, "mkdir runs/tuesday");
    for (day, started, ns) in
        [("monday", "2026-01-05T09:00:00Z", 1000), ("tuesday", "2026-01-06T09:00:00Z", 1200)]
    {
        run["started"] = started.into();
        run["datasets"][0]["results"][0]["time_ns"]["finished"] =
            serde_json::json!({"count": 1, "sum": ns, "min": ns, "max": ns, "buckets": [[ns, 1]]});
        folder.write(&format!("runs/{day}/run.json"), run.to_string());
    }
    let text = unwrapped(&folder.run(0, "report runs --history --out history").out);
    assert!(
        text.contains("tuesday, the largest change is that mrv took 20.0% more time"),
        "{text}"
    );
    assert!(text.contains("monday 1.00 µs tuesday 1.20 µs (+20.0%)"), "{text}");
    assert!(folder.read("history/report.html").contains("time (log scale)"));
}

#[test]
fn plain_lines_in_a_file_that_is_named_as_json_get_a_warning() {
    let folder = Folder::new();
    assert!(
        folder
            .run(0, "generate --out x.json")
            .err
            .contains("warning: the file gets one plain grid")
    );
    for flags in ["x.json --format line", "x.json --json", "x.sdm"] {
        assert!(!folder.run(0, &format!("generate --out {flags}")).err.contains("warning"));
    }
}
