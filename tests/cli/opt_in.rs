//! Checks that are slow, or need other programs or other people's data.
//! `docs/architecture.md` says how to run them.

use crate::support::*;

fn data(name: &str) -> String {
    format!(
        "{}/{name}",
        std::env::var("NINEBENCH_DATA").expect("NINEBENCH_DATA names the folder of public data")
    )
}

/// Validates each file that the `expected.tsv` of a folder lists.
fn check_expected(folder: &str) {
    let path = data(&format!("{folder}/expected.tsv"));
    let mut reader =
        csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(path).unwrap();
    for row in reader.deserialize::<Record>().map(Result::unwrap) {
        let given = |key: &str| row.get(key).map(String::as_str).filter(|value| !value.is_empty());
        let (file, flags) =
            (data(&format!("{folder}/{}", row["file"])), given("flags").unwrap_or(""));
        let output = Folder::new()
            .start(&format!("validate --json {file} {flags}"))
            .wait_with_output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let found: serde_json::Value = serde_json::from_str(&out).unwrap_or_default();

        let keys = "rows unique multiple unsolvable conflict malformed wrong_solution".split(' ');
        let agrees =
            |key: &str| given(key).is_none_or(|value| found[key].as_u64() == value.parse().ok());
        let is_read = found["unread_grids"] == 0 && keys.into_iter().all(agrees);
        let is_flagged = matches!(output.status.code(), Some(1 | 2));
        let said = format!("{err}{}", found["findings"]).replace(&file, "").to_lowercase();
        let causes = given("cause").unwrap_or("spreadsheet|git lfs|cells, expected|triples");
        let is_explained = is_flagged && causes.split('|').any(|cause| said.contains(cause));
        let is_right = match &*row["expect"] {
            "read" => is_read,
            "explain" => is_explained,
            "read-or-explain" => is_read || is_explained,
            _ => is_read || is_flagged,
        };
        let lacks_parquet = !has_parquet() && err.contains("--features parquet");
        assert!(is_right || lacks_parquet, "{file}: {err}{out}");
    }
}

#[test]
#[ignore = "needs NINEBENCH_DATA"]
fn real_files_in_every_layout_give_their_known_results() {
    check_expected("layouts");
}

#[test]
#[ignore = "needs NINEBENCH_DATA"]
fn each_kind_of_awkward_file_gives_its_known_result() {
    check_expected("inputs");
}

#[test]
#[ignore = "needs NINEBENCH_DATA"]
fn each_file_that_was_once_misread_gives_its_known_result() {
    check_expected("faults");
}

