//! Every output must agree with `run::claims`, and that with the truth, whatever went wrong in a run.

use std::collections::HashMap;

use super::benchmark::{self, View, quoted};
use super::chart::Mark;
use super::document::{Block, Document};
use super::table::Table;
use super::{export, units};
use crate::jobs::bench::simulated::{Defect, NAMES, Scenario};
use crate::jobs::compare;
use crate::run::{Bound, Claim, DatasetRecord, Doubt, History, Run, SpeedUp, Tally, Verdict};

/// Checks each scenario's run and its only dataset, and names the scenario that fails.
fn for_every_run(check: impl Fn(&Scenario, &Run, &DatasetRecord)) {
    for scenario in Scenario::all() {
        let run = scenario.run();
        let checked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            check(&scenario, &run, &run.datasets[0])
        }));
        assert!(checked.is_ok(), "{scenario:?}");
    }
}

fn over_baseline<'a>(run: &'a Run, solver: &str) -> Option<SpeedUp<'a>> {
    run.speed_up(&run.datasets[0], NAMES[0], solver)
}

fn all_speed_ups(run: &Run) -> impl Iterator<Item = SpeedUp<'_>> {
    let pairs = NAMES.into_iter().flat_map(|baseline| NAMES.map(|solver| (baseline, solver)));
    pairs.filter_map(|(baseline, solver)| run.speed_up(&run.datasets[0], baseline, solver))
}

/// Written apart from `units::claimed`, which is under test.
fn spelled(claim: Option<Claim>, unit: fn(f64) -> String) -> String {
    let Some(claim) = claim else { return String::new() };
    let bound = [(Some(Bound::AtLeast), "≥"), (Some(Bound::AtMost), "≤"), (None, "")];
    let before = bound.iter().find(|bound| bound.0 == claim.bound).unwrap().1;
    format!("{before}{}{}", unit(claim.value), "?".repeat(claim.is_doubtful.into()))
}

/// Likewise apart from `units::claimed_factor`.
fn as_speed(claim: Option<Claim>) -> String {
    let Some(claim) = claim else { return String::new() };
    let (size, word) =
        if claim.value < 1.0 { (1.0 / claim.value, "slower") } else { (claim.value, "faster") };
    let bound = "≥".repeat(claim.bound.is_some().into());
    format!("{bound}{} {word}{}", units::ratio(size), "?".repeat(claim.is_doubtful.into()))
}

#[test]
fn a_speed_up_is_claimed_only_as_far_as_the_truth_allows() {
    let bounds = std::cell::Cell::new(0);
    for_every_run(|scenario, run, _| {
        for found in all_speed_ups(run) {
            let solver = |tally: &Tally| {
                scenario.solvers[NAMES.iter().position(|name| *name == tally.solver).unwrap()]
            };
            let [(theirs, their_cost), (ours, our_cost)] =
                found.times.map(|times| solver(times.tally));
            let (truth, has) = (their_cost / our_cost, |defect| theirs == defect || ours == defect);
            let gives_up = has(Defect::GivesUpOnSome) || has(Defect::GivesUpOnAll);
            let finish_the_same =
                theirs == ours && ours == Defect::GivesUpOnSome && found.pair().is_some();
            let doubts = [
                (has(Defect::AnswersWrongly), Doubt::WrongAnswers),
                (has(Defect::Crashes), Doubt::Crashed),
                (has(Defect::FalseClock), Doubt::FalseClock),
                (has(Defect::KeptWaiting), Doubt::BusyMachine),
                (gives_up && !finish_the_same, Doubt::Unfinished),
                (scenario.puzzles < 5, Doubt::TooLittleData),
            ];
            let doubt = doubts.into_iter().find(|doubt| doubt.0).map(|doubt| doubt.1);
            assert_eq!(found.doubt(), doubt);
            assert_eq!(found.range().is_some(), doubt.is_none());
            assert_eq!(found.claim.is_some_and(Claim::is_plain), doubt.is_none());
            assert!(found.claim.is_none() || !doubt.is_some_and(Doubt::is_fault));
            assert!(found.bound(Bound::AtLeast).is_none_or(|least| 1.0 < least && least <= truth));
            assert!(found.bound(Bound::AtMost).is_none_or(|most| truth <= most && most < 1.0));
            // A solver 40 times slower has used 8 times as long even when it gives up.
            if doubt == Some(Doubt::Unfinished)
                && ours == Defect::None
                && truth == 40.0
                && scenario.puzzles >= 5
            {
                assert!(found.bound(Bound::AtLeast).is_some_and(|least| least > 7.0));
                bounds.set(bounds.get() + 1);
            }
        }
    });
    assert!(bounds.get() >= 3, "too few scenarios had a bound");
}

