//! What is claimed from a record, with figures put into it whose meaning is known.

use serde_json::{Value, json};

use crate::support::*;

/// Makes a real run, changes its only dataset, and returns what the report then says.
fn report_with(flags: &str, change: impl Fn(&mut Value)) -> (String, Vec<Record>) {
    let folder = Folder::new();
    folder.easy_puzzles(10);
    let command = folder.faulty_program(&[]);
    folder.run(0, &format!("bench in.txt {} --out run", flags.replace("PROGRAM", &command)));
    let mut run = folder.json("run/run.json");
    // Other tests keep the machine busy, which must not decide what is claimed here.
    for tally in run["datasets"][0]["results"].as_array_mut().unwrap() {
        tally["throughput"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|rate| rate["waits"] = json!({}));
    }
    change(&mut run["datasets"][0]);
    let out = folder.write("run/run.json", run.to_string()).run(0, "report run").out;
    (unwrapped(&out), folder.csv("run/summary.csv"))
}

/// Ten puzzles in five blocks, whose means lie so far to either side of the mean.
fn set_pair(pair: &mut Value, mean: f64, squares: f64, offset: f64) {
    pair["log_time_ratio"] = json!({"count": 10, "mean": mean, "squares": squares});
    pair["blocks"] =
        json!([-1.0, -1.0, 0.0, 1.0, 1.0].map(|side| [2.0 * (mean + side * offset), 2.0]));
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_difference_is_claimed_only_when_puzzles_and_blocks_both_support_it() {
    // Over the puzzles, the margin is 2.262 * sqrt(0.9 / 9 / 10) = 0.226. Over the blocks it is
    // 2.776 * offset / sqrt(5), which is 0.248 at 0.2, and 0.261 at 0.21.
    for (mean, offset, sentence) in [
        (
            0.25,
            0.0,
            "bitmask is the fastest solver: 1.28× faster than naive (very likely between 1.02× and 1.61×). It makes the same",
        ),
        (0.25, 0.2, "1.28× faster than naive (very likely between 1.002× and 1.646×"),
        (
            0.25,
            0.21,
            "no clear difference from naive: it measured 1.28× faster (very likely from 1.01× slower to 1.67× faster",
        ),
        (0.2, 0.0, "no clear difference"),
        (-0.25, 0.0, "naive is the fastest solver: 1.28× faster than bitmask"),
    ] {
        let change = |dataset: &mut Value| set_pair(&mut dataset["pairs"][0], mean, 0.9, offset);
        let (out, _) = report_with("--solvers naive,bitmask", change);
        assert!(out.contains(sentence), "{out}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_lead_that_is_in_doubt_is_the_one_that_is_cited() {
    // mrv has a large but doubtful lead over naive, and a small but sure one over bitmask.
    let (out, _) = report_with("--solvers naive,bitmask,mrv", |dataset| {
        for (pair, (mean, squares)) in
            [(0.0, 0.1), (1.0, 900.0), (0.5, 0.1)].into_iter().enumerate()
        {
            set_pair(&mut dataset["pairs"][pair], mean, squares, 0.0);
        }
    });
    let doubt = "No solver is clearly the fastest. mrv shows no clear difference from naive: it measured 2.72× faster";
    assert!(out.contains(doubt), "{out}");
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn too_little_data_is_no_clear_difference() {
    for flags in ["--limit 4", "--limit 1 --shuffle 20", "--throughput --repeats 2"] {
        let (out, rows) = report_with(&format!("--solvers naive,propagate {flags}"), |_| {});
        assert!(out.contains("not certain. A confidence interval needs"), "{out}");
        assert_eq!(fields(&rows[1], "speedup_low speedup_high"), ",");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn no_winner_is_drawn_where_start_up_could_change_the_order() {
    // mrv takes 100 for each repeat, and the program's start-up is 300 of its time.
    for (ns, sentence) in [
        (50, "x is the fastest solver: 2.00× faster than mrv"),
        (500, "not certain. Without start-up and the pipe, x could be the faster"),
        (5000, "mrv is the fastest solver: 50.0× faster than x"),
    ] {
        let flags = "--solvers mrv --exec-batch 'x=PROGRAM' --repeats 3 --threads 1";
        let (out, rows) = report_with(flags, |dataset| {
            dataset["results"][0]["throughput"][0]["repeat_ns"] = json!([100, 100, 100]);
            dataset["results"][1]["throughput"][0]["repeat_ns"] = json!([ns, ns, ns]);
            dataset["results"][1]["throughput"][0]["overhead_ns"] = json!(900);
        });
        assert!(
            out.contains(sentence) && out.contains("the time of x includes start-up and the pipe"),
            "{out}"
        );
        assert_eq!(rows[1]["speedup_high"].is_empty(), ns == 500);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_run_that_kept_no_unfinished_ratios_gets_a_bound_from_its_histograms() {
    let folder = Folder::new();
    folder.easy_puzzles(10);
    folder.shell(0, &format!("echo {SLOW} >> in.txt"));
    folder.run(0, "bench in.txt --solvers naive,propagate --max-calls 99999 --out run");
    let mut run = folder.json("run/run.json");
    let dataset = &mut run["datasets"][0];
    dataset["pairs"][0].as_object_mut().unwrap().remove("with_unfinished").unwrap();
    set_pair(&mut dataset["pairs"][0], 2.0, 0.0, 0.0);
    let ns = |solver: usize, part: &str, end: &str| {
        dataset["results"][solver]["time_ns"][part][end].as_f64().unwrap()
    };
    // Ten puzzles have a ratio of e², and the eleventh at least the worst that the histograms allow.
    let least =
        ((10.0 * 2.0 + (ns(0, "censored", "min") / ns(1, "finished", "max")).ln()) / 11.0).exp();
    folder.write("run/run.json", run.to_string()).run(0, "report run");
    assert!(
        (number(&folder.csv("run/summary.csv")[1], "speedup_at_least") / least - 1.0).abs() < 1e-4
    );
}

#[test]
fn a_run_without_blocks_says_what_its_intervals_leave_out() {
    let folder = Folder::new();
    let ran = folder.run(1, &format!("report {ROOT}/tests/fixtures/run-format-1.json --out old"));
    for text in [ran.out, folder.read("old/report.md"), folder.read("old/report.html")] {
        assert!(unwrapped(&text).contains("do not allow for changes in"));
    }
    assert!(!folder.run(0, "bench --limit 5 --out new").out.contains("allow for"));
}
