//! A game that tells the sifter what happens, and hears back when a story starts, completes or falls through.
//!
//!     cargo run --example follow

use talesift::sift::{Chronicle, Match, Rules};

const RULES: &str = "
    (pattern payback
      (event ?blow where tag: harm, actor: ?bully, target: ?victim)
      (event ?reply where tag: harm, actor: ?victim, target: ?bully)
      (unless-event where tag: amends, actor: ?bully, target: ?victim))";

const LOG: [[&str; 3]; 4] =
    [["Odile", "harm", "Bram"], ["Noor", "harm", "Ilse"], ["Noor", "amends", "Ilse"], ["Bram", "harm", "Odile"]];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::parse("feud.sift", RULES)?;
    let mut chronicle = Chronicle::new();
    for pattern in rules.patterns() {
        chronicle.follow(pattern)?;
        pattern.partials().try_for_each(|partial| chronicle.follow(partial).map(drop))?;
    }
    for (id, [actor, tag, target]) in (1..).zip(LOG) {
        println!("{id}. {actor} -> {target}: {tag}");
        let changes = chronicle.add(id, [("type", "event"), ("actor", actor), ("tag", tag), ("target", target)])?;
        for found in changes.gained() {
            report(if found.pattern().stages_done().is_some() { "brewing" } else { "complete" }, found);
        }
        changes.lost().for_each(|found| report("fell through", found));
    }
    Ok(())
}

fn report(news: &str, found: Match) {
    let bindings: Vec<_> = found.bindings().map(|(name, value)| format!("{name} {value}")).collect();
    println!("   {} {news}: {}", found.pattern().name(), bindings.join(", "));
}