#[test]
fn the_winner_is_the_only_one_to_finish_or_truly_the_fastest() {
    for_every_run(|scenario, run, dataset| {
        let solvers = NAMES.into_iter().zip(scenario.solvers.iter().copied());
        let sound: Vec<_> = solvers
            .filter(|(_, (defect, _))| ![Defect::Crashes, Defect::AnswersWrongly].contains(defect))
            .collect();
        let finishes = |defect| ![Defect::GivesUpOnSome, Defect::GivesUpOnAll].contains(&defect);
        let finishers: Vec<_> = sound.iter().filter(|(_, (defect, _))| finishes(*defect)).collect();
        let has = |wanted| sound.iter().any(|(_, (defect, _))| *defect == wanted);
        let is_ahead_by = |name: &str, cost: f64, factor: f64| {
            sound.iter().all(|other| other.0 == name || other.1.1 > factor * cost)
        };
        let winner = run.winner(dataset);
        match finishers[..] {
            _ if has(Defect::FalseClock) => assert_eq!(winner, None),
            [only] => assert_eq!(winner, Some(only.0)),
            _ if has(Defect::KeptWaiting) || scenario.puzzles < 5 => assert_eq!(winner, None),
            _ if finishers.len() == sound.len()
                && sound.iter().any(|one| is_ahead_by(one.0, one.1.1, 2.0)) =>
            {
                assert_eq!(
                    winner,
                    sound.iter().min_by(|a, b| a.1.1.total_cmp(&b.1.1)).map(|one| one.0)
                );
            }
            // A 95% interval may part two solvers that are within 1% of each other.
            _ => assert!(winner.is_none_or(|name| {
                sound.iter().any(|one| one.0 == name && is_ahead_by(name, one.1.1, 0.98))
            })),
        }
    });
}

fn tables(document: &Document) -> impl Iterator<Item = &Table> {
    document.blocks.iter().filter_map(|block| match &block.0 {
        Block::Table(table) => Some(table),
        _ => None,
    })
}

/// Every cell that holds a time, a rate, a speed-up or an interval is the owner's. Returns how many.
fn check_tables(run: &Run, document: &Document) -> usize {
    let (dataset, mut checked) = (&run.datasets[0], 0);
    for table in tables(document) {
        let header: Vec<&str> = table.header.iter().map(|cell| &*cell.text).collect();
        let is_by_batch = header.contains(&"threads") && header[0] == "solver";
        for (row, column) in
            table.rows.iter().flat_map(|row| (0..row.len()).map(move |column| (row, column)))
        {
            let named = header.iter().position(|&name| name == "solver").map(|at| &*row[at].text);
            let Some(tally) = dataset.tally(named.unwrap_or(header[column])) else { continue };
            let (rate, median) =
                (run.times_for_rate(tally).rate().claim, run.puzzle_times(tally).quantile(0.5));
            let found = over_baseline(run, &tally.solver)
                .filter(|found| found.pair().is_none() == is_by_batch);
            let expected = match header[column] {
                "against anna" | "against anna, averaged puzzle by puzzle" => {
                    found.map_or(String::new(), |found| match found.claim {
                        None => "not ranked".into(),
                        claim => as_speed(claim),
                    })
                }
                "95% interval" => {
                    let range =
                        |found: SpeedUp<'_>| match (found.claim?.value < 1.0, found.range()?) {
                            (true, (low, high)) => Some((1.0 / high, 1.0 / low)),
                            (false, range) => Some(range),
                        };
                    found.and_then(range).map_or(String::new(), units::range)
                }
                "in total time" => as_speed(found.and_then(|found| found.in_total_time())),
                "median time" => spelled(median, units::time),
                "puzzles a second" => spelled(rate, units::short),
                "puzzles/s" => spelled(rate, units::figures),
                "µs/puzzle" => spelled(rate.map(|rate| rate.inverse(1e6)), units::figures),
                _ if named.is_none() => {
                    let star =
                        if run.winner(dataset) == Some(&tally.solver) { "★\u{a0}" } else { "" };
                    let per_second = |rate| units::short(rate) + "/s";
                    star.to_owned()
                        + &if dataset.is_by_rate() {
                            spelled(rate, per_second)
                        } else {
                            spelled(median, units::time)
                        }
                }
                _ => continue,
            };
            assert_eq!(row[column].text, expected, "{} of {}", header[column], tally.solver);
            checked += 1;
        }
    }
    checked
}

