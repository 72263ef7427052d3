//! Notices when a designer saves a file of a pack. It only ever reads.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::{Error, read_pack};
use crate::pack::{Layer, Pack};

/// The files are read and compared. Unlike their dates, or word from the system, that is right on every kind of disk.
const EVERY: Duration = Duration::from_millis(250);
/// An editor may be half way through saving, so a change counts only if it reads the same after this long.
const SETTLING: Duration = Duration::from_millis(100);

pub type Loaded = (Arc<Pack>, Vec<Layer>);

pub struct Watch {
    news: Receiver<Result<Loaded, Error>>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watch {
    /// Loads the pack now, and again whenever its text has changed. `wake` is called after each.
    pub fn start(folder: PathBuf, wake: impl Fn() + Send + 'static) -> Watch {
        let ((sender, news), (alive, is_alive)) = (mpsc::channel(), mpsc::channel::<()>());
        std::thread::spawn(move || {
            let mut last = None;
            let outlives = |pause| is_alive.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
            loop {
                let read = read_pack(&folder);
                if last.as_ref() != Some(&read) && outlives(SETTLING) && read_pack(&folder) == read {
                    let load = |layer| {
                        let layers = vec![layer];
                        Ok((Arc::new(Pack::to_play(&layers)?), layers))
                    };
                    _ = sender.send(read.clone().and_then(load));
                    last = Some(read);
                    wake();
                }
                if !outlives(EVERY) {
                    return;
                }
            }
        });
        Watch { news, _alive: alive }
    }

    /// The oldest load that has not been taken yet.
    pub fn news(&self) -> Option<Result<Loaded, Error>> {
        self.news.try_recv().ok()
    }
}
