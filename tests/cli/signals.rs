use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::*;

fn start_faulty(folder: &Folder, fault: &str, flags: &str) -> std::process::Child {
    let command = folder.faulty_program(&[(folder.easy_puzzles(3)[0], fault)]);
    let bench = format!("bench in.txt --solvers none --exec 'x={command}' --out run {flags}");
    let child = folder.start_shell(&format!("ulimit -c 0; exec $NINEBENCH {bench}"));
    wait_until(|| folder.path("pids").exists() && !folder.read("pids").is_empty());
    child
}

#[test]
fn no_process_outlives_an_interrupt() {
    let folder = Folder::new();
    interrupt(start_faulty(&folder, "hang", "--timeout 10m"));
    folder.wait_for_deaths();
}

#[test]
fn no_process_outlives_a_quit() {
    let folder = Folder::new();
    let mut child = start_faulty(&folder, "hang", "--timeout 10m");
    send(&child, Signal::QUIT);
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::QUIT.as_raw()));
    folder.wait_for_deaths();
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let bench = "$NINEBENCH bench - --solvers mrv --per-puzzle --out run";
    let mut child = folder.start_shell(&format!("trap '' HUP INT QUIT; exec {bench}"));
    wait_until(|| folder.path("run").exists());
    [Signal::HUP, Signal::INT, Signal::QUIT].into_iter().for_each(|signal| send(&child, signal));
    writeln!(child.stdin.take().unwrap(), "{PUZZLE}").unwrap();
    finish(child, 0);
    assert_eq!(fields(&folder.csv("run/summary.csv")[0], "solved partial"), "1,false");
}

#[test]
fn a_pause_is_neither_a_time_nor_a_timeout() {
    for (stop, mode) in [(Signal::TSTP, ""), (Signal::STOP, ""), (Signal::TSTP, "--throughput")] {
        let folder = Folder::new();
        let child = start_faulty(&folder, "dawdle", &format!("--timeout 2s {mode}"));
        send(&child, stop);
        if stop == Signal::TSTP {
            wait_until(|| folder.state(&child.id().to_string()) == Some('T'));
            assert_ne!(folder.state(&folder.read("pids")), Some('S'), "the solver runs on");
        }
        std::thread::sleep(Duration::from_millis(2200));
        send(&child, Signal::CONT);
        finish(child, 0);
        let row = &folder.csv("run/summary.csv")[0];
        assert_eq!(fields(row, "solved timeout"), "3,0");
        // With the pause on the clock, three puzzles could not reach this rate.
        assert!(number(row, "puzzles_per_sec") > 1.5);
    }
}

#[test]
fn an_interrupted_run_never_replaces_a_whole_one() {
    let folder = Folder::new();
    folder.run(0, "bench --limit 2 --per-puzzle --out run");
    let whole = (folder.read("run/run.json"), folder.read("run/puzzles.csv"));
    assert!(interrupt(start_faulty(&folder, "hang", "--force")).err.contains("run/partial/"));
    assert_eq!((folder.read("run/run.json"), folder.read("run/puzzles.csv")), whole);
    assert_eq!(folder.json("run/partial/run.json")["partial"], true);
}

#[test]
fn an_interrupted_count_keeps_the_rows_before_the_endless_one() {
    let folder = Folder::new();
    folder.lines("in.txt", &[TWOFOLD, TWOFOLD, &padded(""), TWOFOLD]);
    let child =
        folder.start("analyze in.txt --add solutions --max-solutions 99999999999 --out a.csv");
    // A second of work is many times what the first rows need.
    wait_until(|| processor_time(&child).split('.').next().unwrap().contains(['1', '2', '3', '4']));
    interrupt(child);
    assert_eq!(
        folder.read("a.csv.partial"),
        format!("puzzle,solutions\n{TWOFOLD},2\n{TWOFOLD},2\n")
    );
}

/// As `ps` prints it, such as `00:00:01`.
fn processor_time(child: &std::process::Child) -> String {
    let ps = std::process::Command::new("ps")
        .args(["-o", "time=", "-p", &child.id().to_string()])
        .output();
    String::from_utf8(ps.unwrap().stdout).unwrap()
}

#[test]
fn a_command_that_is_blocked_on_a_pipe_ends_and_leaves_no_temporary_file() {
    let endless = "generate --count 99999999 --clues 60 --format line";
    for command in
        ["validate pipe", &format!("{endless} --out pipe"), "analyze in.txt --report a.html"]
    {
        let folder = Folder::new();
        folder.write("in.txt", format!("{PUZZLE}\n").repeat(100_000));
        let mut child = folder.start_shell(&format!("mkfifo pipe; exec $NINEBENCH {command}"));
        wait_until(|| folder.path("pipe").exists());
        std::thread::sleep(Duration::from_millis(500));
        send(&child, Signal::TERM);
        // Nobody reads its output meanwhile.
        let status = child.wait().unwrap();
        assert!(status.code() == Some(130) || status.signal().is_some(), "{command}");
        assert!(folder.list("").iter().all(|name| !name.starts_with(".ninebench")), "{command}");
    }
}
