//! Plots: their steps, their marks and their endings.

use talesift::pack::{Filler, Plays};
use talesift::store::load_pack;
use talesift::story::{Command, Step};
use talesift::view::{Character, Event, Plot};
use talesift::world::Id;

use crate::support::{Desk, Parlour, fixture};

fn wager() -> Parlour {
    Parlour::from_pack(fixture("packs/wager").as_ref(), &["Ada", "Ben"])
}

fn steps_on_offer(game: &Parlour) -> Vec<String> {
    let mut lines = game.five();
    lines.retain(|line| !line.contains("yawns"));
    lines.sort();
    lines
}

#[track_caller]
fn pick(game: &mut Parlour, line: &str) -> Id {
    let idea = game.0.offer().five.iter().find(|idea| idea.text.to_string() == line);
    game.apply(Command::Pick(idea.unwrap_or_else(|| panic!("`{line}` is not among {:?}", game.five())).deed.clone()));
    *game.0.beats().last().unwrap()
}

#[test]
fn an_early_choice_is_paid_off_in_the_finale_the_aftermath_and_the_epilogue() {
    for (offer, throw, pay, has_epilogue) in [
        ("Ada offers Ben a fair bet.", "Ben beats Ada fairly.", "Ada pays Ben.", false),
        ("Ada offers Ben a bet with loaded dice.", "Ada beats Ben with the loaded dice.", "Ben pays Ada.", true),
    ] {
        let mut game = wager();
        assert_eq!(steps_on_offer(&game).len(), 2);
        let offered = pick(&mut game, offer);
        game.play("Ben yawn Ada");
        let accepted = pick(&mut game, "Ben takes Ada’s bet.");
        game.apply(Command::EndScene);
        game.apply(Command::OpenScene(game.0.propose_scene()));
        assert_eq!(Plot(game.0.world()).schemes_of(game.who("Ben"))[0].1.to_string(), "to win the bet");
        assert_eq!(steps_on_offer(&game), [throw]);
        let thrown = pick(&mut game, throw);
        assert_eq!(Event::new(game.0.world(), thrown).causes().collect::<Vec<_>>(), [offered, accepted]);
        assert_eq!(steps_on_offer(&game), [pay]);
        pick(&mut game, pay);
        game.apply(Command::EndStory);
        let last = Event::new(game.0.world(), *game.0.beats().last().unwrap()).text().to_string();
        assert_eq!(last == "Ada keeps the dice.", has_epilogue);
    }
}

/// Plays the wager out with loaded dice, and gives the second scene's heading.
fn win_the_wager(game: &mut Parlour) -> String {
    pick(game, "Ada offers Ben a bet with loaded dice.");
    pick(game, "Ben takes Ada’s bet.");
    game.apply(Command::EndScene);
    game.apply(Command::OpenScene(game.0.propose_scene()));
    pick(game, "Ada beats Ben with the loaded dice.");
    pick(game, "Ben pays Ada.");
    game.0.world().scene_setting(game.0.world().open_scene().unwrap()).to_string()
}

#[test]
fn a_plot_sets_its_scenes_and_its_finale_is_settled() {
    let mut game = wager();
    assert_eq!(win_the_wager(&mut game), "The attic, at three. Who will win it?");
    let wishes = ["Ada", "Ben"].map(|who| Character::new(game.0.world(), game.who(who)).wishes());
    assert_eq!(wishes, [vec!["another bet"], vec![]]);
}

#[test]
fn a_hurried_plot_tells_what_was_passed_over_and_keeps_its_climax() {
    let mut game = wager();
    pick(&mut game, "Ada offers Ben a bet with loaded dice.");
    game.play("Ben yawn Ada");
    game.apply(Command::EndScene);
    let Some(Step::SceneEnd { meanwhile, .. }) = game.0.steps().next_back() else { panic!("the scene goes on") };
    let told: Vec<_> = meanwhile.iter().map(|&event| Event::new(game.0.world(), event).text().to_string()).collect();
    assert!(told.contains(&"Ben takes Ada’s bet.".into()), "{told:?}");
    game.apply(Command::OpenScene(game.0.propose_scene()));
    assert_eq!(steps_on_offer(&game), ["Ada beats Ben with the loaded dice."]);
}

