//! Saves a story as it is played, on a thread of its own. What cannot be saved goes to a rescue copy, and is tried again.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Backups, Error, Rescue, StoryFile, Trouble, unused_path};
use crate::story::{Record, Story};

/// How long keystrokes are gathered into one transaction.
const GATHERING: Duration = Duration::from_millis(400);
const BETWEEN_TRIES: Duration = Duration::from_secs(3);
const BETWEEN_BACKUPS: Duration = Duration::from_secs(10 * 60);

/// Every saver of the process, for when that is told to stop.
static RUNNING: Mutex<Vec<Weak<Sender<Message>>>> = Mutex::new(Vec::new());

enum Message {
    Save(Record),
    Flush(Sender<()>),
    /// Write the whole story to a new file, and carry on there.
    Move(PathBuf, Sender<Result<(), Error>>),
    Stop,
}

/// How saving stands.
#[derive(Clone, Default)]
pub struct Saving {
    pub path: PathBuf,
    /// Why the last try failed, until one succeeds.
    pub failure: Option<Error>,
    /// Whether a rescue copy has all that the story's own file lacks.
    pub is_rescued: bool,
    /// The file that the story was in until another version took its place.
    pub left: Option<PathBuf>,
    /// How many records have been sent and are not yet in the file.
    pub waiting: usize,
}

pub struct Saver {
    messages: Arc<Sender<Message>>,
    saving: Arc<Mutex<Saving>>,
    scribe: Option<JoinHandle<()>>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn flush(messages: &Sender<Message>) -> Option<()> {
    let (done, wait) = mpsc::channel();
    messages.send(Message::Flush(done)).ok()?;
    wait.recv().ok()
}

/// From now on, a signal that ends the process waits until every story is in its file or its rescue copy.
pub fn save_on_signals() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
        std::thread::spawn(move || {
            for signal in signals.forever() {
                lock(&RUNNING).iter().filter_map(Weak::upgrade).for_each(|messages| _ = flush(&messages));
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    Ok(())
}

impl Saver {
    /// `folder` is the app's own, for backups and rescue copies. `wake` is called after each try at saving.
    pub fn start(file: StoryFile, story: &Story, folder: PathBuf, wake: impl Fn() + Send + 'static) -> Saver {
        let (messages, inbox) = mpsc::channel();
        let saving = Saving { path: file.path().into(), failure: file.check_writable().err(), ..Saving::default() };
        let (messages, saving) = (Arc::new(messages), Arc::new(Mutex::new(saving)));
        let scribe = Scribe {
            whole: story.whole(),
            unsaved: None,
            due: None,
            gathered: 0,
            rescue: Rescue::new(&folder),
            saving: saving.clone(),
            file,
            folder,
            backed_up: Instant::now(),
            wake: Box::new(wake),
        };
        let mut running = lock(&RUNNING);
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&messages));
        Saver { messages, saving, scribe: Some(std::thread::spawn(move || scribe.run(&inbox))) }
    }

    pub fn saving(&self) -> Saving {
        lock(&self.saving).clone()
    }

    /// Forgets the file that was left, once the players have been told.
    pub fn dismiss_left(&self) {
        lock(&self.saving).left = None;
    }

    fn stopped(&self) -> Error {
        let mut saving = lock(&self.saving);
        let error = Error::at(&saving.path, "saving has stopped");
        (saving.failure, saving.is_rescued) = (Some(error.clone()), false);
        error
    }

    pub fn save(&self, story: &mut Story) {
        lock(&self.saving).waiting += 1;
        if self.messages.send(Message::Save(story.take_unsaved())).is_err() {
            self.stopped();
        }
    }

    /// Waits until everything is in the file, or has failed to get there.
    pub fn flush(&self) -> Result<(), Error> {
        flush(&self.messages).ok_or_else(|| self.stopped())?;
        self.saving().failure.map_or(Ok(()), Err)
    }

    /// Writes the whole story to a new file, and saves there from now on.
    pub fn save_copy(&self, path: &Path) -> Result<(), Error> {
        let (done, wait) = mpsc::channel();
        _ = self.messages.send(Message::Move(path.into(), done));
        wait.recv().map_err(|_| self.stopped())?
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
    /// Copies are made from this, and never from a file that something else may have changed.
    whole: Record,
    unsaved: Option<Record>,
    due: Option<Instant>,
    /// How many records are in `unsaved`.
    gathered: usize,
    rescue: Rescue,
    saving: Arc<Mutex<Saving>>,
    folder: PathBuf,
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
                Ok(Message::Move(path, done)) => {
                    // The old file gets all that it can, but its failing is the usual reason for a copy.
                    self.write();
                    let moved = self.move_to(&path);
                    moved.iter().for_each(|()| self.report(None));
                    _ = done.send(moved);
                }
                Err(RecvTimeoutError::Timeout) => self.write(),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.write();
        self.back_up();
    }

    /// A backup that cannot be taken is no reason to interrupt a story.
    fn back_up(&mut self) {
        _ = Backups::of(self.file.path(), &self.folder).take(&self.file, &self.whole);
        self.backed_up = Instant::now();
    }

    fn gather(&mut self, record: Record) {
        self.gathered += 1;
        let soon = Instant::now() + GATHERING;
        self.due = Some(self.due.map_or(soon, |due| due.min(soon)));
        self.whole.absorb(record.clone());
        self.rescue.fall_behind();
        match &mut self.unsaved {
            Some(unsaved) => unsaved.absorb(record),
            None => self.unsaved = Some(record),
        }
    }

    fn move_to(&mut self, path: &Path) -> Result<(), Error> {
        self.file = StoryFile::create(path, &self.whole)?;
        Ok(())
    }

    fn write(&mut self) {
        let failure = match self.unsaved.as_ref().and_then(|record| self.file.save(record).err()) {
            Some(Trouble::Changed(theirs)) => {
                let moved = self.move_to(&unused_path(&self.file.named("our version")));
                moved.iter().for_each(|()| lock(&self.saving).left = Some(theirs.clone()));
                moved.err().map(|_| Trouble::Changed(theirs).into())
            }
            trouble => trouble.map(Error::from),
        };
        self.report(failure);
        if self.unsaved.is_none() && self.backed_up.elapsed() >= BETWEEN_BACKUPS {
            self.back_up();
        }
    }

    fn report(&mut self, failure: Option<Error>) {
        self.due = failure.is_some().then(|| Instant::now() + BETWEEN_TRIES);
        let (mut is_rescued, mut saved) = (false, 0);
        match (&failure, &self.unsaved) {
            (Some(_), Some(unsaved)) => is_rescued = self.rescue.keep(self.file.path(), &self.whole, unsaved).is_some(),
            _ => {
                self.rescue.discard();
                (self.unsaved, saved) = (None, std::mem::take(&mut self.gathered));
            }
        }
        let mut saving = lock(&self.saving);
        saving.waiting -= saved;
        (saving.path, saving.failure, saving.is_rescued) = (self.file.path().into(), failure, is_rescued);
        drop(saving);
        (self.wake)();
    }
}
