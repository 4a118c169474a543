use super::{Part, Parts, restarts};
use crate::grid::Grid;
use crate::solver::{Entry, Limits, Stop};

fn calls(entry: &Entry, puzzle: &str) -> Option<u64> {
    let limits = Limits { max_calls: Some(300_000), ..Limits::default() };
    let answer = entry.solve(&mut puzzle.parse::<Grid>().unwrap(), &limits).unwrap();
    answer.counters.calls.filter(|_| answer.stopped != Some(Stop::GaveUp))
}

fn reference() -> impl Iterator<Item = Vec<&'static str>> {
    let table = include_str!("../../../tests/fixtures/strategy-calls.csv");
    table.lines().map(|line| line.split(',').collect())
}

#[test]
fn the_calls_are_those_of_an_independent_program() {
    let names = reference().next().unwrap();
    for row in reference().skip(1) {
        for (name, expected) in names.iter().zip(&row).skip(1) {
            let found = calls(&Entry::named(name).unwrap(), row[0]);
            assert_eq!(found, expected.parse().ok(), "{name} on {}", row[0]);
        }
    }
}

#[test]
fn a_random_search_depends_on_the_seed_and_on_nothing_else() {
    for name in ["random", "mrv+random", "lcv+forward+random+restarts"] {
        let all = |seed| -> Vec<_> {
            let entry = Entry::named(name).unwrap().with_seed(seed);
            reference().skip(1).map(|row| calls(&entry, row[0])).collect()
        };
        assert_eq!(all(1), all(1), "{name}");
        assert_ne!(all(1), all(2), "{name}");
    }
}

#[test]
fn tries_follow_the_sequence_in_lubys_paper() {
    assert!(restarts::schedule(1).take(16).eq([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1]));
}

#[test]
fn combinations_start_with_no_part_and_leave_out_restarts_alone() {
    let parts = Parts::from_iter([Part::Restarts, Part::Mrv, Part::Random]);
    let names: Vec<String> = parts.combinations().iter().map(Parts::to_string).collect();
    assert_eq!(
        names.join(" "),
        "bitmask mrv random mrv+random random+restarts mrv+random+restarts"
    );
}

#[test]
fn a_bad_name_gets_its_cause() {
    for (name, cause) in [
        ("mrv+foward", "`foward` is no part"),
        ("mrv+", "`` is no part"),
        ("arc+arc", "twice"),
        ("restarts", "needs `random`"),
        ("foward", "did you mean `forward`?"),
    ] {
        let error = Entry::named(name).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
