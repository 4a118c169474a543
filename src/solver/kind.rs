//! What sort of solver an entry is. All that it can do follows from that.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Vectors;
use super::external::{self, Program};
use super::parts::{Assembled, Parts};
use super::{Answer, Engine, Limits, SearchStep, Solver};
use crate::base::error::Result;
use crate::grid::{GridMut, Shape};

/// A search that shows a watcher every step.
pub(crate) type Trace =
    Box<dyn Fn(GridMut<'_>, &Limits, &mut dyn FnMut(SearchStep)) -> Answer + Send + Sync>;
type TextbookTrace = fn(GridMut<'_>, &Limits, &mut dyn FnMut(SearchStep)) -> Answer;

#[derive(Clone)]
pub(crate) enum SolverKind {
    /// Built in, and places one digit a call.
    Backtracking {
        make: fn(Shape) -> Box<dyn Solver>,
        trace: Option<TextbookTrace>,
        /// Whether an ordinary puzzle would keep it busy for ever.
        is_hopeless: bool,
        is_classic_only: bool,
    },
    /// Built in, and made of parts. It too places one digit a call.
    Assembled {
        parts: Parts,
        seed: u64,
    },
    Propagate,
    Sliced,
    Library(Arc<dyn Fn() -> Box<dyn Solver> + Send + Sync>),
    Exec(Program),
    ExecBatch(Program),
    /// The program is its host.
    Plugin(Program),
}

/// What a solver's `calls` counter counts. Counts compare only within one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CallKind {
    /// One, plus one for each digit placed by the search.
    Placements,
    /// One, plus one for each guess made after inference has stalled.
    Branches,
    /// Whatever the solver's author chose, if anything.
    Own,
    Uncounted,
}

impl SolverKind {
    pub(crate) fn is_built_in(&self) -> bool {
        matches!(
            self,
            Self::Backtracking { .. } | Self::Assembled { .. } | Self::Propagate | Self::Sliced
        )
    }

    /// Whether it runs in another process.
    pub(crate) fn is_external(&self) -> bool {
        matches!(self, Self::Exec(_) | Self::ExecBatch(_) | Self::Plugin(_))
    }

    /// Whether it has no time for a single puzzle, only a throughput.
    pub(crate) fn is_batch(&self) -> bool {
        matches!(self, Self::Sliced | Self::ExecBatch(_))
    }

    pub(super) fn is_nine_only(&self) -> bool {
        matches!(self, Self::Sliced | Self::Plugin(_))
    }

    pub(super) fn is_classic_only(&self) -> bool {
        self.is_nine_only() || matches!(self, Self::Backtracking { is_classic_only: true, .. })
    }

    /// Whether two built-in solvers share search code. `sliced` hands some puzzles to `propagate`.
    pub(super) fn is_kin_of(&self, other: &Self) -> bool {
        matches!(
            (self, other),
            (Self::Propagate | Self::Sliced, Self::Propagate | Self::Sliced)
                | (Self::Assembled { .. }, Self::Assembled { .. })
        )
    }

    pub(crate) fn calls(&self) -> CallKind {
        match self {
            Self::Backtracking { .. } | Self::Assembled { .. } => CallKind::Placements,
            Self::Propagate => CallKind::Branches,
            Self::Library(_) | Self::Exec(_) | Self::Plugin(_) => CallKind::Own,
            Self::Sliced | Self::ExecBatch(_) => CallKind::Uncounted,
        }
    }

    pub(crate) fn trace(&self) -> Option<Trace> {
        match *self {
            Self::Backtracking { trace, .. } => Some(Box::new(trace?)),
            Self::Assembled { parts, seed } => Some(Box::new(move |grid, limits, watcher| {
                Assembled::new(parts, seed, grid.shape()).watched(grid, limits, watcher)
            })),
            _ => None,
        }
    }

    pub(super) fn start(&self, shape: Shape, limits: &Limits) -> Result<Engine> {
        Ok(match self {
            Self::Backtracking { make, .. } => Engine::Single(make(shape)),
            &Self::Assembled { parts, seed } => {
                Engine::Single(Box::new(Assembled::new(parts, seed, shape)))
            }
            Self::Propagate => Engine::Single(Box::new(super::Propagate::on(Vectors::chosen()?))),
            Self::Library(make) => Engine::Single(make()),
            Self::Sliced => Engine::Batch(Vectors::chosen()?.engine()),
            Self::Exec(program) => {
                Engine::External(Box::new(external::Exec::start(program.launcher(shape), limits)?))
            }
            Self::ExecBatch(program) => {
                let solver = external::ExecBatch::start(program.launcher(shape), limits)?;
                Engine::External(Box::new(solver))
            }
            Self::Plugin(host) => {
                Engine::External(Box::new(external::Hosted::start(host.launcher(shape), limits)?))
            }
        })
    }
}
