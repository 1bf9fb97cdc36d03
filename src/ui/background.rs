//! Long work off the window's thread, with results as it goes. Dropping a [`Job`] calls it off.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use eframe::egui::Context;

const REPAINT_INTERVAL: Duration = Duration::from_millis(50);

/// Work that posts its progress as `P` and ends in an `R`.
pub struct Job<P, R> {
    posted: Arc<Mutex<Option<P>>>,
    progress: Option<P>,
    /// Until the job ends.
    result: Option<Receiver<R>>,
}

/// The worker's end of a [`Job`].
pub struct Outbox<P>(Weak<Mutex<Option<P>>>);

#[derive(Debug, thiserror::Error)]
#[error("the work stopped unexpectedly")]
pub struct Stopped;

impl<P> Outbox<P> {
    /// Replaces what was posted before. Breaks if the job has been called off.
    pub fn post(&self, progress: P) -> ControlFlow<()> {
        let Some(posted) = self.0.upgrade() else {
            return ControlFlow::Break(());
        };
        if let Ok(mut posted) = posted.lock() {
            *posted = Some(progress);
        }
        // With every core at work, this is where the window's thread gets its turn.
        std::thread::yield_now();
        ControlFlow::Continue(())
    }
}

impl<P: Send + 'static, R: Send + 'static> Job<P, R> {
    /// The work gets a thread pool of its own, so that it never queues behind another job.
    pub fn start(work: impl FnOnce(&Outbox<P>) -> R + Send + 'static) -> Self {
        let (posted, (sender, result)) = (Arc::default(), mpsc::channel());
        let outbox = Outbox(Arc::downgrade(&posted));
        // A failure to start, like a panic, drops the sender, which `poll` reports.
        let run = move || {
            let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
            sender.send(pool.install(|| work(&outbox))).ok()
        };
        std::thread::Builder::new().spawn(run).ok();
        Self {
            posted,
            progress: None,
            result: Some(result),
        }
    }

    /// Takes in the latest progress, and asks for another frame while the job runs. Gives the result once.
    pub fn poll(&mut self, context: &Context) -> Option<Result<R, Stopped>> {
        self.poll_within(context, Duration::ZERO)
    }

    /// The same, after waiting this long at most for the result.
    pub fn poll_within(&mut self, context: &Context, patience: Duration) -> Option<Result<R, Stopped>> {
        let received = self.result.as_ref()?.recv_timeout(patience);
        self.progress = self
            .posted
            .lock()
            .ok()
            .and_then(|mut posted| posted.take())
            .or(self.progress.take());
        if matches!(received, Err(RecvTimeoutError::Timeout)) {
            context.request_repaint_after(REPAINT_INTERVAL);
            return None;
        }
        self.result = None;
        Some(received.map_err(|_| Stopped))
    }

    /// As of the last poll.
    pub fn progress(&self) -> Option<&P> {
        self.progress.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish<P: Send + 'static, R: Send + 'static>(job: &mut Job<P, R>) -> Result<R, Stopped> {
        let context = Context::default();
        std::iter::repeat_with(|| job.poll(&context)).flatten().next().unwrap()
    }

    #[test]
    fn the_last_progress_is_in_when_the_result_is() {
        let mut job = Job::start(|outbox| (1..=100).try_for_each(|step| outbox.post(step)));
        assert!(finish(&mut job).unwrap().is_continue());
        assert!(job.progress() == Some(&100) && job.poll(&Context::default()).is_none());
    }

    #[test]
    fn dropping_a_job_ends_its_work() {
        let (sender, ended) = mpsc::channel();
        drop(Job::start(move |outbox| {
            while outbox.post(()).is_continue() {}
            sender.send(())
        }));
        assert_eq!(ended.recv_timeout(Duration::from_secs(60)), Ok(()));
    }

    #[test]
    fn a_panic_in_the_work_is_reported() {
        assert!(finish(&mut Job::<(), ()>::start(|_| panic!("a fault"))).is_err());
    }
}
