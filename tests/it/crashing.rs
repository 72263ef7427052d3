//! Kills a process that is writing a story, again and again.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command as Process, Stdio};
use std::time::Duration;

use talesift::store::{Saver, StoryFile};
use talesift::story::{Autoplay, Field, Picking};
use talesift::world::{Id, mix};

use crate::support::{Desk, Parlour};

const KILLS: u64 = 200;
const STORY: &str = "TALESIFT_TEST_STORY";

fn counting_to(last: usize) -> String {
    (1..=last).map(|number| format!("{number} ")).collect()
}

/// Types and plays as the app does, saving as often as it can, and says how many words it has seen saved.
fn write_for_ever(path: &Path) -> ! {
    let (file, story) = StoryFile::open(path).unwrap();
    let (saver, mut game) = (Saver::start(file, &story, path.with_file_name("app"), || {}), Parlour(story));
    let player = Autoplay { picking: Picking::Random };
    loop {
        println!("saved {}", game.0.word_count());
        game.write(Id::STORY, &counting_to(game.0.word_count() + 1));
        if game.0.word_count() % 8 == 0 {
            player.prepare(&mut game.0).unwrap();
            player.pick(&mut game.0).unwrap();
        }
        saver.save(&mut game.0);
        saver.flush().unwrap();
    }
}

#[test]
fn a_kill_at_any_moment_loses_neither_the_file_nor_a_saved_word() {
    if let Some(path) = std::env::var_os(STORY) {
        write_for_ever(path.as_ref());
    }
    let desk = Desk::new();
    Parlour::with(&["Ada", "Ben"]).save(&desk);
    for kill in 0..KILLS {
        let mut writer = Process::new(std::env::current_exe().unwrap());
        writer.args(["a_kill_at_any_moment", "--nocapture"]).env(STORY, desk.path("a.tale")).stdout(Stdio::piped());
        let mut writer = writer.spawn().unwrap();
        let lines = BufReader::new(writer.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut reports = lines.filter_map(|line| line.split_once("saved ")?.1.parse::<usize>().ok());
        // The first report comes before the opening backup, so some kills fall in that.
        let first = reports.nth(kill as usize % 2).expect("the writer starts");
        std::thread::sleep(Duration::from_micros(mix(kill, 1) % 15_000));
        writer.kill().unwrap();
        writer.wait().unwrap();

        let (saved, story) = (reports.last().unwrap_or(first), Parlour::reopened(&desk).0);
        assert!(story.word_count() >= saved, "kill {kill}");
        assert_eq!(story.words(Id::STORY, Field::Prose), counting_to(story.word_count()), "kill {kill}");
        let db = rusqlite::Connection::open(desk.path("a.tale")).unwrap();
        assert_eq!(db.pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0)).unwrap(), "ok");
    }
    assert!(Parlour::reopened(&desk).0.word_count() >= KILLS as usize / 2);
}

#[test]
fn typing_that_never_pauses_still_reaches_the_disk() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let saver = Saver::start(game.save(&desk), &game.0, desk.path("app"), || {});
    let is_on_disk = (1..=6000).any(|words| {
        game.write(Id::STORY, &counting_to(words));
        saver.save(&mut game.0);
        std::thread::sleep(Duration::from_millis(10));
        StoryFile::peek(&desk.path("a.tale")).is_ok_and(|bookmark| bookmark.words > 0)
    });
    assert!(is_on_disk);
}

#[cfg(unix)]
#[test]
fn a_signal_to_stop_waits_until_the_last_words_are_in_the_file_or_a_rescue_copy() {
    use std::os::unix::process::ExitStatusExt;
    if let Some(path) = std::env::var_os(STORY).map(std::path::PathBuf::from) {
        talesift::store::save_on_signals().unwrap();
        let (file, story) = StoryFile::open(&path).unwrap();
        let (saver, mut game) = (Saver::start(file, &story, path.with_file_name("app"), || {}), Parlour(story));
        path.ends_with("gone.tale").then(|| std::fs::remove_file(&path).unwrap());
        game.write(Id::STORY, "Last words.");
        saver.save(&mut game.0);
        signal_hook::low_level::raise(signal_hook::consts::SIGTERM).unwrap();
        loop {
            std::thread::park();
        }
    }
    for (story, kept) in [("a.tale", "a.tale"), ("gone.tale", "app/rescue/gone.tale")] {
        let desk = Desk::new();
        Parlour::with(&["Ada", "Ben"]).save(&desk);
        desk.write("gone.tale", desk.read("a.tale"));
        let mut writer = Process::new(std::env::current_exe().unwrap());
        let status = writer.arg("a_signal_to_stop").env(STORY, desk.path(story)).output().unwrap().status;
        assert_eq!(status.signal(), Some(signal_hook::consts::SIGTERM));
        assert_eq!(StoryFile::peek(&desk.path(kept)).unwrap().words, 2);
    }
}
