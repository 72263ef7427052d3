//! Saves a story as it is played, on a thread of its own. What cannot be saved is kept, and tried again.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Backups, Error, StoryFile};
use crate::story::{Record, Story};

/// How long keystrokes are gathered into one transaction.
const GATHERING: Duration = Duration::from_millis(400);
const BETWEEN_TRIES: Duration = Duration::from_secs(3);
const BETWEEN_BACKUPS: Duration = Duration::from_secs(10 * 60);

enum Message {
    Save(Record),
    Flush(Sender<()>),
    /// Carry on in a file that already has the whole story.
    Switch(StoryFile),
    Stop,
}

pub struct Saver {
    messages: Sender<Message>,
    failure: Arc<Mutex<Option<Error>>>,
    /// How many records have been sent and are not yet on disk.
    waiting: Arc<AtomicUsize>,
    path: PathBuf,
    scribe: Option<JoinHandle<()>>,
}

fn lock(failure: &Mutex<Option<Error>>) -> MutexGuard<'_, Option<Error>> {
    failure.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Saver {
    /// `backups` is the folder that holds every story's. `wake` is called after each try at saving.
    pub fn start(file: StoryFile, backups: PathBuf, wake: impl Fn() + Send + 'static) -> Saver {
        let ((messages, inbox), path) = (mpsc::channel(), file.path().to_owned());
        let (failure, waiting) = (Arc::new(Mutex::new(file.check_writable().err())), Arc::new(AtomicUsize::new(0)));
        let (unsaved, due, gathered) = Default::default();
        let scribe = Scribe {
            file,
            unsaved,
            due,
            gathered,
            failure: failure.clone(),
            waiting: waiting.clone(),
            backups,
            backed_up: Instant::now(),
            wake: Box::new(wake),
        };
        let scribe = Some(std::thread::spawn(move || scribe.run(&inbox)));
        Saver { messages, failure, waiting, path, scribe }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why the last try failed, until one succeeds.
    pub fn failure(&self) -> Option<Error> {
        lock(&self.failure).clone()
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) > 0
    }

    fn stopped(&self) {
        *lock(&self.failure) = Some(Error::at(&self.path, "saving has stopped"));
    }

    pub fn save(&self, story: &mut Story) {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        if self.messages.send(Message::Save(story.take_unsaved())).is_err() {
            self.stopped();
        }
    }

    /// Waits until everything is on disk, or has failed to get there.
    pub fn flush(&self) -> Result<(), Error> {
        let (done, wait) = mpsc::channel();
        if self.messages.send(Message::Flush(done)).is_err() || wait.recv().is_err() {
            self.stopped();
        }
        self.failure().map_or(Ok(()), Err)
    }

    /// Writes the whole story to a new file, and saves there from now on.
    pub fn save_copy(&mut self, story: &mut Story, path: &Path) -> Result<(), Error> {
        self.save(story);
        // The old file gets all that it can, but its failing is the usual reason for a copy.
        _ = self.flush();
        let whole = story.take_all();
        let file = StoryFile::create(path, story.header(), &whole)?;
        _ = self.messages.send(Message::Switch(file));
        self.path = path.into();
        self.flush()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
        _ = self.scribe.take().map(JoinHandle::join);
    }
}

struct Scribe {
    file: StoryFile,
    unsaved: Option<Record>,
    due: Option<Instant>,
    /// How many records are in `unsaved`.
    gathered: usize,
    waiting: Arc<AtomicUsize>,
    failure: Arc<Mutex<Option<Error>>>,
    backups: PathBuf,
    backed_up: Instant,
    wake: Box<dyn Fn() + Send>,
}

impl Scribe {
    fn run(mut self, inbox: &Receiver<Message>) {
        self.back_up();
        loop {
            let message = match self.due.map(|due| due.checked_duration_since(Instant::now())) {
                None => inbox.recv().map_err(RecvTimeoutError::from),
                Some(Some(left)) => inbox.recv_timeout(left),
                Some(None) => Err(RecvTimeoutError::Timeout),
            };
            match message {
                Ok(Message::Save(record)) => self.gather(record),
                Ok(Message::Flush(done)) => {
                    self.write();
                    _ = done.send(());
                }
                Ok(Message::Switch(file)) => (self.file, self.unsaved) = (file, None),
                Err(RecvTimeoutError::Timeout) => self.write(),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.write();
        self.back_up();
    }

    /// A backup that cannot be taken is no reason to interrupt a story.
    fn back_up(&mut self) {
        _ = Backups::of(self.file.path(), &self.backups).take(&self.file);
        self.backed_up = Instant::now();
    }

    fn gather(&mut self, record: Record) {
        self.gathered += 1;
        self.due.get_or_insert_with(|| Instant::now() + GATHERING);
        match &mut self.unsaved {
            Some(unsaved) => unsaved.absorb(record),
            None => self.unsaved = Some(record),
        }
    }

    fn write(&mut self) {
        let failure = self.unsaved.as_ref().and_then(|record| self.file.save(record).err());
        self.due = failure.is_some().then(|| Instant::now() + BETWEEN_TRIES);
        if failure.is_none() {
            self.unsaved = None;
            self.waiting.fetch_sub(std::mem::take(&mut self.gathered), Ordering::Relaxed);
        }
        *lock(&self.failure) = failure;
        (self.wake)();
        if self.unsaved.is_none() && self.backed_up.elapsed() >= BETWEEN_BACKUPS {
            self.back_up();
        }
    }
}
