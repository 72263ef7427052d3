//! Work that takes longer than a frame.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::JoinHandle;

use eframe::egui::Context;

use crate::sift::cores::STACK;
use crate::store::Error;

pub struct Job<T>(Receiver<Result<T, Error>>, Option<JoinHandle<()>>);

impl<T: Send + 'static> Job<T> {
    /// Does `work` on a thread of its own, and wakes the window when it is done.
    pub fn start(ctx: &Context, work: impl FnOnce() -> Result<T, Error> + Send + 'static) -> Job<T> {
        let ((sender, receiver), ctx) = (mpsc::channel(), ctx.clone());
        // If no thread can be had, the sender is dropped, and `finished` reports that.
        let thread = std::thread::Builder::new().stack_size(STACK).spawn(move || {
            _ = sender.send(work());
            ctx.request_repaint();
        });
        Job(receiver, thread.ok())
    }

    pub fn is_running(&self) -> bool {
        self.1.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Takes a job that has finished out of its slot, and gives its outcome.
    pub fn finished(slot: &mut Option<Job<T>>) -> Option<Result<T, Error>> {
        let outcome = match slot.as_ref()?.0.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(Error("Talesift met a fault of its own, and had to stop".into())),
        };
        *slot = None;
        Some(outcome)
    }
}
