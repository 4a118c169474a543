//! What Windows and macOS do differently, simulated on any system where that can be done.

use crate::support::*;

/// What Windows PowerShell writes for `command > file`.
fn as_powershell_saves(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn output_that_powershell_has_redirected_reads_back() {
    let folder = Folder::new();
    for format in ["line", "csv", "jsonl", "board"] {
        let made = folder.run(0, &format!("generate --count 6 --format {format}")).out;
        folder.write("made", as_powershell_saves(&made));
        assert_eq!(folder.run(0, "validate made --json").counts("rows unique"), [6, 6], "{format}");
    }
    let record = folder.run(0, "bench made --solvers mrv --json --out run").out;
    folder.write("redirected.json", as_powershell_saves(&record));
    assert_eq!(
        folder.run(0, "report redirected.json --out again --json").json(),
        folder.json("run/run.json")
    );
}

#[test]
fn wildcards_need_no_shell_and_names_have_forward_slashes() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("data")).unwrap();
    folder.lines("data/a.txt", &[PUZZLE; 2]).lines("data/b.txt", &[PUZZLE; 2]);
    let pattern = format!("'data{}*.txt'", std::path::MAIN_SEPARATOR);
    for shard in 1..=2 {
        folder.run(
            0,
            &format!("bench {pattern} --solvers mrv --shard {shard}/2 --out shard-{shard}"),
        );
    }
    let merged = folder.run(0, "report shard-? --out merged --json").json();
    assert_eq!(merged["datasets"][1]["name"], "data/b.txt");
    assert_eq!(merged["datasets"][1]["results"][0]["outcomes"]["solved"], 2);
    assert!(folder.run(2, "validate none*.txt").err.contains("no file matches"));

    for (name, rows) in [("copy [1]", 3), ("copy 1", 1)] {
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.lines(&format!("{name}/a.txt"), &[PUZZLE].repeat(rows));
    }
    assert_eq!(folder.run(0, "validate 'copy [1]/*.txt' --json").counts("rows"), [3]);
}

#[test]
#[cfg(windows)]
fn a_file_that_a_spreadsheet_has_open_keeps_every_old_output_as_it_was() {
    use std::os::windows::fs::OpenOptionsExt;
    let folder = Folder::new();
    folder.easy_puzzles(2);
    folder.run(0, "bench in.txt --solvers mrv --per-puzzle --out run");
    let summary = folder.read("run/summary.csv");
    for name in ["run/rates.csv", "run/puzzles.csv"] {
        let _open =
            std::fs::File::options().read(true).share_mode(1).open(folder.path(name)).unwrap();
        let refusal =
            folder.run(2, "bench in.txt --solvers naive --per-puzzle --out run --force").err;
        assert!(refusal.contains("another program has it open"), "{refusal}");
        assert_eq!(folder.read("run/summary.csv"), summary);
    }
}

#[test]
fn a_run_says_what_its_system_could_not_measure() {
    let folder = Folder::new();
    folder.easy_puzzles(20);
    let mut record = folder.run(0, "bench in.txt --solvers mrv,propagate --out run --json").json();
    assert_eq!(record["unmeasured_waits"] == "all", cfg!(windows));

    record["unmeasured_waits"] = "all".into();
    record["tick_ns"] = 1_000_000.into();
    record["build"]["target"] = "x86_64-pc-windows-msvc".into();
    let said =
        folder.write("other.json", record.to_string()).run(0, "report other.json --out other").out;
    let said = unwrapped(&said);
    assert!(said.contains("This system cannot measure how long a solver waits"), "{said}");
    assert!(said.contains("The clock advances in steps of 1.00 ms"), "{said}");
    assert!(folder.read("other/report.md").contains("--solvers 'mrv,propagate'"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn many_workers_with_plugins_fit_under_the_usual_limit_on_files_of_macos() {
    let folder = Folder::with_plugins();
    folder.easy_puzzles(32);
    let plugins = ["a", "b", "c", "d"].map(|name| format!("--plugin {name}=./faulty.so:solve"));
    let bench =
        format!("bench in.txt -j16 --solvers none --blocks 1 {} --out run", plugins.join(" "));
    folder.shell(0, &format!("ulimit -Sn 256; $NINEBENCH {bench}"));
    assert!(folder.csv("run/summary.csv").iter().all(|row| row["solved"] == "32"));
}
