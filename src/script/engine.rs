//! A JavaScript engine that runs on the calling thread, within limits on steps, memory and stack.

use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, RegExp, TypedArrays};
use rquickjs::{Context, Ctx, Runtime};

use crate::progress::{Fault, Progress};

pub const MEGABYTES: usize = 64;
/// It leaves room on a thread of Rust's default size, and in a browser's worker.
const STACK_BYTES: usize = if cfg!(target_family = "wasm") { 256 << 10 } else { 1 << 20 };
/// A step is a call or a branch. The engine reports once in this many.
const STEPS_A_REPORT: u64 = 10_000;
/// For the top level, and for each deal.
pub const MOST_STEPS_A_CALL: u64 = 30_000_000;
/// What making an engine, and calling into one, cost in the same units.
const STEPS_TO_START: u64 = 20_000;
const STEPS_TO_CALL: u64 = 10;

/// No clock, nothing that shows the garbage collector, and no proxy to notice a state being read.
type BuiltIns = (Eval, RegExp, Json, MapSet, TypedArrays, Promise);

pub struct Engine {
    context: Context,
    counter: Arc<Counter>,
}

struct Counter {
    steps: AtomicU64,
    limit: AtomicU64,
    progress: Mutex<Progress>,
}

/// Counts the steps of the work in hand.
pub struct Meter<'a> {
    counter: &'a Counter,
    progress: &'a Progress,
}

impl Engine {
    pub fn new() -> Result<Self, Fault> {
        let counter = Arc::new(Counter {
            steps: STEPS_TO_START.into(),
            limit: 0.into(),
            progress: Mutex::default(),
        });
        let counted = Arc::clone(&counter);
        let start = || {
            let runtime = Runtime::new()?;
            runtime.set_memory_limit(MEGABYTES << 20);
            runtime.set_max_stack_size(STACK_BYTES);
            runtime.set_interrupt_handler(Some(Box::new(move || {
                counted.steps.fetch_add(STEPS_A_REPORT, Relaxed) > counted.limit.load(Relaxed)
                    || counted.progress.lock().is_ok_and(|progress| progress.is_overdue())
            })));
            Context::custom::<BuiltIns>(&runtime)
        };
        Ok(Self { context: start().map_err(unstarted)?, counter })
    }

    /// One with globals of its own, which can call this one's functions and shares its limits.
    pub fn sibling(&self) -> Result<Self, Fault> {
        let runtime = self.context.runtime();
        runtime.run_gc();
        let context = Context::custom::<BuiltIns>(runtime).map_err(unstarted)?;
        Ok(Self { context, counter: Arc::clone(&self.counter) })
    }

    /// Whether a promise waits to be run, which keeps a sibling's memory in use for good.
    pub fn has_jobs(&self) -> bool {
        self.context.runtime().is_job_pending()
    }

    /// All the work so far. It is the same on every machine.
    pub fn steps(&self) -> u64 {
        self.counter.steps.load(Relaxed)
    }

    /// How many items all its arrays hold.
    pub fn items_held(&self) -> u64 {
        self.context.runtime().memory_usage().fast_array_elements as u64
    }

    pub fn run<T>(&self, progress: &Progress, work: impl FnOnce(&Ctx, &Meter) -> T) -> T {
        *self.counter.progress.lock().unwrap_or_else(PoisonError::into_inner) = progress.clone();
        let meter = Meter { counter: &self.counter, progress };
        progress.running_script(|| {
            meter.begin_call();
            self.context.with(|ctx| work(&ctx, &meter))
        })
    }
}

fn unstarted(error: impl Display) -> Fault {
    Fault::new(format!("the script engine did not start: {error}"))
}

impl Meter<'_> {
    /// Gives the next call of the script its own allowance of steps.
    pub fn begin_call(&self) {
        self.allow(MOST_STEPS_A_CALL);
    }

    pub fn allow(&self, steps: u64) {
        self.charge(STEPS_TO_CALL);
        self.counter.limit.store(self.steps() + steps, Relaxed);
        self.progress.beat();
    }

    /// Counts work that was done for the script outside the engine.
    pub fn charge(&self, steps: u64) {
        self.counter.steps.store(self.steps() + steps, Relaxed);
    }

    pub fn steps(&self) -> u64 {
        self.counter.steps.load(Relaxed)
    }
}
