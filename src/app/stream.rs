//! One sequence of pieces: dealt a little ahead onto a tape, counted up to a cursor, and handed to
//! another thread for anything that could take more than a moment.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::job::Job;
use super::setup::Setup;
use super::tape::{KEPT, Tape};
use crate::progress::{Fault, Progress, Stopped};
use crate::randomizer::{BLOCK, Source};
use crate::stats::Tally;

/// Deals kept ready past the cursor, so that a game never waits for a script.
const AHEAD: u64 = 48;
/// The most that one call may ask to have ready.
pub const MOST_WANTED: u64 = 200;
/// Deals behind the cursor that the queue may show.
const IN_VIEW: u64 = 40;
const SNAPSHOT_EVERY: Duration = Duration::from_millis(25);

pub struct Stream {
    setup: Setup,
    tape: Tape,
    dealt: u64,
    tally: Tally,
    dealer: Dealer,
    /// Where a jump is taking the cursor: 0 for one that was told to stop.
    goal: Option<u64>,
}

enum Dealer {
    /// With no source until the first deal.
    Idle(Option<Box<dyn Source>>),
    Away(Job<Returned>, Arc<Shared>),
    Failed(Fault),
}

type Returned = (Result<Box<dyn Source>, Fault>, Tape);

struct Shared {
    /// The tape is to be filled up to here. It may move either way meanwhile.
    goal: AtomicU64,
    snapshot: Mutex<Option<Tape>>,
}

impl Stream {
    pub fn new(setup: Setup) -> Self {
        let (tape, tally) = Default::default();
        let mut stream =
            Self { setup, tape, dealt: 0, tally, dealer: Dealer::Idle(None), goal: None };
        stream.prepare(0);
        stream
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    pub fn dealt(&self) -> u64 {
        self.dealt
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn fault(&self) -> Option<&Fault> {
        if let Dealer::Failed(fault) = &self.dealer { Some(fault) } else { None }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.dealer, Dealer::Away(..))
    }

    pub fn is_jumping(&self) -> bool {
        self.goal.is_some()
    }

    /// Whether deal `number` will never come.
    pub fn ends_before(&self, number: u64) -> bool {
        number >= self.tape.held().end
            && (self.fault().is_some()
                || self.setup.length().is_some_and(|length| number >= length))
    }

    /// The fewest deals that the cursor can go back to.
    pub fn earliest(&self) -> u64 {
        match self.tape.held().start {
            0 => 0,
            first => first + IN_VIEW,
        }
    }

    /// Moves the cursor to `count` deals, or as near as the tape reaches.
    pub fn move_to(&mut self, count: u64) {
        let held = self.tape.held();
        let count = count.clamp(held.start, held.end);
        if (held.start..=count).contains(&self.dealt) {
            self.tally.extend(&self.tape.pieces(self.dealt..count));
        } else {
            self.tally = self.tape.tally(count);
        }
        self.dealt = count;
        self.prepare(0);
    }

    /// Gets `wanted` deals past the cursor onto the tape: at once if they are quick, else soon.
    pub fn prepare(&mut self, wanted: u64) {
        let needed = self.dealt + wanted.min(MOST_WANTED) + AHEAD / 2;
        let end = self.tape.held().end;
        if needed <= end || self.ends_before(end) || self.is_jumping() {
            return;
        }
        let goal = needed + AHEAD / 2;
        match &mut self.dealer {
            Dealer::Idle(source) if self.setup.is_quick() => {
                let dealt =
                    source.take().map_or_else(|| self.setup.source(), Ok).and_then(|mut source| {
                        self.tape.record(&mut *source, goal - end).map(|()| source)
                    });
                self.take_back(dealt);
            }
            _ => self.send_away(goal),
        }
    }

    /// Deals `count` more on another thread, on top of any jump under way.
    pub fn jump(&mut self, count: u64) {
        let goal = self.goal.unwrap_or(0).max(self.dealt).saturating_add(count);
        self.goal = Some(goal.min(self.setup.length().unwrap_or(u64::MAX)));
        self.pursue_goal();
    }

    /// Ends a jump wherever it has got to.
    pub fn stop(&mut self) {
        if let (Some(goal), Dealer::Away(_, shared)) = (&mut self.goal, &self.dealer) {
            *goal = 0;
            shared.goal.store(0, Relaxed);
        }
    }

    /// Takes in what the other thread has done.
    pub fn poll(&mut self) {
        let Dealer::Away(job, shared) = &self.dealer else { return };
        let (returned, snapshot) =
            (job.poll(), shared.snapshot.lock().ok().and_then(|mut s| s.take()));
        match returned {
            Some(Ok((source, tape))) => {
                self.tape = tape;
                self.take_back(source);
            }
            Some(Err(fault)) => self.take_back(Err(fault)),
            None => {
                if let Some(tape) = snapshot {
                    self.tape = tape;
                    self.move_to(u64::MAX);
                }
                return;
            }
        }
        self.pursue_goal();
        self.move_to(self.dealt);
    }

    fn pursue_goal(&mut self) {
        let Some(goal) = self.goal else { return };
        let end = self.tape.held().end;
        if self.is_busy() || goal > end && self.fault().is_none() {
            self.send_away(goal);
        } else {
            // A jump that was stopped lands wherever the tape now ends.
            self.move_to(if goal == 0 { end } else { goal.max(self.earliest()) });
            self.goal = None;
            self.prepare(0);
        }
    }

    fn take_back(&mut self, source: Result<Box<dyn Source>, Fault>) {
        self.dealer = source.map_or_else(Dealer::Failed, |source| Dealer::Idle(Some(source)));
    }

    fn send_away(&mut self, goal: u64) {
        match &mut self.dealer {
            Dealer::Away(_, shared) => shared.goal.store(goal, Relaxed),
            Dealer::Failed(_) => {}
            Dealer::Idle(source) => {
                let shared = Arc::new(Shared { goal: goal.into(), snapshot: Mutex::default() });
                let (source, setup) = (source.take(), self.setup.clone());
                let (mut tape, theirs) = (self.tape.clone(), Arc::clone(&shared));
                let job = Job::spawn(move |progress| {
                    let mut source = source.map_or_else(|| setup.source(), Ok)?;
                    match fill_to_goal(&mut tape, &mut *source, &theirs, progress) {
                        Ok(()) => Ok((Ok(source), tape)),
                        Err(Stopped::Fault(fault)) => Ok((Err(fault), tape)),
                        Err(cancelled) => Err(cancelled),
                    }
                });
                self.dealer = Dealer::Away(job, shared);
            }
        }
    }
}

/// Skips what will never be looked at, and records the last stretch so that it can be gone back over.
fn fill_to_goal(
    tape: &mut Tape,
    source: &mut dyn Source,
    shared: &Shared,
    progress: &Progress,
) -> Result<(), Stopped> {
    let mut published = Instant::now();
    loop {
        let held = tape.held();
        let to_go = shared.goal.load(Relaxed).saturating_sub(held.end);
        if to_go <= KEPT + IN_VIEW {
            let missing = if held.start == 0 { 0 } else { KEPT - (held.end - held.start) };
            return (0..to_go.max(missing)).try_for_each(|_| {
                progress.check()?;
                Ok(tape.record(source, 1)?)
            });
        }
        tape.skip(source, (to_go - KEPT - IN_VIEW).min(BLOCK as u64), progress)?;
        if published.elapsed() > SNAPSHOT_EVERY {
            tape.record(source, IN_VIEW)?;
            if let Ok(mut snapshot) = shared.snapshot.lock() {
                *snapshot = Some(tape.clone());
            }
            published = Instant::now();
        }
    }
}
