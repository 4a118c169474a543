use serde_json::Value;

use crate::support::*;

fn listed(groups: &Value, key: &str) -> Vec<String> {
    let entry = |group: &Value| format!("{}: {}", group["value"].as_str().unwrap(), group[key]);
    groups.as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn validation_counts_each_value_of_a_column_or_of_clues_or_grade() {
    let folder = Folder::new();
    let rows = [("b", SLOW), ("", TWOFOLD), ("a", PUZZLE), ("b", UNSOLVABLE)];
    folder.write(
        "in.csv",
        format!("tag,puzzle\n{}", rows.map(|(tag, puzzle)| format!("{tag},{puzzle}\n")).concat()),
    );
    let by = |column: &str, key| {
        listed(
            &folder.run(1, &format!("validate in.csv --group-by {column} --json")).json()["groups"],
            key,
        )
    };
    assert_eq!(by("tag", "unsolvable"), ["b: 1", "a: 0", ": 0"]);
    assert_eq!(by("clues", "good"), ["17: 1", "27: 0", "30: 1", "77: 0"]);
    assert_eq!(by("grade", "rows"), ["naked-singles: 1", "hidden-singles: 1", ": 2"]);
    assert!(folder.run(2, "validate in.csv --group-by level").err.contains("no column \"level\""));
}

#[test]
fn numbers_are_binned_shards_merge_and_too_many_names_are_refused() {
    let folder = Folder::new();
    let rows: String = (0..200).map(|number| format!("{PUZZLE},{number},n{number}\n")).collect();
    folder.write("in.csv", format!("puzzle,rating,name\n{rows}"));
    let bench = "bench in.csv --solvers bitmask,mrv --group-by";
    let whole = folder.run(0, &format!("{bench} rating --out whole --json")).json();
    let groups = &whole["datasets"][0]["groups"];
    assert_eq!(listed(groups, "rows")[..2], ["[0, 10): 10", "[10, 20): 10"]);
    assert_eq!(groups[0]["results"][0]["calls"]["finished"]["sum"], 10 * 4209);
    assert!(folder.read("whole/report.md").contains("\\[190, 200)"));

    (1..=2).for_each(|n| drop(folder.run(0, &format!("{bench} rating --shard {n}/2 --out {n}"))));
    let merged = folder.run(0, "report 1 2 --out merged --json").json();
    assert_eq!(listed(&merged["datasets"][0]["groups"], "rows"), listed(groups, "rows"));
    assert!(folder.run(2, &format!("{bench} name")).err.contains("in.csv:102: --group-by"));
}
