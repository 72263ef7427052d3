//! The ways in which two players share a story, and put ideas by.

use talesift::story::{Arrangement, Command};
use talesift::suggest::Aim;
use talesift::vocabulary::WayToPlay;

use crate::support::{Desk, Parlour};

fn playing(way: WayToPlay) -> Parlour {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    game.apply(Command::Arrange(Arrangement::Ways(vec![way])));
    game
}

fn pick_first(game: &mut Parlour) {
    game.apply(Command::Pick(game.0.offer().five[0].deed.clone()));
}

#[test]
fn one_frames_a_scene_and_the_other_decides_it_and_then_they_swap() {
    let mut game = playing(WayToPlay::Framing);
    for wanted in [[0, 0, 0, 0, 1, 1], [1, 1, 1, 1, 0, 0]] {
        for pen in wanted {
            assert_eq!(game.0.pen(), pen);
            pick_first(&mut game);
        }
        game.apply(Command::EndScene);
        game.apply(Command::OpenScene(game.0.propose_scene()));
    }
}

#[test]
fn a_player_is_offered_only_what_their_own_characters_do() {
    let mut game = playing(WayToPlay::OwnCharacters);
    for (who, player) in [("Ada", 0), ("Ben", 1), ("Cy", 1)] {
        game.apply(Command::Arrange(Arrangement::Own(game.who(who), Some(player))));
    }
    let mut pens = Vec::new();
    for turn in 0..6 {
        if turn % 3 == 0 {
            game.apply(Command::PassPen);
        }
        assert!(game.0.offer().five.iter().all(|idea| game.0.owner(idea.deed.actor()) == Some(game.0.pen())));
        pens.push(game.0.pen());
        pick_first(&mut game);
    }
    assert!(pens.contains(&0) && pens.contains(&1));
}

#[test]
fn a_private_aim_tilts_only_its_owners_turns_and_shows_only_at_the_end() {
    let (desk, mut game) = (Desk::new(), playing(WayToPlay::PrivateAims));
    game.apply(Command::PassPen);
    let untilted = game.five();
    game.apply(Command::PassPen);
    let aim = Aim::parse("torment Cy", game.0.world(), game.0.rulebook()).unwrap();
    game.apply(Command::Arrange(Arrangement::Aim(0, aim)));
    let top = &game.0.offer().five[0];
    assert!(
        top.text.to_string().contains(" Cy") && top.goals.is_empty() && game.0.offer().goals.is_empty(),
        "{:?}",
        game.five()
    );
    assert!(!format!("{:?}", game.0.offer().five).contains("hurts"));
    game.apply(Command::PassPen);
    assert_eq!((game.five(), game.0.private_aims()), (untilted, vec![]));
    game.apply(Command::EndStory);
    drop(game.save(&desk));
    assert_eq!(Parlour::reopened(&desk).0.private_aims(), ["Player 1: Torment Cy. Lost."]);
}

#[test]
fn each_can_veto_once_in_a_scene() {
    let mut game = playing(WayToPlay::Veto);
    let [snub, scold] = ["Ada snub Ben", "Ada scold Ben"].map(|words| game.deed(words).unwrap());
    game.apply(Command::Arrange(Arrangement::Veto(1, snub)));
    assert!(game.deed("Ada snub Ben").is_none());
    assert!(game.0.apply(Command::Arrange(Arrangement::Veto(1, scold))).is_err() && game.0.can_veto(0));
    game.apply(Command::EndScene);
    game.apply(Command::OpenScene(talesift::simulation::ScenePlan {
        cast: game.people(&["Ada", "Ben"]),
        ..game.0.propose_scene()
    }));
    assert!(game.0.can_veto(1) && game.deed("Ada snub Ben").is_some());
}

#[test]
fn a_pinned_idea_keeps_its_words_even_when_its_moment_has_passed() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "3"]);
    desk.ok(&["autoplay", "a.tale", "--turns", "2"]);
    let mut game = Parlour::reopened(&desk);
    for idea in [1, 4].map(|at| game.0.offer().five[at].clone()) {
        game.apply(Command::Pin(idea.deed));
        pick_first(&mut game);
        game.apply(Command::PlayPinned(game.0.pinned()[0].id));
        let played = *game.0.beats().last().unwrap();
        // A judged one gains what came of it.
        let told = game.0.world().telling(played);
        assert!(told.statement.to_string().starts_with(&idea.telling.statement.to_string()), "{}", told.statement);
        assert_eq!(told.colour.to_string(), idea.telling.colour.to_string());
        assert!(game.0.pinned().is_empty());
        (0..3).for_each(|_| game.apply(Command::Undo));
    }
}
