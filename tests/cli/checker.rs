//! Replays an explanation with no knowledge of any technique.
//!
//! A step follows from the cells that it cites if those cells cannot be filled once its conclusion
//! is denied. To fill them, each takes one of its candidates, no unit has a digit twice, and a
//! digit that a unit has only among those cells is used. A plain search decides that.

use serde_json::Value;

/// For each cell, the digits that it can still be.
type Board = Vec<Vec<u64>>;

pub fn check(row: &Value, [box_rows, box_columns]: [usize; 2]) -> Result<(), String> {
    let side = box_rows * box_columns;
    let mut units = vec![Vec::new(); 3 * side];
    for (cell, (row, column)) in (0..side * side).map(|cell| (cell, (cell / side, cell % side))) {
        let in_box = row / box_rows * box_rows + column / box_columns;
        [row, side + column, 2 * side + in_box].into_iter().for_each(|unit| units[unit].push(cell));
    }
    let listed = |list: &Value| -> Vec<(usize, u64)> {
        let number = |one: &Value, key: &str| one[key].as_u64().unwrap_or(0);
        let cell = |one: &Value| {
            (number(one, "row") as usize - 1) * side + number(one, "column") as usize - 1
        };
        list.as_array().unwrap().iter().map(|one| (cell(one), number(one, "digit"))).collect()
    };
    let mut board: Board = vec![(1..=side as u64).collect(); side * side];
    let mut is_filled = vec![false; side * side];
    for (cell, symbol) in row["puzzle"].as_str().unwrap().chars().enumerate() {
        if let Some(digit) = symbol.to_digit(36) {
            (board, is_filled[cell]) = (placed(&board, &units, cell, digit.into()), true);
        }
    }

    for step in row["steps"].as_array().unwrap() {
        let cited: Vec<usize> = listed(&step["cells"]).iter().map(|one| one.0).collect();
        let (placements, eliminations) =
            (listed(&step["placements"]), listed(&step["eliminations"]));
        let is_new =
            |&(cell, digit): &(usize, u64)| !is_filled[cell] && board[cell].contains(&digit);
        let mut all = placements.iter().chain(&eliminations).peekable();
        if all.peek().is_none() || !all.all(is_new) {
            return Err(format!("a step has nothing new: {step}"));
        }
        let mut needs = Vec::new();
        for (unit, digit) in units.iter().flat_map(|unit| (1..=side as u64).map(move |d| (unit, d)))
        {
            let places = unit.iter().filter(|&&cell| board[cell].contains(&digit));
            if places.clone().all(|cell| cited.contains(cell)) {
                needs.push(places.map(|&cell| (cell, digit)).collect());
            }
        }
        needs.extend(cited.iter().map(|&cell| board[cell].iter().map(|&d| (cell, d)).collect()));
        let without = |board: &Board, (cell, digit): (usize, u64)| {
            let mut board = board.clone();
            board[cell].retain(|&own| own != digit);
            board
        };
        let denials = placements.iter().map(|&one| without(&board, one));
        let mut denials =
            denials.chain(eliminations.iter().map(|one| placed(&board, &units, one.0, one.1)));
        if step["technique"] != "guess" && denials.any(|board| can_meet(&board, &units, &needs)) {
            return Err(format!("a step does not follow: {step}"));
        }
        for (cell, digit) in placements {
            (board, is_filled[cell]) = (placed(&board, &units, cell, digit), true);
        }
        board = eliminations.into_iter().fold(board, |board, one| without(&board, one));
    }
    let is_solved = !is_filled.contains(&false) && board.iter().all(|digits| digits.len() == 1);
    if is_solved { Ok(()) } else { Err("the steps do not solve the puzzle".into()) }
}

fn placed(board: &Board, units: &[Vec<usize>], cell: usize, digit: u64) -> Board {
    let mut board = board.clone();
    for &other in units.iter().filter(|unit| unit.contains(&cell)).flatten() {
        board[other].retain(|&own| (own == digit) == (other == cell));
    }
    board
}

/// Whether one cell and digit of each need can be placed together.
fn can_meet(board: &Board, units: &[Vec<usize>], needs: &[Vec<(usize, u64)>]) -> bool {
    let left = |need: &[(usize, u64)]| -> Vec<(usize, u64)> {
        need.iter().copied().filter(|(cell, digit)| board[*cell].contains(digit)).collect()
    };
    let Some(tightest) = (0..needs.len()).min_by_key(|&index| left(&needs[index]).len()) else {
        return true;
    };
    let others = [&needs[..tightest], &needs[tightest + 1..]].concat();
    let works = |(cell, digit)| can_meet(&placed(board, units, cell, digit), units, &others);
    left(&needs[tightest]).into_iter().any(works)
}
