//! How long work reports its progress, and how it is stopped.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Shared between a piece of work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    cancelled: AtomicBool,
    fraction_bits: AtomicU32,
}

impl Progress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Work calls this often, and passes the error up.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancelled.load(Relaxed) { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    /// Records how much is done, from 0 to 1. It never goes back.
    pub fn report(&self, fraction: f64) {
        // The bits of floats that are not negative sort as the floats do.
        self.fraction_bits.fetch_max((fraction.clamp(0.0, 1.0) as f32).abs().to_bits(), Relaxed);
    }

    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction_bits.load(Relaxed))
    }
}

/// Why work ended without a result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// A source of pieces failed. Scripts can; built-in rules never do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Fault {
    pub message: String,
    /// The script's line, counted from 1.
    pub line: Option<u32>,
}
