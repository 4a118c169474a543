//! Recording the real searches of textbook solvers on one puzzle, to be played back.

mod pencilmarks;
mod recorder;

pub(crate) use pencilmarks::{Candidate, Pencilmarks};
pub(crate) use recorder::{Action, Move};

use self::recorder::Recorder;
use super::solve::trace::tracer_of;
use crate::base::error::{Error, Problem, Result};
use crate::exec::{self, Event, Page, Runtime, Task};
use crate::grid::{Alphabet, Grid};
use crate::input::Corpus;
use crate::solver::{Answer, Entry, Limits, PLACEMENT_BUDGET, SolverKind, Stop};

pub(crate) struct Replay {
    pub(crate) puzzle: Grid,
    pub(crate) alphabet: Alphabet,
    pub(crate) searches: Vec<Recording>,
}

pub(crate) struct Recording {
    pub(crate) solver: Entry,
    /// The candidates before the first move, for a solver that is made of parts.
    pub(crate) pencilmarks: Option<Pencilmarks>,
    pub(crate) moves: Vec<Move>,
    /// The moves past the limit. The search made them, and they are in its counters.
    pub(crate) omitted: u64,
    pub(crate) answer: Answer,
    /// The board as the search left it: solved, or the puzzle again, or wherever it was stopped.
    pub(crate) last_board: Grid,
    pub(crate) last_pencilmarks: Option<Pencilmarks>,
}

pub(crate) struct Options {
    pub(crate) solvers: Vec<Entry>,
    /// The most moves to keep of each search.
    pub(crate) most_moves: usize,
    pub(crate) max_calls: Option<u64>,
    pub(crate) timeout: Option<std::time::Duration>,
}

pub(crate) fn record(
    (puzzle, alphabet): (Grid, Alphabet),
    options: &Options,
    runtime: &Runtime,
) -> Result<Replay> {
    options.solvers.iter().try_for_each(|entry| tracer_of(entry).map(drop))?;
    let max_calls = Some(options.max_calls.unwrap_or(PLACEMENT_BUDGET));
    let limits = Limits {
        max_calls,
        timeout: options.timeout,
        cancel: runtime.cancel.clone(),
        ..Limits::default()
    };
    let record = |solver: &Entry| {
        let pencilmarks = matches!(solver.kind, SolverKind::Assembled { .. })
            .then(|| Pencilmarks::of(puzzle.view()));
        let (mut grid, mut recorder) = (
            puzzle.clone(),
            Recorder::new(puzzle.clone(), pencilmarks.clone(), options.most_moves),
        );
        let answer = tracer_of(solver)?(grid.view_mut(), &limits, &mut |step| recorder.watch(step));
        if answer.stopped == Some(Stop::Cancelled) {
            return Err(Error::Interrupted);
        }
        if answer.stopped.is_none() {
            recorder.leave_cell();
        }
        let Recorder { moves, omitted, board: last_board, pencilmarks: last_pencilmarks, .. } =
            recorder;
        let solver = solver.clone();
        Ok(Recording { solver, pencilmarks, moves, omitted, answer, last_board, last_pencilmarks })
    };
    let searches = options.solvers.iter().map(record).collect::<Result<_>>()?;
    Ok(Replay { puzzle, alphabet, searches })
}