/// Every ratio in a sentence is some pair's one figure, in words that fit its claim.
fn check_sentences(run: &Run, document: &Document) {
    let texts = document.blocks.iter().flat_map(|block| match &block.0 {
        Block::List(items) => items.iter().map(|item| &item.0).collect(),
        Block::Conclusion(text) | Block::Paragraph(text) => vec![text],
        _ => Vec::new(),
    });
    let sentences: Vec<&str> = texts.flat_map(|text| text.split(". ")).collect();
    for sentence in &sentences {
        let without_interval = sentence.split("(very likely").next().unwrap();
        for figure in without_interval.split(' ').filter(|word| word.ends_with('×')) {
            let fits = |found: SpeedUp<'_>| {
                let Some(claim) = found.claim else { return false };
                let has = |words: &str| sentence.contains(words);
                match claim.bound {
                    Some(Bound::AtLeast) => {
                        has(&format!("at least {} faster", units::ratio(claim.value)))
                    }
                    Some(Bound::AtMost) => {
                        has(&format!("at least {} slower", units::ratio(1.0 / claim.value)))
                    }
                    None if !has(as_speed(Some(claim)).trim_end_matches('?')) => false,
                    None if figure != units::ratio(claim.value.max(1.0 / claim.value)) => false,
                    None if claim.is_doubtful => has("not certain"),
                    None => has("no clear difference") != (found.is_faster() || found.is_slower()),
                }
            };
            assert!(all_speed_ups(run).any(fits), "{sentence}");
        }
    }
    for name in NAMES {
        let crowns = |sentence: &&str| {
            ["is the fastest", "wins"]
                .iter()
                .any(|words| sentence.contains(&format!("{name} {words}")))
        };
        assert!(
            !sentences.iter().any(crowns) || run.winner(&run.datasets[0]) == Some(name),
            "{sentences:?}"
        );
    }
}

fn check_charts(run: &Run, document: &Document) {
    for tally in &run.datasets[0].results {
        let is_own = |name: &str| name.starts_with(&tally.solver);
        let drawn = |id: &str| {
            let chart = document.charts().find(|chart| chart.id == id)?;
            let series = chart.series.iter().find(|series| is_own(&series.name))?;
            let Mark::Estimates(estimates) = &series.mark else { return None };
            let estimate = estimates.first()?;
            Some((
                series.points[0].0,
                estimate.label.replace('*', ""),
                estimate.range,
                estimate.is_hollow,
            ))
        };
        let expected = |claim: Claim, label, range| (claim.value, label, range, !claim.is_plain());
        let speed_up = over_baseline(run, &tally.solver)
            .and_then(|found| Some(expected(found.claim?, as_speed(found.claim), found.range())));
        assert_eq!(drawn("speed-up"), speed_up);
        let rate = run.times_for_rate(tally).rate().claim.filter(|_| !tally.throughput.is_empty());
        assert_eq!(
            drawn("throughput"),
            rate.map(|rate| expected(rate, spelled(Some(rate), units::short), None))
        );

        let of_dataset = document.charts().filter(|chart| chart.id.starts_with("1-"));
        for series in
            of_dataset.flat_map(|chart| &chart.series).filter(|series| is_own(&series.name))
        {
            let doubt = run.puzzle_times(tally).doubt_about_spread();
            assert_eq!(series.name.contains('('), doubt.is_some());
        }
    }
}

#[test]
fn the_terminal_and_both_reports_agree_with_the_owner() {
    for_every_run(|_, run, dataset| {
        let [report, summary] = [
            benchmark::report(run, &View::default()),
            benchmark::summary(run, &View { is_verbose: true, ..View::default() }, 100),
        ];
        for document in [&report, &summary] {
            let has_rates = dataset
                .results
                .iter()
                .any(|tally| run.times_for_rate(tally).rate().claim.is_some());
            assert!(check_tables(run, document) >= 2 + usize::from(has_rates));
            check_sentences(run, document);
        }
        check_charts(run, &report);
        for page in [report.markdown(), report.html()] {
            assert_eq!(page.matches("★\u{a0}").count(), usize::from(run.winner(dataset).is_some()));
        }
    });
}

