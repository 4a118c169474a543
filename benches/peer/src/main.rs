//! The `sudoku` crate as a command, for `scripts/side_by_side.py`.
//!
//! `peer validate FILE` counts the puzzles with no solution, one and several.
//! `peer status FILE` prints each puzzle's count instead: 0, 1, or 2 for more.
//! `peer count FILE` prints each puzzle's whole number of solutions.
//! `peer canonical FILE` counts their distinct canonical forms.
//! The file has one puzzle at the start of each line.

use std::collections::HashSet;
use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};

use sudoku::Sudoku;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [command, path] = &arguments[..] else {
        return Err("usage: peer validate|status|count|canonical FILE".into());
    };
    let is_canonical = command == "canonical";
    let listed_up_to = match command.as_str() {
        "status" => Some(2),
        "count" => Some(usize::MAX),
        _ => None,
    };
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let (mut counts, mut forms, mut line) = ([0_u64; 3], HashSet::new(), String::new());
    while reader.read_line(&mut line)? > 0 {
        let puzzle = Sudoku::from_str_line(line.get(..81).ok_or("a line is too short")?)
            .map_err(|error| error.to_string())?;
        if is_canonical {
            forms.insert(puzzle.canonicalized().ok_or("a puzzle is not unique")?.0);
        } else if let Some(limit) = listed_up_to {
            writeln!(out, "{}", puzzle.solutions_count_up_to(limit))?;
        } else {
            counts[puzzle.solutions_count_up_to(2)] += 1;
        }
        line.clear();
    }
    let ([none, unique, multiple], classes) = (counts, forms.len());
    if listed_up_to.is_none() {
        writeln!(
            out,
            r#"{{"none":{none},"unique":{unique},"multiple":{multiple},"classes":{classes}}}"#
        )?;
    }
    out.flush()?;
    Ok(())
}