#[test]
fn a_finished_story_introduces_and_sees_off_only_its_own_people() {
    let (desk, mut game) = (Desk::new(), wager());
    win_the_wager(&mut game);
    game.apply(Command::EndStory);
    drop(game.save(&desk));
    let text = desk.ok(&["export", "a.tale", "--format", "txt"]);
    assert!(text.contains("Ben, guest. Will bet on anything. Wants Ada’s money."), "{text}");
    assert!(text.trim_end().ends_with("[Ben takes up chess.]\n\n[Ada keeps the dice.]"), "{text}");
    assert!(!text.contains("goes home") && !text.contains("Wil, guest"), "{text}");
}

#[test]
fn a_plot_that_never_began_describes_nobody_afterwards() {
    let mut game = wager();
    let ben = game.who("Ben");
    assert!(game.0.world().part_of(ben).is_some());
    game.apply(Command::EndStory);
    assert_eq!(game.0.world().introduction(ben).to_string(), "Ben, guest.");
}

#[test]
fn a_plot_keeps_its_place_through_undo_reopening_and_the_loss_of_a_beat() {
    let (desk, mut game) = (Desk::new(), wager());
    pick(&mut game, "Ada offers Ben a fair bet.");
    game.apply(Command::Undo);
    let offered = pick(&mut game, "Ada offers Ben a bet with loaded dice.");
    game.apply(Command::Revise(talesift::story::Revision::Unmake(offered)));
    drop(game.save(&desk));
    assert_eq!(steps_on_offer(&Parlour::reopened(&desk)), ["Ben takes Ada’s bet."]);
}

#[test]
fn a_beat_that_the_players_avoid_is_not_offered() {
    let mut game = wager();
    game.apply(Command::Avoid("cheating".into(), true));
    assert_eq!(steps_on_offer(&game), ["Ada offers Ben a fair bet."]);
}

#[test]
fn a_slip_in_a_plot_is_named_with_its_line() {
    let source = std::fs::read_to_string(fixture("packs/wager/actions/the-wager.ron")).unwrap();
    for (right, wrong, words) in [
        (r#"needs: ["loaded"], tags"#, r#"needs: ["laoded"], tags"#, "no beat of this plot marks `laoded`"),
        (r#"from: ["offer"]"#, r#"from: ["pay"]"#, "pay"),
        ("the attic", "the atic", "has a place `the atic`"),
        (r#"{"foe": "Will"#, r#"{"fee": "Will"#, "fee"),
        (r#"name: "accept""#, r#"name: "offer""#, "`offer` already names something"),
        (r#"unless: ["loaded"]"#, r#"unless: ["loaded"], needs: ["loaded"]"#, "this beat can never happen"),
    ] {
        let desk = Desk::new();
        desk.copy(&fixture("packs/wager"), "p").write("p/actions/the-wager.ron", source.replace(right, wrong));
        let (ran, line) =
            (desk.run(&["check", "p"]), source.lines().position(|line| line.contains(right)).unwrap() + 1);
        let said = ran.out + &ran.err;
        assert!(said.contains(words) && said.contains(&format!("the-wager.ron:{line}:")), "{said}");
    }
}

#[test]
fn every_built_in_beat_is_stated_plainly_names_its_people_and_asks_the_writer_something() {
    let (pack, _) = load_pack(None).unwrap();
    assert!(pack.plots.len() > 50);
    let beats = pack.plots.iter().flat_map(|plot| plot.script(&pack.report).beats.iter().map(move |beat| (plot, beat)));
    for (plot, beat) in beats {
        let action = &beat.action;
        assert!(
            !action.plain.is_empty() && (action.plays != Plays::Onstage || !action.asks.is_empty()),
            "{}",
            action.name
        );
        let roles = [0].into_iter().chain(action.target).filter_map(|column| match beat.fillers[column] {
            Filler::Role(role) => Some(&plot.cast.columns[role].name),
            _ => None,
        });
        for (role, plain) in roles.flat_map(|role| action.plain.iter().map(move |plain| (role, plain))) {
            let is_named = plain.placeholders().any(|placeholder| placeholder.root == *role);
            assert!(is_named, "{} does not name {role}", action.name);
        }
    }
}
