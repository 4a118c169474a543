//! Times on a busy machine. Each run shares one core with two programs that never stop, so it spends
//! about two thirds of its time waiting. The solvers use a known amount of processor time.

#![cfg(target_os = "linux")]

use crate::support::*;

/// Runs `bench` on ten puzzles, and returns what it printed and the last solver's summary.
fn bench_while_busy(folder: &Folder, flags: &str) -> (String, Record) {
    bench_on_threads_while_busy(folder, 1, flags)
}

fn bench_on_threads_while_busy(folder: &Folder, threads: usize, flags: &str) -> (String, Record) {
    folder.easy_puzzles(10);
    let script = format!(
        "taskset -cp $(taskset -cp $$ | grep -o '[0-9]*$') $$ > /dev/null
        for _ in 1 2; do while kill -0 $$; do :; done > /dev/null 2>&1 & done
        $NINEBENCH bench in.txt --threads {threads} --blocks 3 --out run --force {flags}"
    );
    (unwrapped(&folder.shell(0, &script).out), folder.csv("run/summary.csv").pop().unwrap())
}

/// The mean time of a puzzle, in milliseconds.
fn mean_ms(row: &Record) -> f64 {
    1e3 / number(row, "puzzles_per_sec")
}

#[test]
fn waiting_for_a_core_is_taken_out_of_every_outside_solvers_time() {
    let folder = Folder::with_plugins();
    let program = folder.faulty_program(&[]) + " --burn=20";
    folder.write("wrapper.sh", format!("{program}\nexit"));
    for solver in [
        "--plugin x=faulty.so:burns:20".to_owned(),
        "--plugin x=faulty.so:burns:20 --throughput".to_owned(),
        format!("--exec 'x={program}'"),
        format!("--exec 'x={program} --timed'"),
        "--exec 'x=sh wrapper.sh'".to_owned(),
    ] {
        let (out, row) = bench_while_busy(&folder, &format!("--solvers none {solver}"));
        assert!((19.0..35.0).contains(&mean_ms(&row)), "{solver}: {row:?}");
        assert!(
            number(&row, "corrected_samples") > 0.0 && out.contains("kept the solvers waiting"),
            "{out}"
        );
        assert_eq!(row["doubt"], "");
    }
}

#[test]
fn a_solvers_own_sleep_still_counts() {
    let folder = Folder::with_plugins();
    let program = folder.faulty_program(&[]) + " --burn=10 --sleep=10";
    for solver in ["--plugin x=faulty.so:sleeps:20".to_owned(), format!("--exec 'x={program}'")] {
        let (_, row) = bench_while_busy(&folder, &format!("--solvers none {solver}"));
        assert!(mean_ms(&row) > 19.0, "{solver}: {row:?}");
    }
}

#[test]
fn waiting_for_a_core_is_no_timeout() {
    let folder = Folder::with_plugins();
    let program = folder.faulty_program(&[]) + " --burn=80";
    for solver in [
        "--plugin x=faulty.so:burns:80".to_owned(),
        "--plugin x=faulty.so:burns:80 --throughput".to_owned(),
        format!("--exec 'x={program}'"),
    ] {
        let flags = format!("--solvers none --limit 3 --timeout 150ms {solver}");
        assert_eq!(
            fields(&bench_while_busy(&folder, &flags).1, "solved timeout"),
            "3,0",
            "{solver}"
        );
    }
}

#[test]
fn batches_too_short_to_correct_get_no_interval() {
    let flags = "--solvers bitmask,propagate --throughput --repeats 5";
    let folder = Folder::new();
    let (_, row) = bench_on_threads_while_busy(&folder, 2, flags);
    assert_eq!(fields(&row, "doubt speedup_low"), "busy_machine,");
}

#[test]
fn times_that_cannot_be_corrected_get_no_interval() {
    let folder = Folder::with_plugins();
    let program = folder.faulty_program(&[]) + " --burn=5";
    folder.write("each.sh", format!("while read line; do echo $line | {program}; done"));
    for solver in [
        "--plugin x=faulty.so:delegates:5".to_owned(),
        "--exec 'x=sh each.sh' --limit 5".to_owned(),
        format!("--exec-batch 'x={program}' --repeats 3"),
    ] {
        let (out, row) = bench_while_busy(&folder, &format!("--solvers mrv {solver}"));
        assert!(mean_ms(&row) > 5.0, "its helpers' work was taken for waiting: {row:?}");
        assert_eq!(fields(&row, "doubt speedup_low"), "busy_machine,", "{solver}");
        assert!(
            out.contains("The machine was busy") && out.contains("Close other programs"),
            "{out}"
        );
    }
}
