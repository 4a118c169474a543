//! Cooperative cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A switch that asks running work to stop. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Debug, Default)]
struct Switch {
    thrown: AtomicBool,
    parent: Option<Cancel>,
}

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that holds this switch to stop. Safe to call from any thread.
    pub fn cancel(&self) {
        self.0.thrown.store(true, Ordering::Relaxed);
    }

    /// Whether work should stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.thrown.load(Ordering::Relaxed)
            || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    /// A switch that follows this one, and can be thrown without throwing this one.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Switch { thrown: AtomicBool::new(false), parent: Some(self.clone()) }))
    }
}
