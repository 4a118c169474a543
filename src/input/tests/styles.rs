//! One writer for each way in which people save puzzles.

use serde_json::{Value, json};

use super::*;

/// A row to write. Its grids are text with dots for blanks, and may be damaged or empty.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) puzzle: String,
    pub(super) solution: String,
    /// A grid for a column that the other rows lack.
    pub(super) late: Option<String>,
    /// Text to write in place of the whole record.
    pub(super) foreign: Option<String>,
}

impl Entry {
    pub(super) fn of((puzzle, solution): (String, String)) -> Self {
        Self { puzzle, solution, late: None, foreign: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    /// Records of text, one after another.
    Text,
    /// The same, inside brackets or tags.
    Document,
    /// Each column by itself, or all of it packed, so that damage may cost the rows before it.
    Whole,
}

type WriteFile = Box<dyn Fn(&[Entry]) -> Vec<u8>>;
type WriteRecord = fn(usize, &Entry) -> String;

pub(super) struct Style {
    pub(super) name: &'static str,
    pub(super) family: Family,
    pub(super) has_solutions: bool,
    /// The columns that have to be named.
    pub(super) columns: Option<(&'static str, &'static str)>,
    pub(super) write: WriteFile,
}

fn style(
    name: &'static str,
    family: Family,
    write: impl Fn(&[Entry]) -> Vec<u8> + 'static,
) -> Style {
    let entry = |digit: &str| Entry::of((".".repeat(81), digit.repeat(81)));
    let has_solutions = write(&[entry("1")]) != write(&[entry("2")]);
    Style { name, family, has_solutions, columns: None, write: Box::new(write) }
}

fn joined(entries: &[Entry], between: &str, record: impl Fn(usize, &Entry) -> String) -> String {
    let text =
        |(n, entry): (usize, &Entry)| entry.foreign.clone().unwrap_or_else(|| record(n, entry));
    entries.iter().enumerate().map(text).collect::<Vec<_>>().join(between)
}

fn text(name: &'static str, header: &'static str, record: WriteRecord) -> Style {
    style(name, Family::Text, move |entries| {
        format!("{header}{}\n", joined(entries, "\n", record)).into()
    })
}

fn document(name: &'static str, frame: [&'static str; 3], record: WriteRecord) -> Style {
    let [before, between, after] = frame;
    style(name, Family::Document, move |entries| {
        format!("{before}{}{after}", joined(entries, between, record)).into()
    })
}

fn late(entry: &Entry, before: &str, after: &str) -> String {
    entry.late.as_ref().map_or(String::new(), |grid| format!("{before}{grid}{after}"))
}

fn object(entry: &Entry, mut members: Value) -> Value {
    if let Some(grid) = &entry.late {
        members["more"] = json!(grid);
    }
    members
}

fn pair(entry: &Entry) -> Value {
    object(entry, json!({"puzzle": entry.puzzle, "solution": entry.solution}))
}

fn lines(grid: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = grid.chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

/// As qqwing draws it.
pub(super) fn drawn(grid: &str) -> String {
    let row = |row: &String| {
        let boxes = row.as_bytes().chunks(6).map(|part| str::from_utf8(part).unwrap().trim());
        format!(" {}\n", boxes.collect::<Vec<_>>().join(" | "))
    };
    let band = |band: &[String]| band.iter().map(row).collect::<String>();
    lines(grid, " ").chunks(3).map(band).collect::<Vec<_>>().join("-------|-------|-------\n")
}

pub(super) fn npy(descriptor: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descriptor}', 'fortran_order': False, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\0\x76\0", format!("{header:117}\n").as_bytes(), data].concat()
}

fn array(entries: &[Entry], grid: fn(&Entry) -> &str) -> Vec<u8> {
    let row = |entry| match grid(entry) {
        "" => vec![0; 81],
        grid => numbers(&format!("{grid:z<81}")),
    };
    npy("|u1", &format!("{}, 81", entries.len()), &entries.iter().flat_map(row).collect::<Vec<_>>())
}

fn columns(entries: &[Entry], collect: fn(Vec<Option<&str>>) -> String) -> Vec<u8> {
    let column = |value: fn(&Entry) -> Option<&str>| collect(entries.iter().map(value).collect());
    let (puzzles, solutions) =
        (column(|entry| Some(&entry.puzzle)), column(|entry| Some(&entry.solution)));
    let more = column(|entry| entry.late.as_deref());
    format!("{{\"puzzle\":{puzzles},\"solution\":{solutions},\"more\":{more}}}").into()
}

#[cfg(feature = "parquet")]
fn parquet(entries: &[Entry]) -> Vec<u8> {
    use ::parquet::data_type::{ByteArray, ByteArrayType};
    use ::parquet::file::writer::SerializedFileWriter;

    let schema = "message m { required binary question (UTF8); required binary answer; required binary more; }";
    let schema = ::parquet::schema::parser::parse_message_type(schema).unwrap();
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema.into(), Default::default()).unwrap();
    for entries in entries.chunks(if entries.len() > 50_000 { 45_000 } else { 700 }) {
        let mut group = writer.next_row_group().unwrap();
        for index in 0..3 {
            let value = |entry: &Entry| {
                [&entry.puzzle, &entry.solution, &late(entry, "", "")][index].as_str().into()
            };
            let values: Vec<ByteArray> = entries.iter().map(value).collect();
            let mut column = group.next_column().unwrap().unwrap();
            column.typed::<ByteArrayType>().write_batch(&values, None, None).unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

fn tables() -> Vec<Style> {
    vec![
        text("lines", "", |_, e| format!("{}{}", e.puzzle, late(e, " ", ""))),
        text("rated lines", "# Rated\n", |n, e| {
            format!("{} ED=1.{n}{}", e.puzzle, late(e, " ", ""))
        }),
        text("titled lines", "", |n, e| format!("Puzzle {n}:\n{}", e.puzzle)),
        text("alternating lines", "", |_, e| format!("{}\n{}", e.puzzle, e.solution)),
        text("labelled lines", "", |_, e| {
            format!("Puzzle: {}\nSolution: {}", e.puzzle, e.solution)
        }),
        text("titled pairs", "", |n, e| {
            format!("Puzzle {n}\n{}\nSolution\n{}", e.puzzle, e.solution)
        }),
        text("spaced pairs", "", |_, e| format!("{} {}", e.puzzle, e.solution)),
        text("Markdown", "| puzzle | solution |\n|---|---|\n", |_, e| {
            format!("| {} | {} |", e.puzzle, e.solution)
        }),
        text("solution cells", "", |_, e| {
            format!("{},{}", e.puzzle, lines(&e.solution, ",").join(","))
        }),
        text("statistics", "", |n, e| {
            format!("{}\n{}\nNumber of Givens: {n}\nDifficulty: Easy", e.puzzle, e.solution)
        }),
        text("pairs", "", |_, e| {
            format!("{},{}{}", zeros(&e.puzzle), e.solution, late(e, ",", ""))
        }),
        text("ids", "id,puzzle,note\n", |n, e| format!("#{n},{},{}", e.puzzle, late(e, "", ""))),
        text("titled table", "My puzzles\n\nname;question;answer\n", |n, e| {
            format!("\"no; \"\"{n}\"\"\n x\";{};{}{}", e.puzzle, e.solution, late(e, ";", ""))
        }),
        text("quoted grids", "puzzle,solution\n", |_, e| {
            let [puzzle, solution] =
                [&e.puzzle, &e.solution].map(|grid| lines(grid, " ").join("\n"));
            format!("\"{puzzle}\",\"{solution}\"{}", late(e, ",", ""))
        }),
        text("cells", "", |_, e| {
            let [puzzle, solution] =
                [&e.puzzle, &e.solution].map(|grid| lines(&zeros(grid), ",").join(","));
            format!("{puzzle},{solution}{}", late(e, ",", ""))
        }),
        text("HoDoKu", "", |_, e| {
            format!(":0000:x:{}:::{}", e.puzzle.replacen('1', "+1", 1), late(e, "", ""))
        }),
        Style {
            columns: Some(("prompt", "reply")),
            ..text("prose", "prompt,reply\n", |_, e| {
                let puzzle = lines(&e.puzzle.replace('.', "?"), " ").join("\n");
                format!("\"Solve this:\n{puzzle}\nGood luck.\",\"It is {}.\"", e.solution)
            })
        },
    ]
}

fn grids() -> Vec<Style> {
    vec![
        text("titled grids", "", |n, e| {
            format!("Grid {n:02}\n{}", lines(&zeros(&e.puzzle), "").join("\n"))
        }),
        text("dated grids", "", |n, e| {
            format!("2024-01-{:02}\n{}\n", n % 28, lines(&e.puzzle, "").join("\n"))
        }),
        text("drawn, then a line", "", |_, e| {
            format!("{}Solution: {}\n", drawn(&e.puzzle), e.solution)
        }),
        text("spaced grids", "", |_, e| lines(&e.puzzle, " ").join("\n") + "\n"),
        text("stacked grids", "", |_, e| lines(&zeros(&e.puzzle), ",").join("\n")),
        text("drawn pairs", "", |_, e| format!("{}\n{}", drawn(&e.puzzle), drawn(&e.solution))),
        text("drawn statistics", "", |n, e| {
            let notes = format!("Number of Givens: {n}\nDifficulty: Easy");
            format!("{}\n{}\n{notes}", drawn(&e.puzzle), drawn(&e.solution))
        }),
    ]
}

fn documents() -> Vec<Style> {
    let list = ["[\n", ",\n", "\n]\n"];
    let split = [r#"{"columns":["puzzle","solution"],"data":["#, ",", "]}"];
    let xml = "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>Set</name>\n";
    vec![
        text("JSON Lines", "", |_, e| pair(e).to_string()),
        text("nested keys", "", |n, e| {
            object(e, json!({"id": n, "meta": {"grid": nested(&e.puzzle)}})).to_string()
        }),
        document("objects", list, |_, e| format!("{:#}", pair(e))),
        document("indented lists", list, |_, e| {
            let mut members = json!({"puzzle": nested(&e.puzzle)});
            e.late.iter().for_each(|grid| members["more"] = nested(grid));
            format!("{members:#}")
        }),
        document("strings", list, |_, e| json!(e.puzzle).to_string()),
        document("lists", ["[", ",", "]"], |_, e| nested(&e.puzzle).to_string()),
        document("tuples", list, |_, e| {
            format!("[{:?},{:?}{}]", e.puzzle, e.solution, late(e, ",\"", "\""))
        }),
        document("wrapped", ["{\"version\":1,\"data\":[", ",", "],\"by\":\"us\"}"], |_, e| {
            pair(e).to_string()
        }),
        document("grids by id", ["{", ",\n", "}"], |n, e| format!("\"p{n}\":{:?}", e.puzzle)),
        document("pandas index", ["{", ",", "}"], |n, e| format!("\"{n}\":{}", pair(e))),
        document("pandas split", split, |_, e| json!([e.puzzle, e.solution]).to_string()),
        document("XML", [xml, "\n", "\n</opensudoku>"], |_, e| {
            format!("<game data=\"{}\"{} />", zeros(&e.puzzle), late(e, " more=\"", "\""))
        }),
        style("by difficulty", Family::Document, |entries| {
            let (easy, hard) = entries.split_at(entries.len().div_ceil(2));
            let [easy, hard] =
                [easy, hard].map(|part| joined(part, ",", |_, e| pair(e).to_string()));
            format!("{{\"easy\":[{easy}],\n\"hard\":[{hard}]}}").into()
        }),
    ]
}

fn wholes() -> Vec<Style> {
    vec![
        style("parallel lists", Family::Whole, |entries| {
            columns(entries, |values| json!(values).to_string())
        }),
        style("pandas columns", Family::Whole, |entries| {
            columns(entries, |values| {
                let member = |(n, value)| format!("\"{n}\":{}", json!(value));
                let members: Vec<String> = values.iter().enumerate().map(member).collect();
                format!("{{{}}}", members.join(","))
            })
        }),
        style("npy", Family::Whole, |entries| array(entries, |e| &e.puzzle)),
        style("npz", Family::Whole, |entries| {
            let (x, y) = (array(entries, |e| &e.puzzle), array(entries, |e| &e.solution));
            zip(&[("x.npy", &x), ("y.npy", &y)])
        }),
        style("gzip", Family::Whole, |entries| {
            gzip(joined(entries, "\n", |_, e| pair(e).to_string()).as_bytes())
        }),
        #[cfg(feature = "parquet")]
        style("Parquet", Family::Whole, parquet),
    ]
}

pub(super) fn all() -> Vec<Style> {
    [tables(), grids(), documents(), wholes()].into_iter().flatten().collect()
}
