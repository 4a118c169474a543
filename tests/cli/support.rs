use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The command under test. `NINEBENCH` names another build, which must have Parquet.
fn binary() -> String {
    std::env::var("NINEBENCH").unwrap_or(env!("CARGO_BIN_EXE_ninebench").into())
}

pub fn has_parquet() -> bool {
    cfg!(feature = "parquet") || std::env::var_os("NINEBENCH").is_some()
}

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Reading-order search needs 69,175,317 calls for this one.
pub const SLOW: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
pub const UNSOLVABLE: &str =
    "8..6..5....3.4..2.6..5.9...........1.95.2.38.....38.4.56248......4.....2..8....5.";

/// It has two solutions, which exchange the 1 and the 3 in r4c6, r4c9, r5c6 and r5c9.
pub const TWOFOLD: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
pub const OTHER_SOLUTION: &str =
    "534678912672195348198342567859763421426851793713924856961537284287419635345286179";

pub fn padded(start: &str) -> String {
    format!("{start:.<81}")
}

/// One of the bundled easy puzzles, and its solution.
pub fn solved(index: usize) -> (&'static str, &'static str) {
    let row = include_str!("../../datasets/easy.csv").lines().skip(1).cycle().nth(index).unwrap();
    (&row[..81], &row[82..163])
}

/// Random choices that are the same in every run.
pub struct Seeded(TestRng);

impl Seeded {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

/// An empty folder to run commands in.
pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn csv(&self) -> Vec<Record> {
        csv::Reader::from_reader(self.out.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// Some numbers of the JSON output, named in a list with spaces.
    pub fn counts(&self, keys: &str) -> Vec<u64> {
        keys.split(' ')
            .map(|key| self.json()[key].as_u64().unwrap_or_else(|| panic!("no {key}")))
            .collect()
    }
}

pub type Record = HashMap<String, String>;

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        // Under Wine, `ROOT` has no drive, and joining would put it on this folder's.
        if name.starts_with(ROOT) { name.into() } else { self.0.path().join(name) }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn lines(&self, name: &str, lines: &[&str]) -> &Self {
        self.write(name, lines.join("\n") + "\n")
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn csv(&self, name: &str) -> Vec<Record> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("COLUMNS").env("NINEBENCH", binary());
        command
    }

    /// Runs ninebench, and checks its exit status.
    #[track_caller]
    pub fn run(&self, status: i32, arguments: &str) -> Ran {
        finish(self.start(arguments), status)
    }

    /// Runs a shell script, in which `$NINEBENCH` is the command.
    #[track_caller]
    pub fn shell(&self, status: i32, script: &str) -> Ran {
        finish(self.start_shell(script), status)
    }

    /// Starts a shell script. If that ends by `exec`, the child is then ninebench itself.
    pub fn start_shell(&self, script: &str) -> Child {
        spawn(self.command("bash").args(["-o", "pipefail", "-c", script]))
    }

    /// Writes so many easy puzzles to `in.txt`, and returns them.
    pub fn easy_puzzles(&self, count: usize) -> Vec<&'static str> {
        let rows = include_str!("../../datasets/easy.csv").lines().skip(1).take(count);
        let puzzles: Vec<&str> = rows.map(|row| &row[..81]).collect();
        self.lines("in.txt", &puzzles);
        puzzles
    }

    /// Builds the plug-ins of `faulty.c` as `faulty.so`.
    pub fn with_plugins() -> Self {
        let folder = Self::new();
        folder.shell(
            0,
            &format!("cc -O1 -pthread -shared -fPIC {ROOT}/tests/fixtures/faulty.c -o faulty.so"),
        );
        folder
    }

    /// Runs `bench` into the folder `run`, with those plug-ins misbehaving on one puzzle.
    #[track_caller]
    pub fn bench_faulty(&self, status: i32, puzzle: &str, flags: &str) -> Ran {
        let bench = "$NINEBENCH bench in.txt --out run --force";
        self.shell(status, &format!("FAULTY={puzzle} {bench} {flags}"))
    }

    /// Gives some puzzles a fault, and returns the command of the program that has them.
    pub fn faulty_program(&self, faults: &[(&str, &str)]) -> String {
        let lines = faults.iter().map(|(puzzle, fault)| format!("{puzzle} {fault}\n"));
        self.write("faults.txt", lines.collect::<String>());
        format!("python3 -E {ROOT}/tests/fixtures/faulty.py")
    }

    /// The first letter of a process's state, or `None` if it is gone.
    pub fn state(&self, pid: &str) -> Option<char> {
        self.shell(0, &format!("ps -o stat= -p {pid} || true")).out.trim().chars().next()
    }

    /// Waits until the processes that the file `pids` lists are dead.
    pub fn wait_for_deaths(&self) {
        for pid in self.read("pids").split_whitespace() {
            wait_until(|| self.state(pid).is_none_or(|state| state == 'Z'));
        }
    }

    pub fn start(&self, arguments: &str) -> Child {
        // The splitting would take the backslashes of a Windows path for escapes.
        let arguments = arguments.replace(ROOT, &ROOT.replace('\\', "/"));
        spawn(self.command(&binary()).args(shlex::split(&arguments).unwrap()))
    }
}

fn spawn(command: &mut Command) -> Child {
    #[cfg(unix)]
    unix::hear_signals();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
pub fn finish(child: Child, status: i32) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{out}\n{err}");
    Ran { out, err }
}

#[cfg(unix)]
pub use unix::{interrupt, send};

#[cfg(unix)]
mod unix {
    use std::process::Child;
    use std::sync::{Arc, Once};

    use rustix::process::{Pid, Signal};
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTSTP};

    /// A signal that the tests were started ignoring would be ignored by ninebench too. One that
    /// has a handler here is back to its default there.
    pub fn hear_signals() {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(|| {
            for signal in [SIGINT, SIGQUIT, SIGTSTP] {
                signal_hook::flag::register_conditional_default(signal, Arc::new(true.into()))
                    .unwrap();
            }
        });
    }

    pub fn send(child: &Child, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(child), signal).unwrap();
    }

    /// Sends Ctrl-C, and waits for the command to end with standard input still open.
    #[track_caller]
    pub fn interrupt(mut child: Child) -> super::Ran {
        send(&child, Signal::INT);
        let _open = child.stdin.take();
        super::finish(child, 130)
    }
}

pub fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("waited a minute in vain");
}

pub fn number(record: &Record, key: &str) -> f64 {
    record[key].parse().unwrap_or_else(|_| panic!("{key} is {:?}", record[key]))
}

/// Some fields of a record, named in a list with spaces and joined by commas.
pub fn fields(record: &Record, keys: &str) -> String {
    keys.split(' ').map(|key| record[key].as_str()).collect::<Vec<_>>().join(",")
}

/// Text with its line wrapping undone.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
