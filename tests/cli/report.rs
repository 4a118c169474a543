use serde_json::Value;

use crate::support::*;

fn saved_run() -> String {
    format!("{ROOT}/tests/fixtures/run-format-1.json")
}

#[test]
fn a_run_of_format_1_opens_whole() {
    let folder = Folder::new();
    let saved = folder.json(&saved_run());
    assert_eq!(folder.run(1, &format!("report {} --out again --json", saved_run())).json(), saved);
    assert_eq!(folder.json("again/run.json"), saved);
    assert!(folder.list("again/charts").contains(&"speed-up.svg".into()));
    let listing = folder.read(&format!("again/histograms/{}", folder.list("again/histograms")[0]));
    assert!(listing.starts_with("       Value     Percentile TotalCount 1/(1-Percentile)\n\n"));
}

#[test]
fn rendering_again_gives_the_same_files() {
    let folder = Folder::new();
    folder.run(0, "bench --limit 5 --out run");
    folder.run(0, "report run/run.json --out again");
    for name in ["run.json", "summary.csv", "histograms.csv", "report.md", "report.html"] {
        assert!(
            folder.read(&format!("run/{name}")) == folder.read(&format!("again/{name}")),
            "{name}"
        );
    }
}

#[test]
fn a_damaged_truncated_or_newer_record_is_refused() {
    let folder = Folder::new();
    let text = folder.read(&saved_run());
    let changed = |pointer: &str, value: Value| {
        let mut run: Value = serde_json::from_str(&text).unwrap();
        *run.pointer_mut(pointer).unwrap() = value;
        run.to_string()
    };
    for (content, message) in [
        (text[..text.len() / 2].to_owned(), "truncated"),
        (String::new(), "truncated"),
        ("{\"name\": 1}".into(), "no ninebench run"),
        (changed("/format", 2.into()), "format 2"),
        (changed("/datasets/0/results/0/outcomes/solved", 9999.into()), "do not add up"),
        (changed("/datasets/0/results/0/calls/finished/count", 1.into()), "buckets disagree"),
        (changed("/datasets/0/box", serde_json::json!([0, 3])), "at least 2x2"),
    ] {
        assert!(
            folder.write("bad.json", content).run(2, "report bad.json").err.contains(message),
            "{message}"
        );
    }
}

/// The part of a run that no machine, thread count or sharding may change.
pub fn exact_part(folder: &Folder, run: &str) -> Vec<Value> {
    let run = folder.json(&format!("{run}/run.json"));
    let tallies = run["datasets"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|dataset| dataset["results"].as_array().unwrap());
    tallies
        .flat_map(|tally| {
            ["outcomes", "calls", "finished_hash", "total_backtracks", "max_depth"]
                .map(|key| tally[key].clone())
        })
        .collect()
}

#[test]
fn shards_merge_to_the_single_run_and_strays_are_named() {
    let folder = Folder::new();
    let bench = |flags: &str| {
        folder.run(
            0,
            &format!(
                "bench --sample 40 --shuffle 2 --solvers bitmask,mrv --max-calls 20000 {flags}"
            ),
        )
    };
    bench("--out whole");
    (1..=3).for_each(|shard| {
        drop(bench(&format!("--shard {shard}/3 --out s{shard} --threads {shard}")))
    });
    folder.run(0, "report s3 s1 s2 --out merged");
    assert_eq!(exact_part(&folder, "merged"), exact_part(&folder, "whole"));
    folder.run(0, "compare whole merged");

    bench("--shard 1/3 --seed 9 --out foreign");
    for (runs, message) in [
        ("s1 s3", "missing shard 2/3"),
        ("s1 s2 s3 s2/run.json", "shard 2/3 is repeated"),
        ("foreign s2 s3", "foreign is a shard of another run"),
        ("s1 s2 s3 whole", "whole is a whole run"),
    ] {
        assert!(folder.run(2, &format!("report {runs}")).err.contains(message), "{runs}");
    }
    bench("--shard 1/2 --throughput --threads 1 --out t1");
    bench("--shard 2/2 --throughput --threads 2 --out t2");
    assert!(folder.run(2, "report t1 t2").err.contains("another number of threads"));
    folder.write(
        "s1/run.json",
        folder.read("s1/run.json").replace("\"cpu\": \"", "\"cpu\": \"Other "),
    );
    assert!(folder.run(0, "report s1 s2 s3 --out mixed").out.contains("2 different machines"));
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn hostile_names_and_fields_stay_text_in_every_output() {
    let (folder, name) = (Folder::new(), "=1+1 <img src=x>|*b* `c`\x1b[31m\n[a](b)");
    folder.lines(
        name,
        &[
            "<script>\x1b[2J,solution",
            &format!("{PUZZLE},"),
            &format!("{PUZZLE},"),
            &format!("\x1b{},", &PUZZLE[1..]),
        ],
    );
    let solver = format!("--solvers mrv --exec '@<i>|\x1b=python3 {ROOT}/examples/solver.py'");
    let mut screens = Vec::new();
    for command in [
        format!("bench '{name}' {solver} --per-puzzle --out run"),
        format!("validate '{name}' --findings findings.csv --report page.html"),
        format!("dedupe '{name}' --pairs pairs.csv"),
        format!("solve '{name}'"),
        "report run".into(),
    ] {
        let ran = folder.run(1, &command);
        screens.extend([ran.out, ran.err]);
    }
    screens.extend([
        folder.run(0, "compare run run").out,
        folder.run(2, &format!("validate 'no {name}'")).err,
    ]);
    assert!(screens.iter().all(|screen| !screen.contains('\x1b')));

    for page in
        ["run/report.html", "page.html", "run/charts/speed-up.svg"].map(|page| folder.read(page))
    {
        assert!(!["<img", "<script", "<i>", "\x1b"].iter().any(|markup| page.contains(markup)));
    }
    for markdown in
        [folder.read("run/report.md"), folder.run(0, "compare run run --format markdown").out]
    {
        let prose: String = markdown.split("\n```").step_by(2).collect();
        assert!(
            prose.contains(r"&lt;img src=x&gt;\|\*b\* \`c\`")
                && !["<i", "[a]", "\x1b"].iter().any(|markup| prose.contains(markup))
        );
    }
    for table in
        ["run/summary.csv", "run/histograms.csv", "run/puzzles.csv", "findings.csv", "pairs.csv"]
    {
        let cells: Vec<String> =
            folder.csv(table).into_iter().flat_map(|row| row.into_values()).collect();
        assert!(cells.iter().any(|cell| cell.starts_with("'=1+1")), "{table}");
        assert!(
            !cells.iter().any(|cell| cell.starts_with(['=', '@']) || cell.contains('\x1b')),
            "{table}"
        );
    }
}

#[test]
fn completions_and_the_manual_cover_the_flags() {
    let folder = Folder::new();
    assert!(folder.run(0, "completions bash").out.contains("--per-puzzle"));
    assert!(folder.run(0, "man").out.contains(r"\-\-per\-puzzle"));
    assert_eq!(
        folder.run(0, "--version").out,
        concat!("ninebench ", env!("CARGO_PKG_VERSION"), "\n")
    );
}
