//! How long work reports its progress, and how it is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
#[cfg(feature = "cli")]
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Shared between a piece of work and whoever waits for it. Its clones are handles to one thing.
#[derive(Clone, Default)]
pub struct Progress(Arc<Shared>);

type Observer = Box<dyn Fn(f32, Pulse) + Send + Sync>;

#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    #[cfg(any(feature = "cli", feature = "scripts"))]
    is_overdue: AtomicBool,
    fraction_bits: AtomicU32,
    scripts_running: AtomicU32,
    beats: AtomicU32,
    observer: Option<Observer>,
}

/// Whether a script's code is running, and a count that moves each time that it returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pulse {
    pub is_running: bool,
    pub beats: u32,
}

impl Progress {
    /// Calls `observer` with the fraction and the pulse whenever they may have changed, which can
    /// be for every deal. One that throttles itself must still pass on a change of `is_running`.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn observed(observer: impl Fn(f32, Pulse) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared { observer: Some(Box::new(observer)), ..Shared::default() }))
    }

    #[cfg(all(feature = "window", not(target_arch = "wasm32")))]
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Work calls this often, and passes the error up.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.0.is_cancelled.load(Relaxed) { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    /// Records how much is done, from 0 to 1. It never goes back.
    pub fn report(&self, fraction: f64) {
        // The bits of floats that are not negative sort as the floats do.
        self.0.fraction_bits.fetch_max((fraction.clamp(0.0, 1.0) as f32).abs().to_bits(), Relaxed);
        self.tell_observer();
    }

    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction_bits.load(Relaxed))
    }

    pub fn pulse(&self) -> Pulse {
        let is_running = self.0.scripts_running.load(Relaxed) > 0;
        Pulse { is_running, beats: self.0.beats.load(Relaxed) }
    }

    /// Does `work`, which runs a script's code and calls [`Self::beat`] whenever that returns.
    #[cfg(feature = "scripts")]
    pub fn running_script<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.scripts_running.fetch_add(1, Relaxed);
        self.beat();
        let result = work();
        self.0.scripts_running.fetch_sub(1, Relaxed);
        self.beat();
        result
    }

    #[cfg(feature = "scripts")]
    pub fn beat(&self) {
        self.0.beats.fetch_add(1, Relaxed);
        self.tell_observer();
    }

    /// Whether a [`Watchdog`] is about to walk away, so that a script should say where it is.
    #[cfg(feature = "scripts")]
    pub fn is_overdue(&self) -> bool {
        self.0.is_overdue.load(Relaxed)
    }

    fn tell_observer(&self) {
        if let Some(observer) = &self.0.observer {
            observer(self.fraction(), self.pulse());
        }
    }
}

/// The last guard against a script that never returns.
///
/// The engine stops a script after a count of steps, but one step can sort a million items. So
/// whoever waits for the work feeds a watchdog, and walks away from the work when it says so.
/// It counts ticks, so that a process that was suspended does not blame its script.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Watchdog {
    last: Pulse,
    still_ticks: u32,
}

#[cfg(feature = "cli")]
impl Watchdog {
    /// How often to feed it.
    pub const TICK: Duration = Duration::from_millis(100);
    #[cfg(not(target_arch = "wasm32"))]
    const TICKS_TO_INTERRUPT: u32 = 16;
    const TICKS_TO_WALK_AWAY: u32 = 20;

    /// Takes this tick's pulse. An error means that it is time to walk away.
    pub fn tick(&mut self, pulse: Pulse) -> Result<(), Fault> {
        let is_still = pulse.is_running && pulse == self.last;
        self.still_ticks = if is_still { self.still_ticks + 1 } else { 0 };
        self.last = pulse;
        if self.still_ticks < Self::TICKS_TO_WALK_AWAY { Ok(()) } else { Err(Fault::endless()) }
    }

    /// As [`Self::tick`], for work in this process, which first gets a chance to name its line.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn watch(&mut self, progress: &Progress) -> Result<(), Fault> {
        let verdict = self.tick(progress.pulse());
        progress.0.is_overdue.store(self.still_ticks >= Self::TICKS_TO_INTERRUPT, Relaxed);
        verdict
    }
}

/// Why work ended without a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Stopped {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// A source of pieces failed. Scripts can; built-in rules never do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Fault {
    pub message: String,
    /// The script's line, counted from 1.
    pub line: Option<u32>,
    pub cause: Cause,
}

/// What code goes by to tell faults apart, since a script can throw any message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Endless,
    Syntax,
    /// It needs a page's `document`.
    Document,
    /// It needs something else that a page or Node has.
    Host,
    Import,
    /// A value that it needs is undefined, or is no function.
    Unset,
    /// Any other `TypeError`.
    Type,
    NoPiece,
    Other,
}

#[cfg(any(feature = "cli", feature = "scripts"))]
impl Fault {
    pub fn of(cause: Cause, message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None, cause }
    }

    pub fn endless() -> Self {
        let message =
            "the script ran too long without dealing a piece; look for a loop that never ends";
        Self::of(Cause::Endless, message)
    }
}

#[cfg(feature = "scripts")]
impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(Cause::Other, message)
    }

    pub fn at(self, line: impl Into<Option<u32>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub fn is_endless(&self) -> bool {
        self.cause == Cause::Endless
    }

    pub fn needs_host(&self) -> bool {
        matches!(self.cause, Cause::Document | Cause::Host)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn the_watchdog_walks_away_only_from_a_script_that_is_running_and_still() {
        let progress = Progress::default();
        let mut watchdog = Watchdog::default();
        assert!((0..99).all(|_| watchdog.watch(&progress).is_ok()));
        progress.running_script(|| {
            for _ in 0..99 {
                progress.beat();
                assert!(watchdog.watch(&progress).is_ok() && !progress.is_overdue());
            }
            let ticks = (0..99).take_while(|_| watchdog.watch(&progress).is_ok()).count();
            assert!(ticks == 19 && progress.is_overdue());
        });
    }

    #[test]
    fn an_observer_hears_of_the_fraction_and_the_pulse() {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&heard);
        let progress = Progress::observed(move |fraction, pulse| {
            log.lock().unwrap().push((fraction, pulse.is_running));
        });
        progress.running_script(|| progress.report(0.5));
        assert_eq!(*heard.lock().unwrap(), [(0.0, true), (0.5, true), (0.5, false)]);
    }
}
