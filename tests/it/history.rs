//! The one history of prose and play, against a model that keeps a whole copy of the page for every step.

use std::collections::BTreeMap;

use talesift::prose::Finder;
use talesift::store::StoryFile;
use talesift::story::{Command, Fate, Field, Step};
use talesift::world::{Chance, Id, Purpose, Sheet};

use crate::support::{Desk, Parlour};

#[derive(Clone, Debug, PartialEq)]
struct Page {
    name: String,
    /// By the ids of the story and of each turn, which are in order.
    prose: BTreeMap<Id, String>,
}

/// Every page that undo and redo can reach, and which of them is showing.
#[derive(Clone)]
struct Telling(Vec<Page>, usize);

impl Telling {
    fn page(&self) -> &Page {
        &self.0[self.1]
    }

    fn step(&mut self, page: Page) {
        self.0.truncate(self.1 + 1);
        self.0.push(page);
        self.1 += 1;
    }

    fn edit(&mut self, change: impl FnOnce(&mut Page)) {
        let mut page = self.page().clone();
        change(&mut page);
        if page != *self.page() {
            self.step(page);
        }
    }
}

fn page_of(game: &Parlour, ada: Id) -> Page {
    let turns = game.0.steps().filter_map(|step| if let Step::Turn { event, .. } = *step { Some(event) } else { None });
    let prose = turns.chain([Id::STORY]).map(|at| (at, game.0.words(at, Field::Prose).to_owned()));
    Page { name: game.0.world().name(ada), prose: prose.collect() }
}

fn last_turn(game: &Parlour) -> Id {
    let Some(&Step::Turn { event, .. }) = game.0.steps().next_back() else { panic!("no turn was taken") };
    event
}

fn type_each(game: &mut Parlour, at: Id, texts: impl IntoIterator<Item = impl Into<String>>) {
    texts.into_iter().for_each(|text| game.apply(Command::Type { at, field: Field::Prose, text: text.into() }));
}

fn earlier(game: &Parlour) -> Vec<String> {
    game.0.earlier_words().into_iter().map(|(written, _)| written.text).collect()
}

#[test]
fn any_writing_replacing_renaming_undoing_branching_and_reopening_is_as_the_model_has_it() {
    const WORDS: [&str; 5] = ["cat", "dog", "été", "猫", "owl"];
    for seed in 0..24 {
        let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
        let (mut file, ada, mut chance) = (game.save(&desk), game.who("Ada"), Chance::new(seed, 0, Purpose::Picking));
        let (mut tellings, mut current) = (vec![Telling(vec![page_of(&game, ada)], 0)], 0);
        let mut replaced = Vec::new();
        for count in 0..120 {
            let (branches, telling) = (tellings.len(), &mut tellings[current]);
            let page = telling.page().clone();
            let at = *page.prose.keys().nth(chance.below(page.prose.len())).unwrap();
            let [one, other] = [(); 2].map(|()| WORDS[chance.below(WORDS.len())]);
            match chance.below(12) {
                0 | 1 => {
                    let Some(idea) = game.0.offer().five.first().cloned() else { continue };
                    game.apply(Command::Pick(idea.deed));
                    telling.edit(|page| _ = page.prose.insert(last_turn(&game), String::new()));
                }
                2 | 3 => {
                    let text = format!("{}{one} met {}. ", page.prose[&at], page.name);
                    // Passing the pen parts this run of keys from the last.
                    game.apply(Command::PassPen);
                    let ends = (page.prose[&at].len() + 1..=text.len()).filter(|&end| text.is_char_boundary(end));
                    for end in ends {
                        type_each(&mut game, at, [&text[..end]]);
                        (chance.below(40) == 0).then(|| file.save(&game.0.take_unsaved()).unwrap());
                    }
                    telling.edit(|page| _ = page.prose.insert(at, text));
                }
                4 => {
                    let text = format!("{other} {count}, and no {one}. ");
                    game.write(at, &text);
                    telling.edit(|page| _ = page.prose.insert(at, text));
                }
                5 => {
                    game.apply(Command::Rewrite(game.0.replacements(&Finder::name(one), other)));
                    replaced.extend(page.prose.values().filter(|text| one != other && text.contains(one)).cloned());
                    telling.edit(|page| page.prose.values_mut().for_each(|text| *text = text.replace(one, other)));
                }
                6 => {
                    let sheet = Sheet { name: format!("Ida{count}x"), ..Sheet::of(game.0.world(), ada) };
                    telling.edit(|new| {
                        new.prose.values_mut().for_each(|text| *text = text.replace(&page.name, &sheet.name));
                        new.name.clone_from(&sheet.name);
                    });
                    game.apply(Command::Cast { who: Some(ada), rewrites: game.0.sure_renamings(ada, &sheet), sheet });
                }
                7 if telling.1 > 0 => {
                    game.apply(Command::Undo);
                    telling.1 -= 1;
                }
                8 if telling.1 + 1 < telling.0.len() => {
                    game.apply(Command::Redo);
                    telling.1 += 1;
                }
                9 => {
                    let before = Some(at).filter(|&at| at != Id::STORY);
                    game.apply(Command::WhatIf { before, name: String::new() });
                    let is_before = |page: &&Page| before.is_none_or(|at| !page.prose.contains_key(&at));
                    let kept: Vec<_> = telling.0[..=telling.1].iter().take_while(is_before).cloned().collect();
                    let mut new = Telling(kept.clone(), kept.len() - 1);
                    new.edit(|fork| {
                        fork.prose.iter_mut().for_each(|(at, text)| text.clone_from(&page.prose[at]));
                        fork.name.clone_from(&page.name);
                    });
                    tellings.push(new);
                    current = branches;
                }
                10 => {
                    current = chance.below(branches);
                    game.apply(Command::Switch(current));
                }
                11 => {
                    file.save(&game.0.take_unsaved()).unwrap();
                    (file, game.0) = StoryFile::open(&desk.path("a.tale")).unwrap();
                }
                _ => {}
            }
            assert_eq!(page_of(&game, ada), *tellings[current].page(), "seed {seed}, step {count}");
        }
        let findable = [earlier(&game), page_of(&game, ada).prose.into_values().collect()].concat();
        let standing = tellings.iter().flat_map(|telling| telling.page().prose.values());
        for text in replaced.iter().chain(standing).filter(|text| !text.is_empty()) {
            assert!(findable.iter().any(|found| found.contains(text.trim())), "seed {seed}: {text}");
        }
    }
}

