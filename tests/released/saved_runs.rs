//! Runs that were saved by a release open whole, and give the figures that they gave then.

use std::path::Path;

use ninebench::bench::{Outcome, Run};
use serde_json::Value;

/// Loads a fixture, and checks that saving it again loses and changes nothing.
fn open_whole(name: &str) -> (Run, String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    let (run, folder) = (Run::load(&path).unwrap(), tempfile::tempdir().unwrap());
    ninebench::report::save(&run, folder.path()).unwrap();
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let [before, after] = [&path, &folder.path().join("run.json")]
        .map(|path| serde_json::from_str::<Value>(&read(path)).unwrap());
    assert_eq!(before, after);
    (run, read(&folder.path().join("report.md")))
}

#[test]
fn a_run_with_groups_and_a_label_opens_whole() {
    let (run, report) = open_whole("run-4ce54ac-groups.json");
    assert_eq!(
        [run.count("naive", Outcome::Solved), run.count("bitmask", Outcome::Solved)],
        [24; 2]
    );
    assert!(run.measurements().map(|measurement| measurement.is_fastest()).eq([false, true]));
    for text in ["with groups", "naked-singles", "hidden-singles"] {
        assert!(report.contains(text), "{text}");
    }
}

#[test]
fn a_run_with_a_gate_opens_whole() {
    let (run, report) = open_whole("run-4ce54ac-gate.json");
    assert!(run.has_findings());
    assert!(report.contains("with a gate") && report.contains("regressed"));
}
