//! Damage is named, and a bad row costs that row only.

use super::*;

/// Puts `bad` among good records at each place in turn, and checks that it alone is malformed.
#[track_caller]
fn costs_one_row(header: &str, good: &str, bad: &str, cause: &str) {
    let end = if header == "[\n" { "]" } else { "" };
    for place in [0, 1, 4] {
        let text = [header, &good.repeat(place), bad, &good.repeat(4 - place), end].concat();
        let seen = read(&*text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let is_bad = seen.iter().map(|row| row.1.is_err());
        assert!(is_bad.eq((0..5).map(|index| index == place)), "{seen:?}\n{text}");
        assert!(seen[place].1.as_ref().unwrap_err().contains(cause), "{:?}", seen[place]);
        let line = 1 + header.lines().count() + place * good.lines().count();
        assert_eq!(seen[place].0 as usize, line);
    }
}

#[test]
fn a_bad_row_in_a_table_costs_that_row_only() {
    let (puzzle, solution) = made(9, 1).remove(0);
    let (pair, quoted) = (format!("{puzzle},{solution}\n"), format!("{puzzle:?},{solution:?}\n"));
    for header in ["", "puzzle,solution\n"] {
        for (bad, cause) in [
            (puzzle[1..].to_owned(), "80 cells, expected 81"),
            (format!("{puzzle}."), "82 cells, expected 81"),
            (format!("!{}", &puzzle[1..]), "\"!\" at r1c1"),
            (format!("7{}", &zeros(&puzzle)[3..]), "leading zeros"),
            ("4.30021E+78".into(), "spreadsheet"),
            (format!("\"{puzzle}"), "quote is never closed"),
            (String::new(), "empty"),
            ("#N/A".into(), "not a puzzle"),
            (format!("{puzzle},{solution},30{puzzle}"), "may be joined"),
        ] {
            costs_one_row(header, &pair, &format!("{bad},{solution}\n"), cause);
        }
        costs_one_row(header, &quoted, &quoted.replace("\"\n", "\n"), "quote");
    }
    costs_one_row("name,puzzle\n", &format!("a,{puzzle}\n"), "nonsense\n", "ends before column 2");
    costs_one_row("puzzle,solution\n", &pair, "no puzzle,no solution\n", "not a puzzle");
    costs_one_row("a,b\n", &pair, "NULL,NULL\n", "not a puzzle");
    let (with_id, short) = (format!("#1,{puzzle}\n"), format!("#2,{}\n", &puzzle[1..]));
    costs_one_row("id,puzzle\n", &with_id, &short, "80 cells");
    for lost in ["nan\n", "#NAME?\n"] {
        costs_one_row("", &format!("{puzzle}\n"), lost, "not a puzzle");
    }
    let cells = cells(&puzzle, ",") + "\n";
    costs_one_row("", &cells, &format!("{}\n", &cells[..53]), "27 cells");
    costs_one_row("", &cells, &cells[2..], "80 cells, expected 81");
}

#[test]
fn an_unclosed_quote_among_quoted_grids_costs_that_row_only() {
    let (puzzle, solution) = made(9, 1).remove(0);
    let good = format!("\"{}\",{solution}\n", rows(&puzzle, " ").join("\n"));
    costs_one_row("puzzle,solution\n", &good, &good.replace("\",", ","), "quote");
}

#[test]
fn a_bad_grid_or_object_costs_that_row_only() {
    let puzzle = made(9, 1).remove(0).0;
    let lines = rows(&puzzle, "");
    let good = lines.join("\n") + "\n\n";
    costs_one_row("", &good, &(lines[1..].join("\n") + "\n\n"), "the grid has 8 rows, expected 9");
    costs_one_row("", &good, &good.replace('.', "o"), "\"o\" at r1");
    costs_one_row("", &good, &good[1..], "row 1 of the grid: 8 cells, expected 9");
    let good = format!("{{\"puzzle\":\"{puzzle}\"}}\n");
    costs_one_row("", &good, &good.replace("\"}", ""), "broken JSON");
    let indented = format!("{{\n \"puzzle\": \"{puzzle}\"\n}},\n");
    costs_one_row("[\n", &indented, &indented.replace('}', ""), "broken JSON");
    costs_one_row("", &good, "{\"other\":1}\n", "no \"puzzle\" key");
}

#[test]
fn a_damaged_solution_column_is_not_passed_over() {
    let (puzzle, solution) = made(9, 1).remove(0);
    for header in ["", "puzzle,solution\n"] {
        let seen = read(format!("{header}{puzzle},8.64371E+80\n")).unwrap();
        assert!(seen[0].2.clone().unwrap().unwrap_err().contains("spreadsheet"));
        let seen = read(format!("{header}{puzzle},{solution}.0\n")).unwrap();
        assert!(seen[0].2.clone().unwrap().unwrap_err().contains("decimal point"));
    }
}

#[test]
fn solutions_are_not_taken_for_puzzles_when_the_puzzles_are_lost() {
    let solution = made(9, 1).remove(0).1;
    assert!(read(format!("4.30021E+78,{solution}\n")).unwrap_err().contains("spreadsheet"));
}

#[test]
fn a_long_run_of_bad_rows_does_not_hide_the_good_ones() {
    let puzzle = made(9, 1).remove(0).0;
    let seen = read(format!("{}\n", &puzzle[1..]).repeat(1000) + &puzzle).unwrap();
    assert_eq!((seen.len(), seen[1000].1.as_ref()), (1001, Ok(&puzzle)));
}

#[test]
fn a_file_with_no_puzzle_is_refused_with_the_cause() {
    let puzzle = made(9, 1).remove(0).0;
    let lines = format!("{puzzle}\n").repeat(50);
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 9].to_vec();
    let mut random = Random::new(1, 0);
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let (rounded, short) = ("quizzes,solutions\n4.30021E+78,8.64371E+80\n", &puzzle[1..]);
    let (long, blank) = ("1".repeat(2 << 20), format!("{:999}\n", "").repeat(18_000));
    let cases: [(Vec<u8>, &str); 14] = [
        (Vec::new(), "f: no puzzle found: the file is empty"),
        ("\u{feff}".into(), "the file is empty"),
        ("puzzle,solution\n".into(), "no puzzle found"),
        ((0..50_000).map(|_| random.below(256) as u8).collect(), "binary data"),
        (pointer.into(), "Git LFS pointer"),
        ("<!doctype html><p>Sign in".into(), "web page"),
        (rounded.into(), "f:2: 4.30021E+78 is a grid that a spreadsheet"),
        (format!("# one\n{short}\n").into(), "f:2: no puzzle found: 80 cells, expected 81"),
        (cut(gzip(lines.as_bytes())), "gzip data is truncated"),
        (cut(zstd::encode_all(lines.as_bytes(), 1).unwrap()), "zstd data is truncated"),
        (cut(zip(&[("a", lines.as_bytes())])), "zip data is truncated"),
        (zip(&[("xl/workbook.xml", b"")]), "spreadsheet"),
        (format!("{lines}{long}").into(), "f:51: the record is longer than the limit of 1 MiB"),
        (gzip(format!("{lines}{blank}").as_bytes()), "16 MiB without a row"),
    ];
    for (bytes, cause) in cases {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_has_the_same_limit_on_a_record_as_a_stream() {
    let (puzzle, file) = (made(9, 1).remove(0).0, tempfile::NamedTempFile::new().unwrap());
    for (length, is_refused) in [((1 << 20) - 1000, false), (1 << 20, true)] {
        let rows = format!("{puzzle},a\n").repeat(900);
        let text = format!("{rows}{puzzle},{}\n{rows}", "a".repeat(length));
        std::fs::write(&file, &text).unwrap();
        for seen in [read(text), read_with(&Corpus::files([&file]), 2)] {
            assert_eq!(seen.is_err_and(|error| error.contains(":901: the record is")), is_refused);
        }
    }
}

#[test]
fn a_title_whose_puzzle_is_cut_short_or_missing_is_a_row() {
    let good = format!("Puzzle\n{}\n", made(9, 1)[0].0);
    let seen = read(format!("{good}{good}Puzzle\n1..\n{good}Puzzle\n")).unwrap();
    let found: Vec<_> = seen.iter().map(|row| (row.0, row.1.is_ok())).collect();
    assert_eq!(found, [(2, true), (4, true), (6, false), (8, true), (9, false)]);
}

#[test]
fn a_solution_that_first_appears_late_is_not_passed_over() {
    let (puzzle, solution) = made(9, 1).remove(0);
    let late = format!("{{\"puzzle\":\"{puzzle}\",\"solution\":\"{solution}\"}}");
    let seen = read(format!("{{\"puzzle\":\"{puzzle}\"}}\n").repeat(600) + &late).unwrap();
    assert_eq!(seen[600].2, Some(Ok(solution.clone())));

    let text = format!("a,{puzzle}\n").repeat(600) + &format!("a,{puzzle},{solution}");
    assert!(read(&*text).unwrap().remove(600).1.unwrap_err().contains("\"solution_column=3\""));
    let mut corpus = Corpus::memory("f", text);
    corpus.format.solution_column = Some("3".into());
    assert_eq!(read_with(&corpus, 1).unwrap()[600].2, Some(Ok(solution)));
}
