//! Explanations, ratings and levels.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::checker::check;
use crate::support::*;

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// Arto Inkala's puzzle of 2012, which needs a trial within a trial.
const BEYOND: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn techniques(row: &Value) -> Vec<&str> {
    row["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["technique"].as_str().unwrap())
        .collect()
}

#[test]
fn every_step_follows_from_the_cells_that_it_cites() {
    let folder = Folder::new();
    let mut seen = BTreeSet::new();
    for (flags, boxes) in [
        ("--count 250 --level hard", [3, 3]),
        ("--count 25 --level expert", [3, 3]),
        ("--count 40 --size 6", [2, 3]),
        ("--count 20 --box 4x2", [4, 2]),
        ("--count 2 --size 12 --level hard", [3, 4]),
    ] {
        folder.run(0, &format!("generate {flags} --out in.txt"));
        let explain = format!("explain in.txt --box {}x{} --json", boxes[0], boxes[1]);
        for row in rows(&folder.run(0, &explain).out) {
            assert_eq!(check(&row, boxes), Ok(()), "{}", row["puzzle"]);
            seen.extend(techniques(&row).into_iter().map(String::from));
        }
    }
    let usual = "last-cell hidden-single-in-box hidden-single-in-line direct-pointing \
        direct-hidden-pair naked-single direct-hidden-triple pointing claiming naked-pair x-wing \
        hidden-pair naked-triple swordfish xy-wing xyz-wing trial";
    assert!(usual.split(' ').all(|name| seen.contains(name)), "{seen:?}");
}

#[test]
fn the_checker_refuses_a_true_step_that_cites_too_little() {
    let folder = Folder::new();
    folder.run(0, "generate --level hard --out in.txt");
    let mut row = folder.run(0, "explain in.txt --json").json();
    let steps = row["steps"].as_array_mut().unwrap();
    let step = steps.iter_mut().find(|step| step["placements"][0].is_null()).unwrap();
    step["cells"].as_array_mut().unwrap().truncate(1);
    assert!(check(&row, [3, 3]).unwrap_err().contains("does not follow"));
}

#[test]
fn a_guess_is_called_one_and_comes_only_where_trials_fail() {
    let folder = Folder::new();
    let row = folder.run(0, &format!("explain {BEYOND} --json")).json();
    assert_eq!(check(&row, [3, 3]), Ok(()));
    assert!(row["rating"].is_null() && techniques(&row).contains(&"guess"));
    assert!(folder.run(0, &format!("explain {BEYOND}")).out.contains("must be guessed"));

    folder.run(0, "generate --grade trial --count 10 --out in.txt");
    let all = rows(&folder.run(0, "explain in.txt --json").out);
    assert!(
        all.iter().map(techniques).all(|used| used.contains(&"trial") && !used.contains(&"guess"))
    );
}

#[test]
fn an_explanation_that_runs_out_of_time_has_no_steps() {
    let folder = Folder::new();
    // Its trials take hundreds of times as long as its search.
    folder.run(0, "generate --size 16 --out in.txt");
    let row = folder.run(1, "explain in.txt --timeout 10ms --json").json();
    assert!(row["status"] == "undecided" && techniques(&row).is_empty());
}

#[test]
fn a_hint_is_the_start_of_the_explanation_up_to_its_first_placement() {
    let folder = Folder::new();
    let row = folder.run(0, &format!("explain {BEYOND} --json")).json();
    let hint = folder.run(0, &format!("explain {BEYOND} --json --next")).json();
    let steps = row["steps"].as_array().unwrap();
    let placing = steps.iter().position(|step| !step["placements"][0].is_null()).unwrap();
    assert_eq!(hint["steps"].as_array().unwrap()[..], steps[..=placing]);

    // The 8s of rows 3 and 4, and of column 5, leave box 2 one place for its own.
    let text = folder.run(0, &format!("explain {EASY} --next")).out;
    assert_eq!(text.lines().count(), 4, "{text}");
    assert!(text.contains("1. Hidden single in a box: Place 8 in row 1, column 6."), "{text}");
}

#[test]
fn a_puzzle_that_is_not_unique_gets_its_status_and_no_steps() {
    let folder = Folder::new();
    folder
        .write("in.txt", format!("{EASY}\n{}\n55{}\n{}\n", ".".repeat(81), &EASY[2..], &EASY[1..]));
    let all = rows(&folder.run(1, "explain in.txt --json").out);
    let statuses = all.iter().map(|row| (row["status"].as_str().unwrap(), techniques(row).len()));
    assert!(statuses.eq([("unique", 51), ("multiple", 0), ("conflict", 0), ("malformed", 0)]));
    assert_eq!((&all[0]["rating"], &all[3]["line"]), (&1.2.into(), &4.into()));
    let refused = folder.run(1, &format!("explain 55{} --out page.html", &EASY[2..]));
    assert!(
        refused.err.contains("r1c1")
            && refused.err.contains("r1c2")
            && !folder.path("page.html").exists()
    );
    folder.run(2, "explain in.txt --out steps.csv");
}

#[test]
fn analyze_agrees_with_the_explanation_and_results_can_be_grouped_by_rating() {
    let scale = "last-cell hidden-single-in-box hidden-single-in-line direct-pointing \
        direct-claiming direct-hidden-pair naked-single direct-hidden-triple pointing claiming \
        naked-pair x-wing hidden-pair naked-triple swordfish hidden-triple xy-wing xyz-wing";
    let ratings = "1.0 1.2 1.5 1.7 1.9 2.0 2.3 2.5 2.6 2.8 3.0 3.2 3.4 3.6 3.8 4.0 4.2 4.4";
    let folder = Folder::new();
    folder.run(0, "generate --count 150 --out in.txt");
    folder.run(0, "explain in.txt --out steps.jsonl");
    folder.run(0, "analyze in.txt --add rating,steps --out facts.csv");
    let facts = folder.csv("facts.csv");
    for (row, facts) in rows(&folder.read("steps.jsonl")).iter().zip(&facts) {
        let place = |name| scale.split(' ').position(|known| known == name).unwrap_or(99);
        let hardest = techniques(row).into_iter().map(place).max().unwrap();
        let rating = ratings.split(' ').nth(hardest).unwrap_or("");
        assert_eq!(fields(facts, "rating steps"), format!("{rating},{}", techniques(row).len()));
    }
    let groups = &folder.run(0, "validate in.txt --group-by rating --json").json()["groups"];
    for (value, rating) in [("1.5", "1.5"), ("above 4.4", "")] {
        let group = groups.as_array().unwrap().iter().find(|group| group["value"] == value);
        let expected = facts.iter().filter(|row| fields(row, "rating") == rating).count();
        assert_eq!(group.unwrap()["rows"], expected);
    }
}

#[test]
fn a_gap_among_a_files_own_ratings_is_not_filled_from_another_scale() {
    let folder = Folder::new();
    folder.write(
        "in.jsonl",
        format!("{{\"puzzle\":\"{EASY}\",\"rating\":70}}\n{{\"puzzle\":\"{EASY}\"}}\n"),
    );
    let groups = &folder.run(0, "validate in.jsonl --group-by rating --json").json()["groups"];
    assert_eq!([&groups[0]["value"], &groups[1]["value"]], ["70", ""]);
}

#[test]
fn each_level_has_its_ratings_and_easier_ones_keep_more_clues() {
    let folder = Folder::new();
    let mut means = Vec::new();
    for (level, ratings) in
        [("easy", 1.0..1.5), ("medium", 1.5..2.5), ("hard", 2.5..4.5), ("expert", 9.0..10.0)]
    {
        for (flags, clues) in [("--clues 32", "32"), ("--size 8", ""), ("--symmetry half-turn", "")]
        {
            folder.run(0, &format!("generate --level {level} --count 8 {flags} --out in.txt"));
            folder.run(0, "analyze in.txt --add status,rating,clues,symmetry --out facts.csv");
            for row in folder.csv("facts.csv") {
                assert!(
                    ratings.contains(&fields(&row, "rating").parse().unwrap_or(9.0)),
                    "{row:?}"
                );
                assert!(clues.is_empty() || fields(&row, "clues") == clues);
                assert!(!flags.contains("turn") || fields(&row, "symmetry").contains("turn"));
            }
        }
        means.push(folder.csv("facts.csv").iter().map(|row| number(row, "clues")).sum::<f64>());
    }
    assert!(means[0] > means[1] && means[0] > means[2] + 40.0, "{means:?}");
    let solutions = |level| {
        let rows = folder.run(0, &format!("generate --level {level} -n 20 --format csv")).csv();
        BTreeSet::from_iter(rows.into_iter().map(|row| fields(&row, "solution")))
    };
    assert!(solutions("easy").is_disjoint(&solutions("medium")));
    let again =
        |threads| folder.run(0, &format!("generate --level hard -n 9 --threads {threads}")).out;
    assert_eq!(again(1), again(3));
}

#[test]
fn a_level_or_a_grade_out_of_reach_ends_in_advice_that_points_the_right_way() {
    let folder = Folder::new();
    assert!(folder.run(2, "generate --size 4 --level hard").err.contains("a larger grid"));
    let err = unwrapped(&folder.run(2, "generate --size 4 --grade locked").err);
    assert!(err.contains("most were easier") && err.contains("--level"), "{err}");
    folder.run(2, "generate --level easy --grade locked");
}
