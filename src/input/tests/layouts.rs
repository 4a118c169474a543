//! Each way of writing puzzles gives back exactly the puzzles that were written.

use super::*;

type Writer<'a> = &'a dyn Fn(usize, &str, &str) -> String;

/// Writes 1, 3 and 40 records between `before` and `after`, and reads them back.
#[track_caller]
fn check(side: usize, (before, after): (&str, &str), has_solutions: bool, record: Writer<'_>) {
    let all = made(side, if side > 9 { 3 } else { 40 });
    for made in [&all[..1], &all[..3], &all] {
        let records = made
            .iter()
            .enumerate()
            .map(|(index, (puzzle, solution))| record(index, puzzle, solution));
        let text = format!("{before}{}{after}", records.collect::<String>());
        let seen = read(&*text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let expected = made.iter().map(|(puzzle, solution)| {
            (Ok(puzzle.clone()), has_solutions.then(|| Ok(solution.clone())))
        });
        assert_eq!(
            seen.into_iter().map(|row| (row.1, row.2)).collect::<Vec<_>>(),
            expected.collect::<Vec<_>>(),
            "\n{text}"
        );
    }
}

#[test]
fn pairs_are_read_under_any_delimiter_in_any_column() {
    for delimiter in [",", ";", "\t", "|", ":", " ", ", ", "   "] {
        let header = ["id", "quizzes", "solutions\n"].join(delimiter);
        for before in ["", &header] {
            check(9, (before, ""), true, &|n, puzzle, solution| {
                format!("{n}{delimiter}{}{delimiter}{solution}\n", zeros(puzzle))
            });
        }
        check(9, ("", ""), true, &|_, puzzle, solution| {
            format!("{solution}{delimiter}{puzzle}{delimiter}Easy\r\n")
        });
    }
    check(9, (",puzzle,solution\n", ""), true, &|n, puzzle, solution| {
        format!("{n},{puzzle},{solution}\n")
    });
    check(9, ("Puzzle,Solution,Time (ms),\n", ""), true, &|n, puzzle, solution| {
        format!("{puzzle},{solution},{n},\n")
    });
    check(9, ("\"q\",\"a\"\n", ""), true, &|_, puzzle, solution| {
        format!("\"{puzzle}\",\"{solution}\"\n")
    });
    check(9, ("", ""), true, &|_, puzzle, solution| format!("=\"{puzzle}\",=\"{solution}\"\n"));
    check(9, ("", ""), true, &|_, puzzle, solution| format!("{puzzle}:1:{solution}\n"));
    check(
        9,
        ("sep=;\nMy puzzles\n\nname;question;answer\n", ";;\n;;\n"),
        true,
        &|_, puzzle, solution| format!("\"a; \"\"b\"\"\n c\";{puzzle};{solution}\n"),
    );
    check(9, ("id,puzzle\n", ""), false, &|n, puzzle, _| format!("#{n},{puzzle}\n"));
    check(9, ("", ""), false, &|n, puzzle, _| format!("#{n} {puzzle}\n"));
}

#[test]
fn lines_are_read_among_comments_counts_titles_and_ratings() {
    for blank in [".", "0", "_", "-", "*", "x", "X"] {
        check(9, ("# from a book, 2nd ed.\n#\n", "# end"), false, &|_, puzzle, _| {
            puzzle.replace('.', blank) + "\n"
        });
    }
    check(9, ("49151\n", "\n\n"), false, &|_, puzzle, _| zeros(puzzle) + "\r");
    check(9, ("```text\n", "```\n"), false, &|_, puzzle, _| {
        format!("{puzzle}   ED=10.1/1.2/1.2   18C\n")
    });
    check(9, ("", ""), false, &|n, puzzle, _| {
        format!("{:012x} {}  7.2\n", n * 977_001, zeros(puzzle))
    });
    check(9, ("", ""), false, &|n, puzzle, _| format!("Puzzle {n}:\n{puzzle}\n"));
    check(9, ("", ""), false, &|_, puzzle, _| rows(puzzle, "").join(" ") + "\n");
    check(9, ("", ""), false, &|_, puzzle, _| rows(puzzle, "").join("/") + "\n");
}

#[test]
fn a_puzzle_may_take_one_field_a_cell() {
    check(9, ("", ""), false, &|_, puzzle, _| cells(puzzle, ",").replace('.', "") + "\n");
    let exponent = ".000000000000000000e+00";
    check(9, ("", ""), false, &|_, puzzle, _| {
        cells(&zeros(puzzle), &format!("{exponent} ")) + exponent + "\n"
    });
    check(9, ("8960 9\n", ""), false, &|_, puzzle, _| cells(&zeros(puzzle), " ") + "\n");
    check(9, ("", ""), false, &|_, puzzle, _| cells(puzzle, ";") + ";\n");
    check(9, ("", ""), true, &|_, puzzle, solution| {
        format!("{},{}\n", cells(&zeros(puzzle), ","), cells(solution, ","))
    });
    let header = (0..81).map(|cell| format!(",{cell}")).collect::<String>() + "\n";
    check(9, (&header, ""), false, &|n, puzzle, _| {
        format!("{},{}.0\n", n + 100, cells(&zeros(puzzle), ".0,"))
    });
}

#[test]
fn a_field_may_hold_a_grid_of_several_lines_or_a_list() {
    let quoted = |grid: &str| format!("\"{}\"", rows(grid, " ").join("\n"));
    check(9, ("puzzle,solution\n", ""), true, &|_, puzzle, solution| {
        format!("{},{}\n", quoted(puzzle), quoted(solution))
    });
    check(9, ("", ""), true, &|n, puzzle, solution| {
        format!("{n},{solution},\"{}\"\n", puzzle.parse::<Grid>().unwrap().board())
    });
    check(9, ("board,solution\n", ""), true, &|_, puzzle, solution| {
        format!("\"{}\",\"{}\"\n", lists(&zeros(puzzle), "", ", "), lists(solution, "", ", "))
    });
}

#[test]
fn grids_are_read_plain_titled_drawn_delimited_or_stacked() {
    let drawn = |grid: &str| grid.parse::<Grid>().unwrap().board();
    let framed = |grid: &str| {
        let rule = "+-------+-------+-------+\n";
        let line =
            |line: &str| if line.contains('+') { rule.into() } else { format!("| {line} |\n") };
        format!("{rule}{}{rule}\n", drawn(grid).lines().map(line).collect::<String>())
    };
    let styles: [Writer<'_>; 13] = [
        &|n, puzzle, _| format!("Grid {n:02}\r\n{}\r\n", rows(&zeros(puzzle), "").join("\r\n")),
        &|_, puzzle, _| rows(puzzle, "").join("\n") + "\n\n",
        &|_, puzzle, _| rows(&puzzle.replace('.', "-"), " ").join(" \n") + "\n\n",
        &|_, puzzle, _| rows(puzzle, ",").join("\n") + "\n",
        &|_, puzzle, _| rows(puzzle, ",").join(",\n") + ",\n",
        &|_, puzzle, _| rows(puzzle, ";").join("\n").replace('.', "") + "\n",
        &|_, puzzle, _| rows(puzzle, "\t").join("\n").replace('.', "") + "\n\n",
        &|_, puzzle, _| rows(&zeros(puzzle), ",").join("\n") + "\n,,,,,,,,\n",
        &|_, puzzle, _| format!("|{}|\n\n", rows(puzzle, "|").join("|\n|").replace('.', " ")),
        &|_, puzzle, _| drawn(puzzle) + "\n",
        &|_, puzzle, _| {
            drawn(puzzle).replace("------+-------+------", "").replace('|', "") + "\n\n"
        },
        &|_, puzzle, _| framed(puzzle).replace('|', "│").replace('-', "─").replace('+', "┼"),
        &|n, puzzle, _| format!("Puzzle {n} (easy)\n{}", framed(puzzle)),
    ];
    styles.into_iter().for_each(|style| check(9, ("", ""), false, style));
}

#[test]
fn nested_lists_are_read_on_one_line_or_many() {
    for between_rows in [",", ",\n "] {
        check(9, ("", ""), false, &|_, puzzle, _| lists(puzzle, "\"", between_rows) + "\n");
        check(9, ("", ""), false, &|_, puzzle, _| lists(&zeros(puzzle), "", between_rows) + "\n");
    }
    check(9, ("", ""), false, &|_, puzzle, _| {
        format!("board = {}\n", lists(puzzle, "'", ",\n    "))
    });
    check(9, ("", ""), false, &|_, puzzle, _| {
        lists(&zeros(puzzle), "", "\n ").replace(',', "") + "\n\n"
    });
    let comma = |n: usize| if n == 0 { "" } else { "," };
    check(9, ("[", "]"), false, &|n, puzzle, _| {
        format!("{}{}", comma(n), lists(&zeros(puzzle), "", ","))
    });
    check(9, ("[\n", "\n]\n"), false, &|n, puzzle, _| {
        format!("{}\n{}", comma(n), lists(&zeros(puzzle), "", ","))
    });
    check(9, ("[", "]"), false, &|n, puzzle, _| {
        format!(
            "{}{}",
            comma(n),
            lists(&zeros(puzzle), "", ",").replace(',', ",\n").replace('[', "[\n")
        )
    });
}

#[test]
fn json_is_read_as_lines_or_as_a_document() {
    let object = |n, puzzle: &str, solution: &str| serde_json::json!({"id": n, "answer": solution, "question": puzzle});
    check(9, ("", ""), true, &|n, puzzle, solution| format!("{}\n", object(n, puzzle, solution)));
    check(9, ("", ""), true, &|n, puzzle, solution| {
        format!("{}\n", object(n, &rows(puzzle, " ").join("\n"), solution))
    });
    check(9, ("", ""), false, &|_, puzzle, _| {
        format!("{{\"grid\": {}, \"solution\": null}}\n", lists(&zeros(puzzle), "", ","))
    });
    let comma = |n: usize| if n == 0 { "" } else { "," };
    check(9, ("[", "]"), true, &|n, puzzle, solution| {
        format!("{}{}", comma(n), object(n, puzzle, solution))
    });
    check(9, ("[", "]"), true, &|n, puzzle, solution| {
        format!("{}[{n}, \"{puzzle}\", \"{solution}\"]", comma(n))
    });
    check(9, ("[", "\n]"), true, &|n, puzzle, solution| {
        format!("{}\n{:#}", comma(n), object(n, puzzle, solution))
    });
    check(9, ("[", "\n]"), false, &|n, puzzle, _| format!("{}\n  \"{puzzle}\"", comma(n)));
}

#[test]
fn every_size_is_detected_in_every_alphabet() {
    let respell = |grid: &str, spell: &dyn Fn(u32) -> String| -> Vec<String> {
        grid.chars().map(|symbol| spell(symbol.to_digit(36).unwrap_or(0))).collect()
    };
    for side in [4, 6, 8, 12, 16, 25] {
        check(side, ("Puzzle,Solution\n", ""), true, &|_, puzzle, solution| {
            format!("{},{solution}\n", zeros(puzzle))
        });
        check(side, ("", ""), false, &|_, puzzle, _| rows(puzzle, "").join("\n") + "\n");
        let letter = |value: u32| {
            if value == 0 { ".".into() } else { char::from(64 + value as u8).to_string() }
        };
        check(side, ("", ""), false, &|_, puzzle, _| respell(puzzle, &letter).concat() + "\n");
        let number = |value: u32| if value == 0 { "-1".into() } else { value.to_string() };
        let grid = |puzzle: &str| {
            respell(puzzle, &number)
                .chunks(side)
                .map(|row| row.join("\t") + "\t\n")
                .collect::<String>()
        };
        check(side, ("5\n1\n", ""), false, &|_, puzzle, _| grid(puzzle));
        check(side, ("", ""), false, &|_, puzzle, _| {
            respell(puzzle, &|value| value.to_string()).join(",") + "\n"
        });
    }
    let hexadecimal =
        |value: u32| value.checked_sub(1).map_or(".".into(), |value| format!("{value:x}"));
    check(16, ("", ""), true, &|_, puzzle, solution| {
        format!(
            "{} {}\n",
            respell(puzzle, &hexadecimal).concat(),
            respell(solution, &hexadecimal).concat()
        )
    });
}

#[test]
fn sixteen_lines_of_small_puzzles_are_not_one_large_one() {
    let text: String = made(4, 16).into_iter().map(|made| made.0 + "\n").collect();
    assert_eq!(read(text).unwrap().len(), 16);
}

#[test]
fn two_readings_bring_a_question_and_a_flag_settles_it() {
    let [(a, a_solved), (b, b_solved)] = &made(9, 2)[..] else { unreachable!() };
    let with = |text: &str, change: &dyn Fn(&mut Format)| {
        let mut corpus = Corpus::memory("f", text);
        change(&mut corpus.format);
        read_with(&corpus, 1).unwrap().remove(0)
    };
    let text = format!("left,right\n{a},{b}\n");
    assert!(read(&*text).unwrap_err().contains(
        "1 (left), 2 (right) could each hold the puzzles; say which with --puzzle-column"
    ));
    assert_eq!(
        with(&text, &|format| format.puzzle_column = Some("Right".into())).1.as_ref(),
        Ok(b)
    );

    let text = format!("{a},{a_solved},{b_solved}\n");
    assert!(read(&*text).unwrap_err().contains("--solution-column"));
    assert_eq!(
        with(&text, &|format| format.solution_column = Some("3".into())).2,
        Some(Ok(b_solved.clone()))
    );
    assert_eq!(with(&text, &|format| format.solution_column = Some("none".into())).2, None);

    let text = format!("7,{}\n", cells(a, ","));
    assert!(read(&*text).unwrap_err().contains("--puzzle-column 2-82"));
    assert_eq!(with(&text, &|format| format.puzzle_column = Some("2-82".into())).1.as_ref(), Ok(a));

    let text = made(16, 1)[0].0.replace('G', ".");
    assert!(read(&*text).unwrap_err().contains("--alphabet"));
    assert_eq!(with(&text, &|format| format.alphabet = "1-9A-G".parse().ok()).1, Ok(text.clone()));

    assert_eq!(
        with(&format!("x~{a}\n"), &|format| format.delimiter = Some(b'~')).1.as_ref(),
        Ok(a)
    );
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
