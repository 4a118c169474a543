//! Detection by itself: the layout that it proposes for a sample, and the questions that it asks.

use super::*;
use crate::base::error::Problem;
use crate::input::Format;
use crate::input::tests::{cells, made};

/// In the text, `A` and `B` stand for two puzzles, and `X` and `Y` for their solutions.
fn detect(text: &str, change: fn(&mut Format)) -> Result<Guess, Diagnosis> {
    let [(a, x), (b, y)] = &made(9, 2)[..] else { unreachable!() };
    let text = text.replace('A', a).replace('B', b).replace('X', x).replace('Y', y);
    detect_exactly(&text, change)
}

fn detect_exactly(text: &str, change: fn(&mut Format)) -> Result<Guess, Diagnosis> {
    let mut format = Format::default();
    change(&mut format);
    let options = DetectOptions { is_whole: true, ..DetectOptions::new(&format)? };
    Ok(detect_text(TextCursor::new(text.as_bytes(), 1, true), None, &options)?.0)
}

#[test]
fn columns_get_their_roles_from_what_they_hold_and_then_from_their_names() {
    for (text, layout) in [
        ("X;7;A\nY;8;B\n", "semicolon-separated, puzzle in column 3, solution in column 1"),
        ("hint,quiz\nA,B\n", "with a header, puzzle in column 2 (quiz), no solutions"),
        ("q,guess,answer\nA,Y,X\n", "puzzle in column 1 (q), solution in column 3 (answer)"),
        ("A\nX\nB\nY\n", "one puzzle a line, each followed by its solution"),
        (r#"[{"m":{"g":"A"},"y":"X"}]"#, r#"JSON, puzzle in "m.g", solution in "y""#),
    ] {
        let found = detect(text, |_| {}).unwrap().layout.to_string();
        assert!(found.ends_with(layout), "{found}");
    }
}

#[test]
fn a_line_above_the_first_grid_is_skipped_only_if_it_cannot_be_a_damaged_row() {
    let first_row = |text| detect(text, |_| {}).unwrap().line;
    assert_eq!(first_row("My puzzles\n\nid,puzzle\n1,A\n2,B\n"), 4);
    assert_eq!(first_row("49151\nA\nB\n"), 2);
    for damaged in ["7,oops\n8,A\n9,B\n", "nan\nA\nB\n", "1..4\nA\nB\n", "oops,oops\nA,X\nB,Y\n"] {
        assert_eq!(first_row(damaged), 1, "{damaged}");
    }
}

#[test]
fn a_caption_is_text_that_comes_with_nearly_every_puzzle() {
    let captions = |text| {
        let found = detect(text, |_| {}).unwrap().layout.captions.into_iter();
        found.map(|one| (String::from_utf8(one.text).unwrap(), one.is_above)).collect::<Vec<_>>()
    };
    assert_eq!(captions("A\nlevel: 1\nB\nlevel: 2\nA\nB\nlevel: 3\n"), [("level".into(), false)]);
    assert_eq!(captions("first\nA\nsecond\nB\n"), [(String::new(), true)]);
    assert_eq!(captions("A\nB\nA\nlevel: 1\nB\nA\nB\n"), []);
}

#[test]
fn two_readings_bring_a_question_and_an_option_settles_it() {
    let (id_and_cells, large) = (format!("7,{}", cells(&made(9, 1)[0].0, ",")), &made(16, 1)[0].0);
    let settled = |detect: &dyn Fn(fn(&mut Format)) -> Result<Guess, Diagnosis>, change, advice| {
        let question = detect(|_| {}).err().unwrap();
        assert!(question.problem == Problem::Ambiguous && question.cause.contains(advice));
        detect(change).unwrap().layout.to_string()
    };
    let two = |change| detect("left,right\nA,B\n", change);
    let right = |format: &mut Format| format.puzzle_column = Some("Right".into());
    assert!(settled(&two, right, "1 (left), 2 (right) could").contains("puzzle in column 2"));
    let three = |change| detect("A,X,Y\n", change);
    let last = |format: &mut Format| format.solution_column = Some("3".into());
    assert!(settled(&three, last, "\"solution_column\"").ends_with("solution in column 3"));
    let none = |format: &mut Format| format.solution_column = Some("none".into());
    assert!(settled(&three, none, "\"solution_column\"").ends_with("no solutions"));
    let wide = |change| detect_exactly(&id_and_cells, change);
    let range = |format: &mut Format| format.puzzle_column = Some("2-82".into());
    assert!(settled(&wide, range, "\"puzzle_column=2-82\"").contains("in columns 2-82"));
    let unclear = |change| detect_exactly(&large.replace('G', "."), change);
    let alphabet = |format: &mut Format| format.alphabet = "1-9A-G".parse().ok();
    assert!(settled(&unclear, alphabet, "\"alphabet\"").contains("in 1-9A-G"));
}

#[test]
fn a_rare_delimiter_can_be_given_and_small_puzzles_are_not_joined_into_a_large_one() {
    let tilde = detect("x~A\n", |format| format.delimiter = Some(b'~')).unwrap();
    assert!(tilde.layout.to_string().contains("`~`-separated, puzzle in column 2"));
    let lines: String = made(4, 16).into_iter().map(|made| made.0 + "\n").collect();
    assert_eq!(detect_exactly(&lines, |_| {}).unwrap().layout.shape.side(), 4);
}
