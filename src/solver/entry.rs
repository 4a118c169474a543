//! A solver with its name and its properties, ready to be started on any worker.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::external::{Plugin, Program};
use super::{Answer, Engine, Limits, Solver, SolverKind};
use crate::base::error::{Error, Result};
use crate::grid::{Grid, Shape};

/// The default budget of `bench`, and of a search without inference that might never end.
pub(crate) const PLACEMENT_BUDGET: u64 = 10_000_000;
/// The default budget of `propagate` above 9x9: a few seconds at 25x25.
const GUESS_BUDGET: u64 = 250_000;

/// A named solver: one of ninebench's, or your own.
///
/// ```
/// use ninebench::solver::{Entry, Limits};
///
/// let mut grid: ninebench::Grid = "1... ..2. .3.. ...4".parse()?;
/// let answer = Entry::named("naive")?.solve(&mut grid, &Limits::default())?;
/// assert_eq!(grid.to_string(), "1243342143122134");
/// assert!(answer.counters.calls > Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Entry {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) kind: SolverKind,
    is_declared_nine_only: bool,
}

impl Entry {
    /// Names a solver of your own. `make` is called once for each worker thread and grid size.
    pub fn new<S: Solver + 'static>(
        name: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let kind = SolverKind::Library(Arc::new(move || Box::new(make())));
        Self::of(name, "a solver supplied through the library", kind)
    }

    /// A program that answers each puzzle on its standard input with one line. `command` is split
    /// into words as a shell would split it, and never given to a shell.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn exec(name: &str, command: &str) -> Result<Self> {
        Ok(Self::of(name, command, SolverKind::Exec(Program::parse(name, command)?)))
    }

    /// A program that reads all its input before it answers. It is measured by throughput only.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn exec_batch(name: &str, command: &str) -> Result<Self> {
        Ok(Self::of(name, command, SolverKind::ExecBatch(Program::parse(name, command)?)))
    }

    /// A function in a shared library. `host` is a command that runs [`host`](super::external::host) on its last argument.
    pub(crate) fn plugin(name: &str, plugin: &str, mut host: Vec<String>) -> Result<Self> {
        plugin.parse::<Plugin>().map_err(Error::request)?;
        host.push(plugin.into());
        Ok(Self::of(name, plugin, SolverKind::Plugin(Program { name: name.into(), words: host })))
    }

    pub(super) fn of(name: &str, about: &str, kind: SolverKind) -> Self {
        Self { name: name.into(), about: about.into(), kind, is_declared_nine_only: false }
    }

    /// Says what the solver is, for the table of solvers in a report.
    pub fn described_as(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Declares that the solver takes 9x9 grids only, so that it is never given another size.
    pub fn nine_only(self) -> Self {
        Self { is_declared_nine_only: true, ..self }
    }

    /// Seeds the part `random` for [`solve`](Self::solve), where the default is 0. A job on a corpus
    /// uses the seed of the corpus's selection instead.
    pub fn with_seed(mut self, seed: u64) -> Self {
        if let SolverKind::Assembled { seed: own, .. } = &mut self.kind {
            *own = seed;
        }
        self
    }

    /// The name that reports and the command line use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts the solver and solves one grid in place. Conflicting givens have no solution.
    ///
    /// # Errors
    /// If the solver cannot take the grid's size or its rules, or cannot start.
    pub fn solve(&self, grid: &mut Grid<impl AsMut<[u8]>>, limits: &Limits) -> Result<Answer> {
        let grid = grid.view_mut();
        Ok(self.start(grid.shape(), limits)?.solve_checked(grid, limits))
    }

    /// The limits for a job that wants an answer for every row. Unless the user says otherwise,
    /// there is a budget only where a search might never end.
    pub(crate) fn limits(
        &self,
        shape: Shape,
        max_calls: Option<u64>,
        timeout: Option<Duration>,
        solutions: u64,
    ) -> Limits {
        let usual = match self.kind {
            SolverKind::Propagate => Limits::for_propagate(shape, None, None).max_calls,
            SolverKind::Backtracking { is_hopeless: true, .. } => Some(PLACEMENT_BUDGET),
            SolverKind::Assembled { parts, .. } if parts.is_hopeless() => Some(PLACEMENT_BUDGET),
            _ => (shape.side() > 9 || !shape.is_classic()).then_some(PLACEMENT_BUDGET),
        };
        Limits { max_calls: max_calls.or(usual), timeout, ..Limits::up_to(solutions) }
    }

    /// Whether its word is independent evidence about another solver's.
    pub(crate) fn can_referee(&self, judged: &Self) -> bool {
        self.kind.is_built_in() && self.name != judged.name && !self.kind.is_kin_of(&judged.kind)
    }

    pub(crate) fn is_nine_only(&self) -> bool {
        self.is_declared_nine_only || self.kind.is_nine_only()
    }

    /// Why it cannot take grids of that shape, if it cannot.
    pub(crate) fn misfit(&self, shape: Shape) -> Option<String> {
        let name = &self.name;
        if self.is_nine_only() && shape.classic() != Shape::NINE {
            Some(format!("{name} solves 9x9 only, not {shape}"))
        } else if self.kind.is_classic_only() && !shape.is_classic() {
            Some(format!(
                "{name} knows only classic rules, and these puzzles are under {}",
                shape.rules().phrase()
            ))
        } else {
            None
        }
    }

    pub(crate) fn fits(&self, shape: Shape) -> bool {
        self.misfit(shape).is_none()
    }

    pub(crate) fn start(&self, shape: Shape, limits: &Limits) -> Result<Engine> {
        if let Some(cause) = self.misfit(shape) {
            return Err(Error::Request(cause));
        }
        self.kind.start(shape, limits)
    }
}

/// Up to 9x9, a jigsaw whose regions allow no grid can take hours to refute. This many guesses take
/// seconds, or a minute for a Killer, and are hundreds of times what a hard puzzle needs.
const VARIANT_BUDGET: u64 = 4_000_000;

impl Limits {
    /// For a proof of uniqueness by `propagate`, which needs a budget only above 9x9 or for a variant.
    pub(crate) fn for_propagate(
        shape: Shape,
        max_calls: Option<u64>,
        timeout: Option<Duration>,
    ) -> Self {
        let usual = match shape.side() {
            10.. => Some(GUESS_BUDGET),
            _ => (!shape.is_classic()).then_some(VARIANT_BUDGET),
        };
        Self { max_calls: max_calls.or(usual), timeout, ..Self::up_to(2) }
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry").field("name", &self.name).finish_non_exhaustive()
    }
}
