//! What could happen next: candidates, their ranking by the players' goals, and the reasons for each.

mod aim;
mod because;
mod candidate;
mod casting;
mod direction;
mod episode;
mod foresight;
mod fresh;
mod milestone;
mod nearness;
mod obstacle;
mod offer;
mod plot;
mod preview;
mod progress;
mod pursuit;
mod queries;
mod reasons;
mod score;
mod search;
mod sentence;
mod settlement;
mod spine;
mod stage;
mod thread;
mod typed;
mod weight;

pub use aim::{Aim, Filling, choices, goals_in_play};
pub use candidate::{Candidate, Pool};
pub use casting::keep_plots;
pub use direction::{Direction, Director};
pub use episode::follow_plots;
pub use milestone::{Standing, follow_outline, open_endings, standings};
pub use obstacle::{Obstacle, obstacle};
pub use offer::{Offer, Served, Suggestion};
pub use preview::{Preview, signed};
pub use progress::Progress;
pub use queries::{Queries, compare_rows};
pub use reasons::{Cause, Part, Reasons, causes_of, failure_words};
pub use score::rank;
pub use search::Search;
pub use sentence::Sentence;
pub use settlement::settle;
pub use spine::{choose_spine, spine_fits};
pub use stage::follow_goals;
pub use thread::{ThreadCard, follow_threads, open_threads};
pub use typed::{Typed, read_command, stems};
pub use weight::Weight;

use crate::world::{Chance, Deed};

/// How many of the best candidates a character who is not in the players' hands draws from.
const DRAWN_FROM: usize = 6;

/// One of the best of some ranked candidates, each kind of action counted once and weighted by its score.
pub fn draw(ranked: &[Candidate], chance: &mut Chance) -> Option<Deed> {
    let mut best: Vec<&Candidate> = Vec::new();
    for candidate in ranked {
        if best.len() < DRAWN_FROM && best.iter().all(|other| other.deed.action != candidate.deed.action) {
            best.push(candidate);
        }
    }
    let floor = best.last()?.score - crate::pack::POINT;
    let weights: Vec<usize> = best.iter().map(|candidate| (candidate.score - floor) as usize).collect();
    Some(best[chance.weighted(&weights)?].deed.clone())
}
