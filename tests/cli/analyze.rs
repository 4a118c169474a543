use crate::support::*;

#[test]
fn counts_minimality_and_grades_match_an_independent_program_on_every_isomorph() {
    let folder = Folder::new();
    let reference = format!("{ROOT}/tests/fixtures/grades.csv");
    folder.run(0, &format!("generate --from {reference} -n 4 --keep-columns --out turned.csv"));
    let ran =
        folder.run(1, &format!("analyze {reference} turned.csv --add solutions,minimal,grade"));
    assert!(ran.err.contains("the input has a column grade, so the new one is computed_grade"));
    assert_eq!(ran.csv().len(), 5 * 85);
    for row in ran.csv() {
        let computed = fields(&row, "computed_solutions computed_minimal computed_grade");
        assert_eq!(computed, fields(&row, "solutions minimal grade"), "{}", row["puzzle"]);
    }
}

#[test]
fn long_and_short_counts_on_one_page_agree_with_a_search_under_a_budget() {
    let (folder, solution) = (Folder::new(), solved(0).1);
    let puzzles = [45, 36, 81, 0, 54].map(|clues| padded(&solution[..clues]));
    folder
        .lines("in.txt", &[&puzzles[0], "12", &puzzles[1], &puzzles[2], &puzzles[3], &puzzles[4]]);
    let counts = |flags| {
        folder.run(1, &format!("analyze in.txt --add solutions --max-solutions 150000 {flags}")).out
    };
    let expected = counts("--max-calls 999999999");
    assert_eq!([counts("--threads 1"), counts("--threads 3")], [expected.clone(), expected]);
}

#[test]
fn every_row_keeps_its_place_and_what_does_not_apply_is_empty() {
    let (folder, conflict) = (Folder::new(), padded("11"));
    let rows = [PUZZLE, TWOFOLD, UNSOLVABLE, &conflict, "12"].map(|puzzle| format!("a,{puzzle}\n"));
    let ran =
        folder.write("in.csv", format!("id,quiz\n{}", rows.concat())).run(1, "analyze in.csv");
    let expected = [
        "id,quiz,status,clues,solutions,grade".to_owned(),
        format!("a,{PUZZLE},unique,30,1,naked-singles"),
        format!("a,{TWOFOLD},multiple,77,2,"),
        format!("a,{UNSOLVABLE},unsolvable,27,0,"),
        format!("a,{conflict},conflict,2,0,"),
        "a,12,malformed,,,".into(),
    ];
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), expected);
    let capped = folder.run(1, "analyze ................ --add solutions --max-solutions 7 --json");
    assert_eq!(capped.counts("solutions"), [7]);
}

#[test]
fn a_pattern_has_the_symmetry_that_it_was_made_with() {
    let folder = Folder::new();
    for symmetry in ["none", "half-turn", "quarter-turn", "mirror", "flip", "diagonal"] {
        folder.run(0, &format!("generate --symmetry {symmetry} --out in.txt"));
        assert_eq!(folder.run(0, "analyze in.txt --add symmetry").csv()[0]["symmetry"], symmetry);
    }
}

#[test]
fn isomorphs_share_their_keys_and_guesses_and_the_result_can_be_read_again() {
    let (folder, fuller) = (Folder::new(), SLOW.replacen('.', "9", 1));
    folder
        .lines("in.txt", &[SLOW, &fuller, PUZZLE])
        .run(0, "generate --from in.txt -n 2 --out all.txt");
    folder.run(0, "analyze all.txt --add class,solution_class,guesses,solution --out a.csv");
    let rows = folder.csv("a.csv");
    let same =
        |a: usize, b: usize| ["class", "solution_class"].map(|key| rows[a][key] == rows[b][key]);
    assert_eq!([same(0, 1), same(0, 2), same(0, 4)], [[true, true], [false, true], [false, false]]);
    assert_eq!([&rows[0]["guesses"], &rows[4]["guesses"]], [&rows[1]["guesses"], "0.0"]);
    folder.run(0, "analyze a.csv --add solution --out b.csv");
    assert_eq!(folder.run(0, "validate b.csv --json").counts("good supplied_solutions"), [6, 6]);
}

#[test]
fn the_summary_and_the_report_show_the_distributions() {
    let folder = Folder::new();
    let command =
        format!("analyze {ROOT}/tests/fixtures/grades.csv --out a.csv --report a.md --json");
    let summary = folder.run(1, &command).json();
    assert_eq!((&summary["rows"], &summary["unique"]), (&85.into(), &70.into()));
    assert_eq!(summary["distributions"][3]["values"][2], serde_json::json!(["locked", 10]));
    let page = folder.read("a.md");
    assert!(
        page.lines().next().unwrap().ends_with("grades.csv")
            && page.contains("| 1000 or more | 4 |")
    );
    assert!(page.contains("| hidden-singles | One must also find a digit"), "{page}");
}
