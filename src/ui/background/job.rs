//! One piece of work on another thread.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use eframe::egui::Context;
use thread_priority::{ThreadPriority, ThreadPriorityValue};

const REPAINT_INTERVAL: Duration = Duration::from_millis(50);
/// On a scale of 0 to 99, on which the window's own thread is about in the middle.
const WORKER_PRIORITY: u8 = 35;

/// Work that posts its progress as `P` and ends in an `R`. Dropping the job cancels the work at its next post.
pub struct BackgroundJob<P, R> {
    posted: Arc<Mutex<Option<P>>>,
    progress: Option<P>,
    /// It is `None` once the result has been handed over.
    result: Option<Receiver<R>>,
}

/// The worker's end of a [`BackgroundJob`].
pub struct Outbox<P>(Weak<Mutex<Option<P>>>);

/// The work panicked, or its thread could not be started.
#[derive(Debug, thiserror::Error)]
#[error("the work stopped unexpectedly")]
pub struct JobFailed;

impl<P> Outbox<P> {
    /// Replaces what was posted before. Breaks if the job has been cancelled.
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

impl<P: Send + 'static, R: Send + 'static> BackgroundJob<P, R> {
    /// The work gets a thread pool of its own, so that it never queues behind another job.
    pub fn start(work: impl FnOnce(&Outbox<P>) -> R + Send + 'static) -> Self {
        let posted = Arc::default();
        let outbox = Outbox(Arc::downgrade(&posted));
        let (sender, receiver) = mpsc::channel();
        spawn(move || {
            let builder = rayon::ThreadPoolBuilder::new().start_handler(|_| give_way_to_the_window());
            if let Ok(pool) = builder.build() {
                sender.send(pool.install(|| work(&outbox))).ok();
            }
        });
        Self {
            posted,
            progress: None,
            result: Some(receiver),
        }
    }

    /// Takes in the latest progress, and asks for another frame while the job runs. Returns the result once.
    pub fn poll(&mut self, context: &Context) -> Option<Result<R, JobFailed>> {
        self.poll_within(context, Duration::ZERO)
    }

    /// Polls the job, after waiting for its result for `timeout` at most.
    pub fn poll_within(&mut self, context: &Context, timeout: Duration) -> Option<Result<R, JobFailed>> {
        let received = self.result.as_ref()?.recv_timeout(timeout);
        if let Ok(mut posted) = self.posted.lock()
            && let Some(progress) = posted.take()
        {
            self.progress = Some(progress);
        }
        if matches!(received, Err(RecvTimeoutError::Timeout)) {
            context.request_repaint_after(REPAINT_INTERVAL);
            return None;
        }
        self.result = None;
        Some(received.map_err(|_| JobFailed))
    }

    /// Returns the progress as of the last poll.
    pub fn progress(&self) -> Option<&P> {
        self.progress.as_ref()
    }
}

/// Work with no progress to show, such as writing a file, lets the window sleep and wakes it at the end.
impl<R: Send + 'static> BackgroundJob<(), R> {
    pub fn start_quietly(context: &Context, work: impl FnOnce() -> R + Send + 'static) -> Self {
        let context = context.clone();
        let (sender, receiver) = mpsc::channel();
        spawn(move || {
            if sender.send(work()).is_ok() {
                context.request_repaint();
            }
        });
        Self {
            posted: Arc::default(),
            progress: None,
            result: Some(receiver),
        }
    }

    /// Returns the result once, when the work has ended. It asks for no frame meanwhile.
    pub fn poll_quietly(&mut self) -> Option<Result<R, JobFailed>> {
        let received = self.result.as_ref()?.try_recv();
        if matches!(received, Err(TryRecvError::Empty)) {
            return None;
        }
        self.result = None;
        Some(received.map_err(|_| JobFailed))
    }

    /// Blocks until the work has ended.
    pub fn wait(self) -> Result<R, JobFailed> {
        self.result.ok_or(JobFailed)?.recv().map_err(|_| JobFailed)
    }
}

/// Where the system refuses, the work is done all the same.
fn give_way_to_the_window() {
    if let Ok(value) = ThreadPriorityValue::try_from(WORKER_PRIORITY) {
        ThreadPriority::Crossplatform(value).set_for_current().ok();
    }
}

/// A failure to start, like a panic, drops the work's sender, and so is reported as [`JobFailed`].
fn spawn(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().spawn(work).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish<P: Send + 'static, R: Send + 'static>(job: &mut BackgroundJob<P, R>) -> Result<R, JobFailed> {
        job.poll_within(&Context::default(), Duration::from_secs(60)).unwrap()
    }

    #[test]
    fn the_last_progress_is_in_when_the_result_is() {
        let mut job = BackgroundJob::start(|outbox| (1..=100).try_for_each(|step| outbox.post(step)));
        assert!(finish(&mut job).unwrap().is_continue());
        assert!(job.progress() == Some(&100) && job.poll(&Context::default()).is_none());
    }

    #[test]
    fn dropping_a_job_ends_its_work() {
        let (sender, ended) = mpsc::channel();
        drop(BackgroundJob::start(move |outbox| {
            while outbox.post(()).is_continue() {}
            sender.send(())
        }));
        assert_eq!(ended.recv_timeout(Duration::from_secs(60)), Ok(()));
    }

    #[test]
    fn a_panic_in_the_work_is_reported() {
        assert!(finish(&mut BackgroundJob::<(), ()>::start(|_| panic!("a fault"))).is_err());
        assert!(
            BackgroundJob::<(), ()>::start_quietly(&Context::default(), || panic!("a fault"))
                .wait()
                .is_err()
        );
    }
}
