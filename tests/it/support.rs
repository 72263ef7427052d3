//! What many tests share: the real binary in a folder of its own, and a small story to play by hand.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command as Process, Stdio};

use serde_json::Value as Json;
use talesift::simulation::ScenePlan;
use talesift::store::{StoryFile, load_pack, read_pack};
use talesift::story::{Command, Field, Step, Story};
use talesift::suggest::Aim;
use talesift::vocabulary::Kind;
use talesift::world::{Deed, Id};

pub fn fixture(path: &str) -> String {
    format!("{}/tests/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A temporary folder to run the binary in, and another that stands for the user's own.
pub struct Desk(tempfile::TempDir, tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Desk {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Copies a pack.
    pub fn copy(&self, from: &str, to: &str) -> &Desk {
        for (path, text) in &read_pack(from.as_ref()).unwrap().files {
            self.write(&format!("{to}/{path}"), &**text);
        }
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Process {
        let mut process = Process::new(env!("CARGO_BIN_EXE_talesift"));
        process.args(arguments).current_dir(self.0.path());
        process.env(if cfg!(target_os = "macos") { "HOME" } else { "XDG_DATA_HOME" }, self.1.path());
        process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        process
    }

    pub fn pipe(&self, arguments: &[&str], input: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let done = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: done.status.code(), out: text(done.stdout), err: text(done.stderr) }
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.pipe(arguments, "")
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{arguments:?} failed: {}", ran.err);
        ran.out
    }

    /// A command must fail with status 1, and say all of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], words: &[&str]) {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(1), "{arguments:?}: {}", ran.err);
        for word in words {
            assert!(ran.err.contains(word), "`{word}` is not in: {}", ran.err);
        }
    }
}

pub fn json_lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A story of the pack in `tests/packs/parlour`, played by name.
pub struct Parlour(pub Story);

impl Parlour {
    /// With a scene open for `cast`.
    pub fn with(cast: &[&str]) -> Parlour {
        Parlour::from_pack(fixture("packs/parlour").as_ref(), cast)
    }

    pub fn from_pack(folder: &Path, cast: &[&str]) -> Parlour {
        let (pack, layers) = load_pack(Some(folder)).unwrap();
        let mut parlour = Parlour(Story::new(pack, layers, None, 1).unwrap());
        let plan = ScenePlan { cast: parlour.people(cast), goals: vec![], ..parlour.0.propose_scene() };
        parlour.apply(Command::OpenScene(plan));
        parlour
    }

    #[track_caller]
    pub fn apply(&mut self, command: Command) {
        self.0.apply(command).unwrap();
    }

    pub fn who(&self, name: &str) -> Id {
        self.0.world().all(Kind::Character).find(|&who| self.0.world().name(who) == name).unwrap()
    }

    pub fn people(&self, names: &[&str]) -> Vec<Id> {
        names.iter().map(|name| self.who(name)).collect()
    }

    pub fn aim(&mut self, goals: &[&str]) {
        let aims = goals.iter().map(|goal| Aim::parse(goal, self.0.world(), self.0.rulebook()).unwrap());
        self.apply(Command::SetGoals(aims.collect()));
    }

    /// The candidate that is "ACTOR action TARGET", if there is one.
    pub fn deed(&self, words: &str) -> Option<Deed> {
        let [actor, name, target] = words.split(' ').collect::<Vec<_>>()[..] else { panic!("{words}") };
        let mut deeds = self.0.offer().candidates.iter().map(|candidate| &candidate.deed);
        let found = deeds.find(|deed| {
            let action = self.0.rulebook().pack.action(deed.action);
            (&*action.name, deed.actor(), action.target.and_then(|at| deed.entity(at)))
                == (name, self.who(actor), Some(self.who(target)))
        });
        found.cloned()
    }

    #[track_caller]
    pub fn play(&mut self, words: &str) -> Id {
        self.apply(Command::Pick(self.deed(words).unwrap_or_else(|| panic!("`{words}` is not on offer"))));
        let Some(&Step::Turn { event, .. }) = self.0.steps().next_back() else { panic!("no turn was taken") };
        event
    }

    pub fn write(&mut self, at: Id, text: &str) {
        self.apply(Command::Write { at, field: Field::Prose, text: text.into() });
    }

    /// As `a.tale`.
    pub fn save(&mut self, desk: &Desk) -> StoryFile {
        StoryFile::create(&desk.path("a.tale"), &self.0.take_all()).unwrap()
    }

    pub fn reopened(desk: &Desk) -> Parlour {
        Parlour(StoryFile::open(&desk.path("a.tale")).unwrap().1)
    }

    pub fn regard(&self, source: &str, target: &str) -> i64 {
        self.0.world().charge(self.who(source), self.who(target))
    }

    pub fn five(&self) -> Vec<String> {
        self.0.offer().five.iter().map(|suggestion| suggestion.text.to_string()).collect()
    }
}
