//! The machine and the build that made a run.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use crate::base::text::counted;
use crate::solver::Vectors;
use crate::sys::stopwatch;

/// The host's name is left out: runs get published, and machines of one kind should compare.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) cpu: String,
    /// The processors that the run could use.
    pub(crate) cores: usize,
    pub(crate) memory_gib: u64,
    pub(crate) os: String,
    /// The vector instructions that the `sliced` solver uses, such as AVX2.
    pub(crate) vectors: String,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let facts = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system =
            System::new_with_specifics(facts.with_memory(MemoryRefreshKind::nothing().with_ram()));
        let brand =
            system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        Self {
            cpu: brand.unwrap_or(std::env::consts::ARCH).into(),
            cores: crate::exec::cores(),
            memory_gib: system.total_memory().div_ceil(1 << 30),
            os: System::long_os_version().unwrap_or_else(|| std::env::consts::OS.into()),
            vectors: Vectors::usual().name.into(),
        }
    }
}

impl std::fmt::Display for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { cpu, cores, memory_gib, os, vectors } = self;
        write!(f, "{cpu}, {}, {memory_gib} GiB, {vectors}, {os}", counted(*cores as u64, "core"))
    }
}

/// The solvers for which a system cannot say how long they waited while other programs ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum UnmeasuredWaits {
    /// Those that are not built in, as on macOS.
    Outside,
    /// All of them, as on Windows.
    All,
}

impl UnmeasuredWaits {
    pub(super) fn here() -> Option<Self> {
        match stopwatch::sees_waits_of_sleepless_work() {
            true => (!stopwatch::sees_all_waits()).then_some(Self::Outside),
            false => Some(Self::All),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build {
    pub(crate) version: String,
    pub(crate) rustc: String,
    pub(crate) target: String,
    pub(crate) target_features: String,
    pub(crate) opt_level: String,
    pub(crate) debug: bool,
}

impl Build {
    pub(crate) fn this() -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            rustc: env!("NINEBENCH_RUSTC").into(),
            target: env!("NINEBENCH_TARGET").into(),
            target_features: env!("NINEBENCH_TARGET_FEATURES").into(),
            opt_level: env!("NINEBENCH_OPT_LEVEL").into(),
            debug: cfg!(debug_assertions),
        }
    }
}