#[test]
#[ignore = "needs NINEBENCH_DATA"]
fn each_variant_gives_the_status_and_the_solution_that_a_sat_solver_found() {
    let folder = Folder::new();
    for entry in std::fs::read_dir(data("reference/variants")).unwrap() {
        let path = entry.unwrap().path();
        let flags = match path.file_stem().unwrap().to_str().unwrap() {
            "jigsaw" => "--regions-column regions".into(),
            "killer" => "--cages-column cages --sums-column sums".into(),
            "pencilmarks" => String::new(),
            names => format!("--rules {}", names.replace('_', ",")),
        };
        let known: Vec<Record> = folder.csv(path.to_str().unwrap());
        let input = format!("{} {flags}", path.display());
        for solver in
            ["naive", "cursor", "bitmask", "mrv", "mrv+degree+lcv+forward", "mrv+arc", "propagate"]
        {
            let solve = format!(
                "solve {input} --solver {solver} --mode unique --max-calls 300000 --format csv"
            );
            let rows = folder.shell(0, &format!("$NINEBENCH {solve} || test $? = 1")).csv();
            assert_eq!(rows.len(), known.len());
            for (row, known) in rows.iter().zip(&known) {
                let has_given_up = row["status"] == "undecided" && solver != "propagate";
                let status = if row["status"] == "solved" { "unique" } else { &row["status"] };
                let is_right = status == known["expected"]
                    && (known["expected"] != "unique" || row["solution"] == known["solution"]);
                assert!(is_right || has_given_up, "{solver} on {input}: {row:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs pyarrow"]
fn values_copied_from_parquet_are_those_that_pyarrow_reads() {
    if has_parquet() {
        Folder::new().shell(0, &format!("python3 {ROOT}/tests/parquet_values.py $NINEBENCH"));
    }
}

#[test]
#[ignore = "needs NINEBENCH_DATA"]
fn the_public_corpora_give_their_known_results() {
    let folder = Folder::new();
    for (file, unique, multiple, classes) in [
        ("corpora/kaggle-20k.csv", 20_000, 0, None),
        ("corpora/17-clue.txt", 49_158, 0, Some(49_158)),
        ("corpora/top1465.txt", 1465, 0, Some(1464)),
        ("corpora/hardest-11plus.txt", 48_766, 0, None),
        ("corpora/multi-solution.txt", 0, 10_000, None),
        ("corpora/16x16.txt", 100, 0, Some(99)),
        ("reference/symmetric-grid.txt", 200, 0, Some(1)),
    ] {
        let (file, rows) = (data(file), unique + multiple);
        let ran = folder.run((multiple > 0).into(), &format!("validate {file} --json"));
        assert_eq!(
            ran.counts("rows unique multiple wrong_solution"),
            [rows, unique, multiple, 0],
            "{file}"
        );
        folder.write("solved.csv", folder.run(0, &format!("solve {file} --format csv")).out);
        let ran = folder.run((multiple > 0).into(), "validate solved.csv --json");
        assert_eq!(ran.counts("supplied_solutions wrong_solution"), [rows, 0], "{file}");
        if let Some(classes) = classes {
            assert_eq!(
                folder
                    .run((classes < rows).into(), &format!("dedupe {file} --json"))
                    .counts("classes"),
                [classes]
            );
        }
    }
    let pair = &folder.run(1, &format!("dedupe {} --json", data("corpora/top1465.txt"))).json()["pairs"]
        [0];
    assert_eq!((&pair["other_line"], &pair["line"]), (&302.into(), &309.into()));
}

#[test]
#[ignore = "slow"]
fn every_published_counter_is_matched_with_no_budget() {
    let (folder, reference) = (Folder::new(), format!("{ROOT}/tests/fixtures/search-counts.csv"));
    let run = folder.run(0, &format!("bench {reference} --solvers naive,cursor,bitmask --max-calls none --per-puzzle --out run --json")).json();
    let expected = folder.csv(&reference);
    for (row, expected) in
        folder.csv("run/puzzles.csv").iter().zip(expected.iter().flat_map(|row| [row; 3]))
    {
        assert_eq!(
            fields(row, "calls backtracks max_depth"),
            fields(expected, "calls backtracks max_depth")
        );
    }
    let checks: f64 = expected.iter().map(|row| number(row, "checks")).sum();
    assert_eq!(
        [0, 1, 2].map(|solver| run["datasets"][0]["results"][solver]["total_checks"].as_f64()),
        [Some(checks), Some(checks), None]
    );
}

#[test]
#[ignore = "slow"]
fn the_empty_6x6_grid_has_28_200_960_solutions() {
    let empty = ninebench::Grid::empty(ninebench::Shape::with_side(6).unwrap());
    assert_eq!(ninebench::count_solutions(&empty, u64::MAX), 28_200_960);
}

#[test]
#[ignore = "slow"]
fn a_jigsaw_that_is_very_slow_to_decide_does_not_stall_its_file() {
    let regions =
        "AAAAABBBBACCCCBBBBAADECCCCBADDEEFFCFDDDEEGFFFHHDEGGGFFHHDEEGIIFHHDEGGIIIHHHGGIIII";
    let folder = Folder::new();
    folder.write("in.csv", format!("puzzle,regions\n{},{regions}\n", padded("")));
    let ran = folder.run(1, "validate in.csv --regions-column regions --json");
    assert_eq!(ran.counts("rows unique"), [1, 0]);
}

#[test]
#[ignore = "needs qqwing"]
fn one_command_races_rust_python_c_and_qqwing() {
    let folder = Folder::new();
    folder.shell(0, &format!("cc -O2 -shared -fPIC {ROOT}/examples/plugin.c -o plugin.so"));
    let qqwing = "'qqwing=qqwing --solve --one-line'";
    let solvers = format!(
        "--solvers bitmask --exec 'python=python3 {ROOT}/examples/solver.py' --plugin c=./plugin.so:solve --exec-batch {qqwing}"
    );
    folder.lines("odd.txt", &[UNSOLVABLE, PUZZLE]).run(
        0,
        &format!("bench {ROOT}/datasets/medium.csv odd.txt --limit 100 {solvers} --out run"),
    );
    let rows: Vec<String> = folder
        .csv("run/summary.csv")
        .iter()
        .map(|row| fields(row, "solver solved unsolvable"))
        .collect();
    assert_eq!(
        rows,
        [
            "bitmask,100,0",
            "python,100,0",
            "c,100,0",
            "qqwing,100,0",
            "bitmask,1,1",
            "python,1,1",
            "c,1,1",
            "qqwing,1,1"
        ]
    );
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_reruns_only_a_killed_shard() {
    let folder = Folder::new();
    let bench = "$NINEBENCH bench --solvers bitmask,mrv --per-puzzle";
    // The first attempt at shard 2 is killed once it has begun to write.
    let job = format!(
        "echo $1 >> started; {bench} --shard $1/3 --out shard-$1 --force & \
         if [ $1 = 2 ] && mkdir killed; then until ls -A shard-2 | grep -q .; do :; done; kill -KILL $!; fi; wait $!"
    );
    folder.write("job.sh", job);
    let parallel = "parallel --joblog shards.log --resume-failed bash job.sh {} ::: 1 2 3";
    folder.shell(1, parallel);
    assert!(folder.run(2, "report shard-1 shard-3").err.contains("missing shard 2/3"));
    folder.shell(0, parallel);
    assert_eq!(folder.shell(0, "sort started").out, "1\n2\n2\n3\n");
    folder.run(0, "report shard-1 shard-2 shard-3 --out merged");
    folder.shell(0, &format!("{bench} --out whole"));
    assert_eq!(
        crate::report::exact_part(&folder, "merged"),
        crate::report::exact_part(&folder, "whole")
    );
}

#[test]
#[ignore = "needs NINEBENCH_DATA"]
fn the_hardest_known_puzzles_are_beyond_every_rung() {
    let command = format!("analyze {} --limit 300 --add grade", data("corpora/hardest-11plus.txt"));
    let rows = Folder::new().run(0, &command).csv();
    assert_eq!(rows.iter().filter(|row| row["grade"] == "beyond").count(), 300);
}

#[test]
#[ignore = "needs NINEBENCH_DATA"]
fn ratings_match_sudoku_explainer_on_every_isomorph_and_every_step_follows() {
    let (folder, reference) = (Folder::new(), data("reference/ratings.csv"));
    folder.run(0, &format!("generate --from {reference} -n 3 --keep-columns --out turned.csv"));
    let rows = folder.run(0, &format!("analyze {reference} turned.csv --add rating")).csv();
    assert_eq!(rows.len(), 4 * 780);
    rows.iter().for_each(|row| assert_eq!(row["computed_rating"], row["rating"], "{row:?}"));
    for line in folder.run(0, &format!("explain {reference} --json")).out.lines() {
        assert_eq!(crate::checker::check(&serde_json::from_str(line).unwrap(), [3, 3]), Ok(()));
    }
}

#[test]
#[ignore = "needs qqwing"]
fn grades_agree_with_qqwing_on_its_own_fresh_puzzles() {
    let folder = Folder::new();
    folder.shell(0, "qqwing --generate 600 --csv --stats > fresh.csv");
    let rows = folder.run(0, "analyze fresh.csv --add grade").csv();
    assert_eq!(rows.len(), 600);
    for row in rows {
        let allowed = match &*row["Difficulty"] {
            "Simple" => "naked-singles",
            "Easy" => "hidden-singles",
            "Intermediate" => "locked subsets",
            _ => "subsets fish wings trial beyond",
        };
        assert!(allowed.split(' ').any(|grade| grade == row["grade"]), "{row:?}");
    }
}

#[test]
#[ignore = "needs pandas and pyarrow"]
fn each_format_opens_in_pandas_or_numpy_with_its_leading_zeros() {
    let (folder, puzzle) = (Folder::new(), SLOW.replace('.', "0"));
    folder.write("in.csv", format!("id,puzzle\n007,{puzzle}\n"));
    let mut names = vec!["a.csv.gz", "a.jsonl", "a.npy", "a.npz"];
    names.extend(has_parquet().then_some("a.parquet"));
    for name in names {
        folder.run(0, &format!("analyze in.csv --add clues,minimal --out {name}"));
        let table = |call| format!("print(*pandas.{call}.iloc[0])");
        let (code, expected) = match name {
            "a.csv.gz" => (table("read_csv(f, dtype=str)"), format!("007 {puzzle} 17 true")),
            "a.jsonl" => {
                (table("read_json(f, lines=True, dtype=False)"), format!("007 {puzzle} 17 True"))
            }
            "a.parquet" => (table("read_parquet(f)"), format!("007 {puzzle} 17 True")),
            "a.npy" => ("print(*numpy.load(f)[0], sep='')".into(), puzzle.clone()),
            _ => ("print(*numpy.load(f)['puzzle'][0], sep='')".into(), puzzle.clone()),
        };
        folder.write("open.py", format!("import numpy, pandas\nf = '{name}'\n{code}\n"));
        assert_eq!(folder.shell(0, "python3 open.py").out.trim(), expected, "{name}");
    }
}
