//! Each way of writing puzzles gives back exactly the puzzles that were written.

use super::*;

/// Spells a grid that is given with dots for its blanks.
type Spell<'a> = &'a dyn Fn(&str) -> String;

/// Writes files of 1, 3 and 40 records, and reads them back. In the template, `«` and `»` enclose
/// the record. In that, `{p}` is the puzzle, `{s}` its solution, `{n}` the record's number, and
/// `{,}` a comma unless the record is the first.
#[track_caller]
fn check_size(side: usize, template: &str, spell: Spell<'_>) {
    let (before, rest) = template.split_once('«').unwrap_or(("", template));
    let (record, after) = rest.split_once('»').unwrap_or((rest, ""));
    let all = made(side, if side > 9 { 3 } else { 40 });
    for made in [&all[..1], &all[..3], &all] {
        let (mut text, mut expected) = (before.to_owned(), Vec::new());
        for (n, (puzzle, solution)) in made.iter().enumerate() {
            let numbered = record.replace("{n}", &n.to_string()).replace("{,}", &","[..n.min(1)]);
            text += &numbered.replace("{p}", &spell(puzzle)).replace("{s}", &spell(solution));
            let supplied = record.contains("{s}").then(|| Ok(solution.clone()));
            expected.push((Ok(puzzle.clone()), supplied));
        }
        text += after;
        let seen = read(&*text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let grids: Vec<_> = seen.into_iter().map(|row| (row.1, row.2)).collect();
        assert_eq!(grids, expected, "\n{text}");
    }
}

#[track_caller]
fn check(template: &str, spell: Spell<'_>) {
    check_size(9, template, spell);
}

fn dots(grid: &str) -> String {
    grid.into()
}

fn board(grid: &str) -> String {
    grid.parse::<Grid>().unwrap().board()
}

#[test]
fn pairs_are_read_under_any_delimiter_in_any_column() {
    for delimiter in [",", ";", "\t", "|", ":", " ", ", ", "   "] {
        check(&"{n}~{p}~{s}\n".replace('~', delimiter), &zeros);
        check(&"id~quizzes~solutions\n«{n}~{p}~{s}\n".replace('~', delimiter), &zeros);
        check(&"{s}~{p}~Easy\r\n".replace('~', delimiter), &dots);
    }
    check(",puzzle,solution\n«{n},{p},{s}\n", &dots);
    check("Puzzle,Solution,Time (ms),\n«{p},{s},{n},\n", &dots);
    check("\"q\",\"a\"\n«\"{p}\",\"{s}\"\n", &dots);
    check("=\"{p}\",=\"{s}\"\n", &dots);
    check("{p}:1:{s}\n", &dots);
    check("sep=;\nMine\n\nname;question;answer\n«\"a; \"\"b\"\"\n c\";{p};{s}\n»;;\n;;\n", &dots);
    check("id,puzzle\n«#{n},{p}\n", &dots);
    check("#{n} {p}\n", &dots);
}

#[test]
fn lines_are_read_among_comments_counts_titles_and_ratings() {
    for blank in [".", "0", "_", "-", "*", "x", "X"] {
        check("# from a book, 2nd ed.\n#\n«{p}\n»# end", &|grid| grid.replace('.', blank));
    }
    check("49151\n«{p}\r»\n\n", &zeros);
    check("```text\n«{p}   ED=10.1/1.2/1.2   18C\n»```\n", &dots);
    check("0000e8f9a0{n} {p}  7.2\n", &zeros);
    check("Puzzle {n}:\n{p}\n", &dots);
    check("{p}\n", &|grid| rows(grid, "").join(" "));
    check("{p}\n", &|grid| rows(grid, "").join("/"));
}

#[test]
fn a_puzzle_may_take_one_field_a_cell() {
    let floats = |grid: &str, end: &str| cells(&zeros(grid), "~").replace('~', end) + end;
    check("{p}\n", &|grid| cells(grid, ",").replace('.', ""));
    check("{p}\n", &|grid| floats(grid, ".000000000000000000e+00 ").trim().into());
    check("8960 9\n«{p}\n", &|grid| cells(&zeros(grid), " "));
    check("{p};\n", &|grid| cells(grid, ";"));
    check("{p},{s}\n", &|grid| cells(&zeros(grid), ","));
    let header: String = (0..81).map(|cell| format!(",{cell}")).collect();
    check(&(header + "\n«10{n},{p}.0\n"), &|grid| cells(&zeros(grid), ".0,"));
}

#[test]
fn a_field_may_hold_a_grid_of_several_lines_or_a_list() {
    check("puzzle,solution\n«\"{p}\",\"{s}\"\n", &|grid| rows(grid, " ").join("\n"));
    check("{n},\"{s}\",\"{p}\"\n", &|grid| {
        if grid.contains('.') { board(grid) } else { dots(grid) }
    });
    check("board,solution\n«\"{p}\",\"{s}\"\n", &|grid| lists(&zeros(grid), "", ", "));
}

#[test]
fn grids_are_read_plain_titled_drawn_delimited_or_stacked() {
    let framed = |grid: &str| {
        let rule = "+-------+-------+-------+\n";
        let line = |row: &str| if row.contains('+') { rule.into() } else { format!("| {row} |\n") };
        format!("{rule}{}{rule}\n", board(grid).lines().map(line).collect::<String>())
    };
    check("Grid 0{n}\r\n{p}\r\n", &|grid| rows(&zeros(grid), "").join("\r\n"));
    check("{p}\n\n", &|grid| rows(grid, "").join("\n"));
    check("{p}\n\n", &|grid| rows(&grid.replace('.', "-"), " ").join(" \n"));
    check("{p}\n", &|grid| rows(grid, ",").join("\n"));
    check("{p},\n", &|grid| rows(grid, ",").join(",\n"));
    check("{p}\n", &|grid| rows(grid, ";").join("\n").replace('.', ""));
    check("{p}\n\n", &|grid| rows(grid, "\t").join("\n").replace('.', ""));
    check("{p}\n,,,,,,,,\n", &|grid| rows(&zeros(grid), ",").join("\n"));
    check("|{p}|\n\n", &|grid| rows(grid, "|").join("|\n|").replace('.', " "));
    check("{p}\n", &board);
    check("{p}\n\n", &|grid| board(grid).replace("------+-------+------", "").replace('|', ""));
    check("{p}", &|grid| framed(grid).replace('|', "│").replace('-', "─").replace('+', "┼"));
    check("Puzzle {n} (easy)\n{p}", &framed);
}

#[test]
fn nested_lists_are_read_on_one_line_or_many() {
    let numbers = |grid: &str| lists(&zeros(grid), "", ",");
    for between_rows in [",", ",\n "] {
        check("{p}\n", &|grid| lists(grid, "\"", between_rows));
        check("{p}\n", &|grid| lists(&zeros(grid), "", between_rows));
    }
    check("board = {p}\n", &|grid| lists(grid, "'", ",\n    "));
    check("{p}\n\n", &|grid| lists(&zeros(grid), "", "\n ").replace(',', ""));
    check("[«{,}{p}»]", &numbers);
    check("[\n«{,}\n{p}»\n]\n", &numbers);
    check("[«{,}{p}»]", &|grid| numbers(grid).replace(',', ",\n").replace('[', "[\n"));
}

#[test]
fn json_is_read_as_lines_or_as_a_document() {
    let object = r#"{"answer":"{s}","id":{n},"question":"{p}"}"#;
    check(&format!("{object}\n"), &dots);
    check(&format!("{object}\n"), &|grid| rows(grid, " ").join("\\n"));
    check("{\"grid\": {p}, \"solution\": null}\n", &|grid| lists(&zeros(grid), "", ","));
    check(&format!("[«{{,}}{object}»]"), &dots);
    check("[«{,}[{n}, \"{p}\", \"{s}\"]»]", &dots);
    let indented = object.replace(',', ",\n  ").replace("{\"", "{\n  \"").replace("\"}", "\"\n}");
    check(&format!("[«{{,}}\n{indented}»\n]"), &dots);
    check("[«{,}\n  \"{p}\"»\n]", &dots);
}

#[test]
fn every_size_is_detected_in_every_alphabet() {
    let respell = |grid: &str, blank: &str, digit: fn(u32) -> String| -> Vec<String> {
        grid.chars().map(|symbol| symbol.to_digit(36).map_or(blank.into(), digit)).collect()
    };
    let (letter, number) = (|value| char::from(64 + value as u8).into(), |n: u32| n.to_string());
    for side in [4, 6, 8, 12, 16, 25] {
        check_size(side, "Puzzle,Solution\n«{p},{s}\n", &zeros);
        check_size(side, "{p}\n", &|grid| rows(grid, "").join("\n"));
        check_size(side, "{p}\n", &|grid| respell(grid, ".", letter).concat());
        check_size(side, "{p}\n", &|grid| respell(grid, "0", number).join(","));
        check_size(side, "5\n1\n«{p}", &|grid| {
            respell(grid, "-1", number).chunks(side).map(|row| row.join("\t") + "\t\n").collect()
        });
    }
    check_size(16, "{p} {s}\n", &|grid| respell(grid, ".", |n| format!("{:x}", n - 1)).concat());
}

#[test]
fn other_columns_of_json_may_hold_any_bytes_and_broken_objects_are_named() {
    let puzzle = &made(9, 1)[0].0;
    let row = |rest: &[u8]| [b"{ \"puzzle\" : \"", puzzle.as_bytes(), b"\"", rest, b"\n"].concat();
    let good =
        [&b",\"by\":\"Andr\xE9\"}"[..], b",\"n\":-1.5e3,\"m\":[{},NaN],\"r\":-Infinity} ,", b"}"];
    let broken = [&b",}"[..], b" \"n\":1}", b",1:2}", b",\"n\" 1}", b"}}", b",\"n\":tru}"];
    let text: Vec<u8> = good.repeat(3).into_iter().chain(broken).flat_map(row).collect();
    let seen = read(text).unwrap();
    assert!(seen[..9].iter().all(|row| row.1.as_ref() == Ok(puzzle)) && seen.len() == 15);
    assert!(seen[9..].iter().all(|row| row.1.as_ref().unwrap_err().starts_with("broken JSON: ")));
}

#[test]
fn an_invisible_character_is_named() {
    let puzzle = &made(9, 1)[0].0;
    let seen = read(format!("{puzzle}\n{puzzle}\n\u{feff}{puzzle}\n")).unwrap();
    assert_eq!(seen[2].1, Err("82 cells, expected 81; it holds '\\u{feff}'".into()));
}
