//! Times the sifter in process: `cargo bench --bench sift [-- crepe|logs|follow|chain]`.

mod history;
mod peer;

use std::time::Instant;

use history::History;
use talesift::sift::{Chronicle, Rules};

const EVENTS: usize = 100_000;
const ROUNDS: usize = 5;

/// The least milliseconds that `work` takes on what `prepare` makes, and its result.
fn best<T, R>(rounds: usize, prepare: impl Fn() -> T, work: impl Fn(&mut T) -> R) -> (f64, R) {
    let timed = |_| {
        let (mut input, start) = (prepare(), Instant::now());
        let result = work(&mut input);
        (start.elapsed().as_secs_f64() * 1000.0, result)
    };
    (0..rounds).map(timed).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// Planning and building indexes count as evaluation.
fn counts(rules: &Rules, chronicle: &mut Chronicle) -> Vec<usize> {
    chronicle.sift_all(rules.patterns()).unwrap().iter().map(|matches| matches.len()).collect()
}

fn against_crepe(rules: &Rules) {
    let history = History::new(EVENTS as u32, 50);
    let (ours, counts) = best(ROUNDS, || history.chronicle(EVENTS), |chronicle| counts(rules, chronicle));
    let relations = peer::Relations::of(&history);
    println!("evaluation, {EVENTS} events: {ours:.1} ms for {counts:?}");
    for (name, peer) in [("direct", peer::direct::counts as fn(&_) -> _), ("searching", peer::searching::counts)] {
        let (theirs, their_counts) = best(3, || (), |()| peer(&relations));
        assert_eq!(counts, their_counts);
        println!("  crepe, {name}: {theirs:.0} ms, {:.1}x", theirs / ours);
    }
}

fn logs(rules: &Rules) {
    for cast in [3, 50, 5000] {
        let [small, large] = [EVENTS, 10 * EVENTS].map(|events| {
            let log = History::new(events as u32, cast).log();
            best(ROUNDS, || (), |()| counts(rules, &mut Chronicle::read("log", log.as_bytes()).unwrap())).0
        });
        let ratio = large / small;
        println!(
            "reading and sifting, cast of {cast}: {small:.0} ms for {EVENTS} events, {ratio:.1}x for ten times as many"
        );
    }
}

fn following(rules: &Rules) {
    const ADDED: usize = 10_000;
    let means = [10_000, 1_000_000].map(|events| {
        let history = History::new((events + ADDED) as u32, 50);
        let added: Vec<_> = history.events[events..].iter().map(|event| (event.id, event.facts())).collect();
        let prepare = || {
            let mut chronicle = history.chronicle(events - 1000);
            rules.patterns().for_each(|pattern| _ = chronicle.follow(pattern).unwrap());
            // The first changes make their plans and indexes, as those of a running game did long ago.
            for event in &history.events[events - 1000..events] {
                chronicle.add(event.id.into(), event.facts()).unwrap();
            }
            chronicle
        };
        let add_all = |chronicle: &mut Chronicle| -> usize {
            let add =
                |(id, facts): &(u32, Vec<_>)| chronicle.add((*id).into(), facts.clone()).unwrap().gained().count();
            added.iter().map(add).sum()
        };
        let (time, gained) = best(3, prepare, add_all);
        let mean = time * 1000.0 / ADDED as f64;
        println!("adding an event to {events}: {mean:.2} µs ({gained} new matches in {ADDED} events)");
        mean
    });
    println!("  ratio: {:.2}x", means[1] / means[0]);
}

fn chain() {
    for step in ["[?e cause ?s] (led-to ?c ?s)", "[?s cause ?c] (led-to ?s ?e)", "(led-to ?c ?s) (led-to ?s ?e)"] {
        let [short, long] = [100_000, 1_000_000].map(|length: i64| {
            let text = format!(
                "(rule (led-to ?c ?e) [?e cause ?c]) (rule (led-to ?c ?e) {step}) (pattern p (led-to ?c {length}))"
            );
            let rules = Rules::parse("chain.sift", &text).unwrap();
            let prepare = || {
                let mut chronicle = Chronicle::new();
                (1..=length).for_each(|id| _ = chronicle.add(id, [("cause", id - 1)]).unwrap());
                chronicle
            };
            let (time, found) =
                best(3, prepare, |chronicle| chronicle.sift(rules.pattern("p").unwrap()).unwrap().len());
            assert_eq!(found as i64, length);
            time
        });
        println!("chain by {step}: {short:.0} ms for 100,000 causes, {long:.0} ms for a million");
    }
}

fn main() {
    let rules = Rules::parse("patterns.sift", include_str!("patterns.sift")).unwrap();
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    type Part = fn(&Rules);
    let parts: [(&str, Part); 4] =
        [("crepe", against_crepe), ("logs", logs), ("follow", following), ("chain", |_| chain())];
    for (_, part) in parts.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|word| word == name)) {
        part(&rules);
    }
}
