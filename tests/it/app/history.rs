//! The history that the charts are drawn from.

use talesift::story::{Autoplay, Picking, Story};
use talesift::view::{Character, Event, History};

#[test]
fn replays_the_charges_that_the_world_had_at_each_turn() {
    let (pack, layers) = talesift::store::load_pack(None).unwrap();
    let mut story = Story::new(pack, layers, None, 7).unwrap();
    let (player, mut seen) = (Autoplay { picking: Picking::Random }, Vec::new());
    for _ in 0..30 {
        player.prepare(&mut story).unwrap();
        player.pick(&mut story).unwrap();
        let world = story.world();
        for (a, b) in Character::ids(world).flat_map(|a| Character::ids(world).map(move |b| (a, b))) {
            seen.push((a, b, Event::ids(world).count(), world.charge(a, b)));
        }
    }
    let history = History::of(story.world());
    assert!(seen.iter().any(|&(.., charge)| charge != 0));
    for (a, b, moment, charge) in seen {
        assert_eq!(history.charge(a, b, moment), charge, "{a} of {b} at {moment}");
    }
}
