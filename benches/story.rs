//! Times the real binary on a long story: `cargo bench --bench story [-- SCENARIO]`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const TURNS: usize = 10_000;
/// How many turns a percentile is taken over.
const WINDOW: usize = 500;
const GOALS: [&str; 3] = ["cast-suspicion *", "escalate-tension * *", "defuse-tension * *"];

/// The seconds that a command takes, and what it prints.
fn talesift(folder: &Path, arguments: &[&str]) -> (f64, String) {
    let start = Instant::now();
    let done = Command::new(env!("CARGO_BIN_EXE_talesift")).current_dir(folder).args(arguments).output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{}", String::from_utf8_lossy(&done.stderr));
    (start.elapsed().as_secs_f64(), String::from_utf8(done.stdout).unwrap())
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| talesift(folder.path(), arguments);
    let scenario = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let cast = |seed: u32| {
        let (story, seed) = (format!("{seed}.tale"), seed.to_string());
        let named = scenario.iter().flat_map(|name| ["--scenario", name]);
        run(&["new", &story, "--seed", &seed].into_iter().chain(named).collect::<Vec<_>>()).0
    };
    println!("new: {:.3} s, the slowest of five seeds", (1..=5).map(cast).fold(0.0, f64::max));
    let rules = folder.path().join("over/rules");
    std::fs::create_dir_all(&rules).unwrap();
    std::fs::write(rules.join("pack.sift"), "(pack (format 1) (extends built-in))").unwrap();
    println!("  with a pack over the built-in one: {:.3} s", run(&["new", "over.tale", "--pack", "over"]).0);

    let turns = TURNS.to_string();
    let goals = GOALS.into_iter().flat_map(|goal| ["--goal", goal]);
    let (_, lines) =
        run(&["autoplay", "1.tale", "--json", "--turns", &turns].into_iter().chain(goals).collect::<Vec<_>>());
    let rank_ms = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["rank_ms"].as_f64().unwrap();
    let times: Vec<f64> = lines.lines().map(rank_ms).collect();
    let [early, late] = [1000, TURNS].map(|turn| {
        let mut window = times[turn - WINDOW..turn].to_vec();
        window.sort_by(f64::total_cmp);
        let (median, high) = (window[WINDOW / 2], window[WINDOW * 95 / 100]);
        println!("rank_ms up to turn {turn}: median {median:.1}, 95th percentile {high:.1}");
        high
    });
    println!("  ratio: {:.2}x", late / early);

    let opening = (0..3).map(|_| run(&["suggest", "1.tale"]).0).fold(f64::MAX, f64::min);
    let megabytes = folder.path().join("1.tale").metadata().unwrap().len() >> 20;
    println!("opening {TURNS} turns ({megabytes} MB) and printing five suggestions: {opening:.2} s");
}
