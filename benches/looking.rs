//! What it costs to play a turn and roll it back: `cargo bench --bench looking`.

use std::time::Instant;

use talesift::store::load_pack;
use talesift::story::{Autoplay, Picking, Story};
use talesift::suggest::Pool;

fn main() {
    let (pack, player) = (load_pack(None).unwrap().0, Autoplay { picking: Picking::Top });
    let mut story = Story::new(pack, Vec::new(), None, 1).unwrap();
    for turn in [300, 3000] {
        while story.world().time() < turn {
            player.prepare(&mut story).unwrap();
            player.pick(&mut story).unwrap();
        }
        player.prepare(&mut story).unwrap();
        let deeds: Vec<_> = story.offer().candidates.iter().take(100).map(|each| each.deed.clone()).collect();
        let mut times = [0.0; 3];
        story.look_ahead(|simulation| {
            for deed in &deeds {
                let (mark, start) = (simulation.mark(), Instant::now());
                simulation.play(deed, None).unwrap();
                let played = start.elapsed();
                simulation.rank(Pool::Scene);
                let ranked = start.elapsed();
                simulation.roll_back(mark);
                let spent = [played, ranked - played, start.elapsed() - ranked];
                times.iter_mut().zip(spent).for_each(|(total, each)| *total += each.as_secs_f64() * 1000.0);
            }
        });
        let [play, rank, back] = times.map(|total| total / deeds.len() as f64);
        println!("turn {turn}: {play:.2} ms to play a turn, {rank:.2} ms to rank the next, {back:.3} ms to roll back");
    }
}