pub(crate) fn first_puzzle(corpus: &Corpus, runtime: &Runtime) -> Result<(Grid, Alphabet)> {
    let (mut corpus, mut first, mut rows) = (corpus.clone(), None, 0);
    let selection = &mut corpus.selection;
    if !selection.takes_some() {
        selection.limit = Some(2);
    }
    let take = exec::in_order(|page: &Page<()>| {
        rows += page.len();
        if let (None, Some(row)) = (&first, page.rows().next()) {
            let refuse = |cause: &dyn ToString| {
                Problem::Damaged.at(row.file(), Some(row.line()), cause.to_string())
            };
            let puzzle = row.puzzle().map_err(|cause| refuse(&cause))?;
            if puzzle.shape().rules().is_per_puzzle() {
                let cause = "a replay cannot show regions, cages or a puzzle's own pencilmarks; the command `solve` can trace the steps";
                return Err(Problem::Unsupported.at(row.file(), None, cause));
            } else if let Some(conflict) = puzzle.conflict() {
                return Err(refuse(&format!("there is nothing to search: {conflict}")));
            }
            first = Some((puzzle.to_grid(), row.alphabet().clone()));
        }
        Ok(())
    });
    exec::for_each_row(&corpus, runtime, &|_: Task<'_>| (), &[&take])?;
    drop(take);
    if rows > 1 {
        runtime.tell(Event::Warning(
            "only the first puzzle is replayed; for another, give it as the argument",
        ));
    }
    first.ok_or_else(|| Error::request("no row is selected"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(puzzle: &str, solver: &str, most_moves: usize) -> Recording {
        let options = Options {
            solvers: vec![Entry::named(solver).unwrap()],
            most_moves,
            max_calls: None,
            timeout: None,
        };
        record((puzzle.parse().unwrap(), Alphabet::numbers()), &options, &Runtime::default())
            .unwrap()
            .searches
            .remove(0)
    }

    #[test]
    fn a_refusal_names_the_cell_that_a_scan_would_find() {
        let moves = recorded("1.....2..3.....4", "naive", 3).moves;
        let told: Vec<_> =
            moves.iter().map(|one| (one.action, one.cell, one.digit, &one.blockers[..])).collect();
        assert_eq!(
            told,
            [
                (Action::Refuse, 1, 1, &[0][..]),
                (Action::Choose, 1, 2, &[]),
                (Action::Refuse, 2, 1, &[0])
            ]
        );
    }

    #[test]
    fn a_solver_made_of_parts_places_only_shown_candidates_and_stops_only_where_none_is_left() {
        let puzzle =
            "17.3.9..8.8..7..4........3.....5.3.......4.5...2...7.96.72........1.5.....5....92";
        for solver in
            ["forward", "lcv+arc", "mrv+degree", "mrv+arc+random+restarts", "random+restarts"]
        {
            let Recording { moves, pencilmarks, .. } = recorded(puzzle, solver, 5000);
            let mut marks = pencilmarks.unwrap();
            for Move { action, cell, digit, candidates, .. } in &moves {
                let is_struck = |one: &Candidate| !marks.has(one.cell.into(), one.digit);
                assert!(candidates.iter().all(|one| is_struck(one) == (*action == Action::Undo)));
                assert!(*action != Action::Choose || marks.has(*cell, *digit), "{solver}");
                assert!(*action != Action::DeadEnd || marks.0[*cell] == 0, "{solver}");
                marks.toggle(candidates);
            }
            let has = |action| moves.iter().any(|one| one.action == action);
            assert_eq!([has(Action::DeadEnd), has(Action::Infer)], [true, solver.contains("arc")]);
        }
    }

    #[test]
    fn a_search_with_no_solution_ends_on_the_puzzle_however_few_moves_are_kept() {
        let puzzle =
            "17.3.9..8.8..7..4........3.....5.3.......4.5...2...7.96.72........1.5.....5....92";
        let recording = recorded(puzzle, "mrv", 20);
        assert!(recording.omitted > 0 && recording.answer.solutions == 0);
        assert_eq!(recording.last_board.to_string(), puzzle);
    }

    #[test]
    fn the_moves_add_up_to_the_counters_of_an_untraced_search() {
        let hard =
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
        let cases = ["naive", "cursor", "bitmask", "mrv-scan", "mrv"].map(|solver| (hard, solver));
        for (puzzle, solver) in cases.into_iter().chain([("1.4334.143122.34", "brute")]) {
            let Recording { moves, solver: entry, .. } = recorded(puzzle, solver, usize::MAX);
            let counters = entry
                .solve(&mut puzzle.parse::<Grid>().unwrap(), &Limits::default())
                .unwrap()
                .counters;
            let count = |action| moves.iter().filter(|one| one.action == action).count() as u64;
            assert_eq!(
                [Some(1 + count(Action::Choose)), Some(count(Action::Undo))],
                [counters.calls, counters.backtracks]
            );
            assert!(
                moves.iter().all(|one| one.action != Action::DeadEnd || one.blockers.len() == 9)
            );
            if solver == "naive" {
                assert_eq!(Some(count(Action::Choose) + count(Action::Refuse)), counters.checks);
            }
            assert_eq!(recorded(puzzle, solver, 5).omitted as usize, moves.len() - 5, "{solver}");
        }
    }
}
