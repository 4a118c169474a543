//! Replays the transcripts, each of which was recorded from the command of one release.
//!
//! An entry is a shell command and then its exit status and output. After `$` the output must be
//! the same to the byte. After `~` each line must be among the output's words, or among its JSON
//! fields, so that more may be added.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Adds `path: type` and `path = value` for every field. `[]` stands for any place in a list.
fn add_fields(path: &str, value: &Value, facts: &mut HashSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(key, value)| add_fields(&format!("{path}.{key}"), value, facts));
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, facts));
            "list"
        }
        Value::Null => "null",
        Value::Bool(_) => "flag",
        Value::Number(_) => "number",
        Value::String(_) => "text",
    };
    facts.extend([format!("{path}: {kind}"), format!("{path} = {value}")]);
}

fn facts(output: &str) -> HashSet<String> {
    let Ok(json) = serde_json::from_str(output) else {
        return output.split(|c: char| " \n,:[]".contains(c)).map(String::from).collect();
    };
    let mut facts = HashSet::new();
    add_fields("", &json, &mut facts);
    facts
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn commands_flags_fields_seeded_puzzles_and_canonical_forms_are_as_in_2a70cc9() {
    replay(include_str!("transcript-2a70cc9.txt"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn commands_flags_fields_graded_puzzles_and_class_keys_are_as_in_4ce54ac() {
    replay(include_str!("transcript-4ce54ac.txt"));
}

fn replay(transcript: &str) {
    let folder = tempfile::tempdir().unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_ninebench")).parent().unwrap().display();
    let entries: Vec<&str> = transcript.split("\n\n\n\n").collect();
    assert!(entries.len() > 50);
    for entry in entries {
        let (command, rest) = entry.split_once("\nexit ").unwrap();
        let (status, expected) = rest.split_once('\n').unwrap_or((rest, ""));
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &command[2..]])
            .current_dir(folder.path())
            .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
            .env("ROOT", env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), status.parse().ok(), "{command}\n{err}");
        if command.starts_with('$') {
            assert_eq!(out.trim_end(), expected.trim_end(), "{command}");
        } else {
            let facts = facts(&out);
            let lost: Vec<&str> = expected.lines().filter(|line| !facts.contains(*line)).collect();
            assert!(lost.is_empty(), "{command} has lost {lost:?}");
        }
    }
}