#[test]
fn a_replacement_is_undone_after_typing_and_its_old_words_are_kept() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let at = game.play("Ada scold Ben");
    game.write(at, "A cat.");
    game.apply(Command::Rewrite(game.0.replacements(&Finder::name("cat"), "dog")));
    type_each(&mut game, at, ["A dog.x"]);
    assert_eq!(earlier(&game), ["A cat."]);
    for text in ["A dog.", "A cat.", ""] {
        game.apply(Command::Undo);
        assert_eq!(game.0.words(at, Field::Prose), text);
    }
}

#[test]
fn an_edit_stays_in_its_telling_and_is_offered_to_the_other() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let [first, second] = ["Ada scold Ben", "Ben scold Ada"].map(|words| game.play(words));
    game.write(first, "Shoes.");
    game.apply(Command::AddPassage { after: Some(first), recalls: None });
    let Some(&Step::Passage { at: added, .. }) = game.0.steps().next_back() else { panic!() };
    game.write(added, "Rain.");
    game.apply(Command::WhatIf { before: Some(second), name: String::new() });
    assert_eq!((game.0.words(first, Field::Prose), game.0.word_count()), ("Shoes.", 2));
    game.write(first, "Shoes. And socks.");
    game.apply(Command::Switch(0));
    assert_eq!(game.0.words(first, Field::Prose), "Shoes.");
    let (offered, fate) = game.0.earlier_words().remove(0);
    assert_eq!((&*offered.text, fate), ("Shoes. And socks.", Fate::InTelling(1)));
}

#[test]
fn typing_is_undone_a_sentence_at_a_time() {
    let (mut game, text) = (Parlour::with(&["Ada", "Ben"]), "“Go.” He went off. Hello");
    type_each(&mut game, Id::STORY, (1..=text.len()).filter_map(|end| text.get(..end)));
    for text in ["“Go.” He went off. ", "“Go.” ", ""] {
        game.apply(Command::Undo);
        assert_eq!(game.0.words(Id::STORY, Field::Prose), text);
    }
}

#[test]
fn what_is_cut_from_a_passage_is_kept_and_a_mended_slip_is_not() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let (at, whole) = (game.play("Ada scold Ben"), "The kettle boiled, and nobody moved.");
    let backspaced = (10..whole.len()).rev().map(|end| &whole[..end]);
    let texts = ["The ketl", "The ket", whole].into_iter().chain(backspaced);
    type_each(&mut game, at, texts.chain(["The kettle sang.", "N", "No.", ""]));
    game.save(&desk);
    assert_eq!(earlier(&Parlour::reopened(&desk)), ["No.", "The kettle sang.", whole]);
}

#[test]
fn playing_on_after_the_end_keeps_what_was_written_since() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let at = game.play("Ada scold Ben");
    game.apply(Command::EndStory);
    game.write(at, "Revised at the end.");
    game.apply(Command::PlayOn);
    assert_eq!((game.0.has_ended(), game.0.words(at, Field::Prose)), (false, "Revised at the end."));
    game.apply(Command::OpenScene(game.0.propose_scene()));
}
