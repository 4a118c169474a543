use crate::support::*;

fn gate(folder: &Folder, status: i32, puzzle: &str, flags: &str) -> (String, String) {
    let out = unwrapped(&folder.bench_faulty(status, puzzle, &format!("--gate new {flags}")).out);
    (folder.json("run/run.json")["gate"]["verdict"].as_str().unwrap().into(), out)
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_far_slower_version_regresses_and_a_far_quicker_one_passes() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(20);
    let (quick, slow) = ("faulty.so:solve", "faulty.so:sleeps:5");
    for mode in ["", "--throughput"] {
        let flags = format!("{mode} --plugin new={slow} --plugin old={quick}");
        let (verdict, out) = gate(&folder, 1, "", &flags);
        assert!(
            verdict == "regressed" && out.contains("regressed: new is worse than old"),
            "{out}"
        );
        folder.run(1, "report run");

        let flags = format!("{mode} --plugin new={quick} --plugin old={slow}");
        let (verdict, out) = gate(&folder, 0, "", &flags);
        assert!(verdict == "passed" && out.contains("at most 5% slower than old"), "{out}");
        assert_eq!(
            fields(&folder.csv("run/summary.csv")[1], "solver solved partial"),
            "new,20,false"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_wrong_answer_or_a_lost_solve_regresses_whatever_the_times() {
    let folder = Folder::with_plugins();
    let chosen = folder.easy_puzzles(20)[7];
    for (plugin, reason) in [
        ("forgets_a_grid", "1 wrong answer"),
        ("only_counts:0", "1 wrong answer"),
        ("only_counts:1", "it only counts solutions, and the old version gave them"),
        ("crashes", "1 lost solve"),
        ("hangs --timeout 600ms --throughput", "1 lost solve"),
        ("hangs --timeout 600ms", "1 lost solve"),
    ] {
        let flags = format!("--plugin old=faulty.so:sleeps:2 --plugin new=faulty.so:{plugin}");
        let (verdict, out) = gate(&folder, 1, chosen, &flags);
        assert!(verdict == "regressed" && out.contains(reason), "{out}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_process_lives_for_a_whole_pass() {
    let folder = Folder::with_plugins();
    folder.lines("in.txt", &[SOLUTION; 64]);
    let flags = "--threads 1 --plugin old=faulty.so:solve --plugin new=faulty.so:tires:40";
    assert_eq!(gate(&folder, 1, "", flags).0, "regressed");

    let flags = "--solvers none --threads 1 --blocks 1 --plugin c=faulty.so:tires:40";
    folder.bench_faulty(0, "", flags);
    assert!(number(&folder.csv("run/summary.csv")[0], "total_ns") > 24e6);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn nothing_passes_on_puzzles_that_were_not_raced() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(1000);
    let flags = "--plugin old=faulty.so:sleeps:20 --plugin new=faulty.so:solve --gate-time 1s";
    let (verdict, out) = gate(&folder, 0, "", flags);
    assert!(verdict == "inconclusive" && out.contains("puzzles still to come"), "{out}");
    assert!(out.contains("been caught"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_clock_that_says_zero_passes_nothing() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(4);
    let new = folder.faulty_program(&[]);
    let flags = format!("--plugin old=faulty.so:solve --exec 'new={new} --ns=0' --gate-time 2s");
    let (verdict, out) = gate(&folder, 0, "", &flags);
    assert!(verdict == "inconclusive" && out.contains("times that new reports are false"), "{out}");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn mistakes_in_the_gates_flags_are_named() {
    for (flags, message) in [
        ("--gate mrvv --solvers naive,mrv", "did you mean `mrv`?"),
        ("--gate mrv --solvers mrv", "against itself"),
        ("--gate mrv --baseline mrv", "against itself"),
        ("--gate mrv --repeats 3", "--repeats"),
        ("--threshold 2%", "--gate"),
        ("--gate mrv --threshold 0.05", "whichever you mean"),
        ("--gate mrv --shuffle 1000", "at most 250,000 puzzles"),
    ] {
        assert!(Folder::new().run(2, &format!("bench {flags}")).err.contains(message), "{flags}");
    }
}
