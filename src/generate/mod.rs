//! Making seeded puzzles. Puzzle `n` depends only on the seed and on `n`, never on the threads.

mod climb;
mod isomorphs;
mod maker;
mod symmetry;

pub(crate) use isomorphs::isomorphs;
pub(crate) use maker::Maker;
use serde_json::json;
pub(crate) use symmetry::Symmetry;

use crate::error::{Error, Result};
use crate::grid::{Alphabet, GridRef, Shape};
use crate::listing::{Output, Style};
use crate::pipeline::Pipeline;
use crate::random::Random;
use crate::runtime::{Event, Runtime};

pub(crate) struct Options {
    pub(crate) shape: Shape,
    pub(crate) alphabet: Alphabet,
    pub(crate) count: u64,
    pub(crate) seed: u64,
    pub(crate) goal: Goal,
    pub(crate) symmetry: Symmetry,
    pub(crate) style: Style,
}

#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// No clue, or symmetric set of clues, can go.
    Minimal,
    Clues(usize),
    /// Minimal, and climbed for so many steps towards needing many guesses.
    Hard {
        steps: u32,
    },
}

const CSV_HEADER: &[u8] = b"puzzle,solution,clues\n";

impl Options {
    fn check(&self) -> Result<()> {
        let shape = self.shape;
        if !self.alphabet.fits(shape) {
            return Err(Error::request(format!(
                "the alphabet {} does not fit {shape}",
                self.alphabet
            )));
        }
        // Proved by exhaustive search for the small sizes. For any size, two digits that are both
        // missing could be exchanged.
        let fewest = match shape.side() {
            4 => 4,
            6 => 8,
            9 => 17,
            side => side - 1,
        };
        let refusal = match self.goal {
            Goal::Hard { .. } if shape != Shape::NINE => "--hard makes 9x9 puzzles only".into(),
            Goal::Clues(clues) if clues < fewest => {
                format!("no {shape} puzzle with fewer than {fewest} clues has a unique solution")
            }
            Goal::Clues(clues) if clues > shape.cells() => {
                format!("a {shape} grid has only {} cells", shape.cells())
            }
            Goal::Clues(clues) if !self.symmetry.allows(shape, clues) => {
                format!("no {shape} pattern with that symmetry has exactly {clues} clues")
            }
            _ => return Ok(()),
        };
        Err(Error::Request(refusal))
    }
}

pub(crate) fn run(options: &Options, runtime: &Runtime, out: Output<'_>) -> Result<()> {
    options.check()?;
    let pipeline = Pipeline::new(runtime)?.with_window(4096);
    let mut header = (options.style == Style::Csv).then_some(CSV_HEADER);
    let (mut indices, mut done) = (0..options.count, 0);
    let make = |index: u64| {
        let random = Random::new(options.seed, index);
        let mut maker =
            Maker::new(options.shape, options.symmetry, random, pipeline.cancel.clone());
        let made = match options.goal {
            Goal::Minimal => maker.minimal(),
            Goal::Clues(clues) => maker.with_clues(clues),
            Goal::Hard { steps } => climb::hard(&mut maker, steps),
        }?;
        let mut text = Vec::new();
        write(
            &mut text,
            options.style,
            &options.alphabet,
            made.puzzle.view(),
            Some(made.solution.view()),
        );
        Ok(text)
    };
    pipeline.map(
        || Ok(indices.next()),
        make,
        |text: Result<Vec<u8>>| {
            let text = text?;
            done += 1;
            runtime.tell(Event::Progress { done, total: Some(options.count) });
            header.take().map_or(Ok(()), &mut *out)?;
            out(&text)
        },
    )
}

fn write(
    out: &mut Vec<u8>,
    style: Style,
    alphabet: &Alphabet,
    puzzle: GridRef<'_>,
    solution: Option<GridRef<'_>>,
) {
    match style {
        Style::Line => alphabet.write(puzzle.cells(), out),
        Style::Board => out.extend_from_slice(puzzle.board_in(alphabet).as_bytes()),
        Style::Csv => {
            alphabet.write(puzzle.cells(), out);
            out.push(b',');
            solution.inspect(|solution| alphabet.write(solution.cells(), out));
            out.extend_from_slice(format!(",{}", puzzle.clues()).as_bytes());
        }
        Style::JsonLines => {
            let solution = solution.map(|solution| solution.line_in(alphabet));
            let object = json!({"puzzle": puzzle.line_in(alphabet), "solution": solution, "clues": puzzle.clues()});
            out.extend_from_slice(object.to_string().as_bytes());
        }
    }
    out.push(b'\n');
}
