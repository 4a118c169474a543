//! The parts of ninebench one by one: `cargo bench --features unstable --bench parts`.

#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use ninebench::{Corpus, Grid9, Runtime, unstable, validate};

const EASY: &str = include_str!("../datasets/easy.csv");
const MINIMAL: &str = include_str!("../datasets/minimal.csv");
const HARD: &str = include_str!("../datasets/hard.csv");
const ROWS: usize = 30_000;

fn rows(csv: &str, count: usize) -> impl Iterator<Item = &str> {
    csv.lines().skip(1).cycle().take(count)
}

fn kernels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernel");
    for (name, lanes, mut run) in unstable::kernels() {
        group.throughput(Throughput::Elements(lanes as u64));
        group.bench_function(name, |bencher| bencher.iter(&mut run));
    }
}

fn engines(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("engine");
    for (name, csv, count) in
        [("easy", EASY, ROWS), ("minimal", MINIMAL, ROWS), ("hard", HARD, 3000)]
    {
        let puzzles: Vec<Grid9> =
            rows(csv, count).filter_map(|row| row[..81].parse().ok()).collect();
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(format!("sliced/{name}"), |bencher| {
            let solve = |puzzles: &mut Vec<Grid9>| ninebench::solve_all(puzzles, 2);
            bencher.iter_batched_ref(|| puzzles.clone(), solve, BatchSize::LargeInput);
        });
        group.bench_function(format!("propagate/{name}"), |bencher| {
            bencher.iter(|| {
                puzzles.iter().map(|puzzle| ninebench::count_solutions(puzzle, 2)).sum::<u64>()
            });
        });
        group.bench_function(format!("canonical form/{name}"), |bencher| {
            bencher
                .iter(|| puzzles.iter().for_each(|puzzle| _ = black_box(puzzle.canonical_form())));
        });
    }
}

fn reader(criterion: &mut Criterion) {
    type Write = fn(&str) -> String;
    let layouts: [(&str, Write); 5] = [
        ("lines", |row| format!("{}\n", &row[..81])),
        ("csv", |row| format!("{row}\n")),
        ("quoted csv", |row| format!("\"{}\"\r\n", row.replace(',', "\",\""))),
        ("json lines", |row| format!("{{\"puzzle\":\"{}\"}}\n", &row[..81])),
        ("grids", |row| (0..9).map(|line| format!("{}\n", &row[9 * line..][..9])).collect()),
    ];
    let mut group = criterion.benchmark_group("reader");
    group.throughput(Throughput::Elements(ROWS as u64));
    for (name, write) in layouts {
        let mut corpus = Corpus::memory(name, rows(EASY, ROWS).map(write).collect::<String>());
        group.bench_function(name, |bencher| {
            bencher.iter(|| unstable::read(&mut corpus, 1 << 16, |_, is_good| assert!(is_good)));
        });
    }
}

fn pipeline(criterion: &mut Criterion) {
    let corpus = Corpus::memory("easy", rows(EASY, 10 * ROWS).collect::<Vec<_>>().join("\n"));
    let mut group = criterion.benchmark_group("pipeline");
    group.throughput(Throughput::Elements(10 * ROWS as u64));
    for threads in [1, 2] {
        let send = unstable::idle_pipeline(threads).expect("threads can start");
        group.bench_function(format!("empty items/{threads}"), |bencher| {
            bencher.iter(|| send(10 * ROWS))
        });
        group.bench_function(format!("validate/{threads}"), |bencher| {
            let runtime = Runtime::with_threads(threads);
            bencher.iter(|| validate::run(&corpus, &validate::Options::default(), &runtime));
        });
    }
}

criterion_group!(benches, kernels, engines, reader, pipeline);
criterion_main!(benches);
