use crate::support::*;

fn bench(folder: &Folder, flags: &str) {
    folder
        .run(0, &format!("bench {ROOT}/datasets/medium.csv --limit 30 --solvers bitmask {flags}"));
}

/// Copies a run, with its typical time multiplied and a start of its own.
fn copy(folder: &Folder, to: &str, factor: f64, cpu: &str) {
    let mut run = folder.json("base/run.json");
    let mean = &mut run["datasets"][0]["results"][0]["log_ns"]["mean"];
    *mean = (mean.as_f64().unwrap() + factor.ln()).into();
    (run["started"], run["machines"][0]["cpu"]) = (to.into(), cpu.into());
    std::fs::create_dir_all(folder.path(to)).unwrap();
    folder.write(&format!("{to}/run.json"), run.to_string());
}

#[test]
fn a_lost_solve_or_more_calls_fail_with_one_run_a_side() {
    let folder = Folder::new();
    bench(&folder, "--out base");
    bench(&folder, "--out same --threads 1");
    bench(&folder, "--out poorer --max-calls 1000");
    assert!(folder.run(0, "compare base same").out.contains("not gated"));
    assert!(folder.run(1, "compare base poorer").out.contains("lost solves"));
    folder.run(0, "compare poorer base");

    let mut run = folder.json("same/run.json");
    let sum = &mut run["datasets"][0]["results"][0]["calls"]["finished"]["sum"];
    *sum = (sum.as_u64().unwrap() + 1).into();
    assert!(
        folder
            .write("more.json", run.to_string())
            .run(1, "compare base more.json")
            .out
            .contains("more calls")
    );
    folder.run(0, "compare more.json base");
    folder.run(0, "compare base more.json --ignore-calls");
    folder.run(1, "compare base poorer --ignore-calls");
}

#[test]
fn different_puzzles_or_modes_are_refused() {
    let folder = Folder::new();
    bench(&folder, "--out base");
    for (flags, reason) in [
        ("--sample 29", "different puzzles"),
        ("--shuffle 1", "different puzzles"),
        ("--mode unique", "modes differ"),
        ("--throughput", "modes differ"),
    ] {
        bench(&folder, &format!("--out new --force {flags}"));
        assert!(folder.run(2, "compare base new").err.contains(reason), "{flags}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "other tests make the machine busy, which Windows cannot correct for")]
fn times_are_gated_across_several_runs_on_one_machine() {
    let folder = Folder::new();
    bench(&folder, "--out base");
    for (index, noise) in [0.98, 1.0, 1.02, 0.99, 1.01, 1.0].into_iter().enumerate() {
        copy(&folder, &format!("old/{index}"), noise, "a");
        copy(&folder, &format!("near/{index}"), 1.04 * noise, "a");
        copy(&folder, &format!("slow/{index}"), 1.2 * noise, "a");
        copy(&folder, &format!("noisy/{index}"), 1.2 * noise.powi(30), "a");
        copy(&folder, &format!("elsewhere/{index}"), 2.0 * noise, "b");
    }
    assert!(folder.run(1, "compare old slow").out.contains("20.0% slower"));
    for (runs, verdict) in [
        ("old near", "passed"),
        ("slow old", "passed"),
        ("old slow --threshold 25%", "passed"),
        ("old noisy", "inconclusive"),
        ("old/0 slow/0", "inconclusive"),
        ("old elsewhere", "inconclusive"),
    ] {
        assert_eq!(folder.run(0, &format!("compare {runs} --json")).json()["verdict"], verdict);
        assert!(folder.run(0, &format!("compare {runs}")).out.starts_with(&format!("{verdict}: ")));
    }
    assert!(unwrapped(&folder.run(0, "compare old noisy").out).contains("would have been caught"));
    copy(&folder, "slow/extra", 1.2, "a");
    folder.run(1, "compare old slow");
    assert!(folder.run(0, "compare old elsewhere").out.contains("different machines"));

    let entries = folder.run(1, "compare old slow --format github-benchmark").json();
    let total_calls = number(&folder.csv("base/summary.csv")[0], "total_calls");
    assert_eq!(
        (&entries[1]["unit"], entries[1]["value"].as_f64()),
        (&"calls".into(), Some(total_calls))
    );
    assert_eq!(folder.run(1, "compare old slow --json").json()["regressed"], true);
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_lost_solve_fails_even_when_others_are_gained() {
    let folder = Folder::new();
    let [first, second, third] = [PUZZLE, SOLUTION, &PUZZLE.replacen('.', "4", 1)];
    folder.lines("in.txt", &[first, second, third]);
    for (run, faults) in
        [("base", format!("{first} die\n{second} die")), ("new", format!("{third} die"))]
    {
        let solver = format!("--exec 'x=python3 -E {ROOT}/tests/fixtures/faulty.py'");
        folder
            .write("faults.txt", faults)
            .run(1, &format!("bench in.txt --solvers mrv {solver} --out {run}"));
    }
    assert!(folder.run(1, "compare base new").out.contains("x on in.txt: 1 lost solve"));
    folder.run(0, "bench in.txt --solvers mrv --out fewer");
    assert!(folder.run(1, "compare base fewer").out.contains("missing from the new run"));
}
