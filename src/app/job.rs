//! Work off the window's thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use crate::progress::{Fault, Progress, Stopped};

const LET_THE_FRAME_END: Duration = Duration::from_millis(2);

/// Work on a thread of its own. Dropping the job cancels the work and its result with it, so a
/// stale result has nowhere to arrive, and nobody ever waits for the thread.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: Receiver<Result<T, Stopped>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> Result<T, Stopped> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let (sender, result) = mpsc::channel();
        let shared = Arc::clone(&progress);
        // If the thread can't start, the sender is dropped, and `poll` reports that.
        let _ = std::thread::Builder::new().spawn(move || {
            // A new thread is often given the window's own core, in the middle of a frame.
            std::thread::sleep(LET_THE_FRAME_END);
            sender.send(work(&shared)).is_ok()
        });
        Self { progress, result }
    }
}

impl<T> Job<T> {
    /// The result, once, when it is there.
    pub fn poll(&self) -> Option<Result<T, Fault>> {
        match self.result.try_recv() {
            Ok(Ok(result)) => Some(Ok(result)),
            Ok(Err(Stopped::Fault(fault))) => Some(Err(fault)),
            Err(TryRecvError::Empty) => None,
            Ok(Err(Stopped::Cancelled)) | Err(TryRecvError::Disconnected) => {
                Some(Err(Fault { message: "the work stopped unexpectedly".to_owned(), line: None }))
            }
        }
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