fn rows(file: &[u8]) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(file).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_csv_files_the_json_and_the_library_agree_with_the_owner() {
    for_every_run(|_, run, dataset| {
        let (summary, rates) = (rows(&export::summary(run)), rows(&quoted::csv(run)));
        let json = serde_json::to_value(run).unwrap();
        for (index, (tally, measurement)) in
            dataset.results.iter().zip(run.measurements()).enumerate()
        {
            let (found, rate) =
                (over_baseline(run, &tally.solver), run.times_for_rate(tally).rate());
            let found = found.as_ref();
            let doubt = found.map_or(run.finest_times(tally).doubt(), SpeedUp::doubt);
            let (range, is_winner) =
                (found.and_then(SpeedUp::range), run.winner(dataset) == Some(&tally.solver));
            let at_least = found.and_then(|found| found.bound(Bound::AtLeast));
            let (row, listed) = (&summary[index], &json["claims"][index]);
            for (column, value) in [
                ("speedup_low", range.map(|range| range.0)),
                ("speedup_high", range.map(|range| range.1)),
                ("speedup_at_least", at_least),
                ("speedup_at_most", found.and_then(|found| found.bound(Bound::AtMost))),
            ] {
                assert_eq!(
                    row[column].parse().ok(),
                    value.and_then(units::six_figures),
                    "{column}"
                );
                assert_eq!(listed[column].as_f64(), value, "{column}");
            }
            for (column, doubt) in [("doubt", doubt), ("rate_doubt", rate.doubt)] {
                assert_eq!(row[column], doubt.map_or("", Doubt::name));
                assert_eq!(listed[column].as_str(), doubt.map(Doubt::name));
            }
            assert_eq!(
                (row["winner"].parse().ok(), listed["is_winner"].as_bool()),
                (Some(is_winner), Some(is_winner))
            );
            let quoted = rate.claim.and_then(|rate| units::six_figures(rate.value));
            assert_eq!(
                (rates[index]["puzzles_per_sec"].parse().ok(), &rates[index]["doubt"]),
                (quoted, &row["rate_doubt"])
            );

            assert_eq!((measurement.doubt(), measurement.rate_doubt()), (doubt, rate.doubt));
            assert_eq!(measurement.speed_up().and_then(|ratio| ratio.range), range);
            assert_eq!(
                (measurement.speed_up_at_least(NAMES[0]), measurement.is_fastest()),
                (at_least, is_winner)
            );
        }
    });
}

#[test]
fn a_history_and_a_comparison_agree_with_the_owner() {
    for_every_run(|scenario, run, dataset| {
        let [old, new] = [1000, 2000].map(|first| {
            Vec::from_iter(
                (first..first + 3).map(|seed| Scenario { seed, ..scenario.clone() }.run()),
            )
        });
        let history =
            super::history(&History::of(vec![run.clone(), old[0].clone()]), &View::default());
        let options = compare::Options { threshold: 10.0, ..compare::Options::default() };
        let comparison = compare::run(&old, &new, &options).unwrap();
        let shown = super::comparison(&comparison);
        for (index, tally) in dataset.results.iter().enumerate() {
            let times = run.times_for_rate(tally);
            let time = if dataset.is_by_rate() {
                times.rate().claim.map(|rate| rate.inverse(1e9))
            } else {
                times.quantile(0.5)
            };
            let table = tables(&history)
                .nth(1)
                .filter(|table| table.header.iter().any(|cell| cell.text == tally.solver));
            let texts =
                table.iter().flat_map(|table| table.rows.iter().flatten()).map(|cell| &cell.text);
            assert!(
                time.is_none()
                    || texts
                        .clone()
                        .any(|text| text.split(" (").next() == Some(&spelled(time, units::time)))
            );
            let own = history
                .charts()
                .filter(|chart| chart.id.ends_with("-time"))
                .flat_map(|chart| &chart.series)
                .filter(|series| series.name == tally.solver);
            for series in own.filter(|series| !series.points.is_empty() && time.is_some()) {
                assert_eq!(matches!(series.mark, Mark::Points), time.is_some_and(Claim::is_plain));
            }

            let (times, change) = (run.finest_times(tally), &comparison.changes[index]);
            let is_stopped_batch = times.throughput.is_some() && tally.outcomes.censored() > 0;
            let doubt = times.doubt().or(is_stopped_batch.then_some(Doubt::Unfinished));
            assert_eq!((change.slowdown.doubt(), change.new.doubt), (doubt, times.doubt()));
            // So large a threshold passes all times that can be trusted, or be allowed for.
            assert_eq!(
                change.verdict == Verdict::Passed,
                doubt.is_none_or(|doubt| doubt == Doubt::BusyMachine)
            );
            let row = &tables(&shown).next().unwrap().rows[index];
            let has_plain_change =
                row.iter().any(|cell| cell.text.ends_with('%') && !cell.text.contains(' '));
            assert_eq!(has_plain_change, doubt.is_none());
        }
    });
}
