//! Turns a request into the command that the window would give, or reads the story for it.

use serde_json::{Value as Json, json};

use super::request::{self, Number, Request, ids};
use crate::cli::play::Offered;
use crate::export;
use crate::narrate::Text;
use crate::perform::{OwnEvent, Verdict};
use crate::prose::Finder;
use crate::sift::{Chronicle, LogOptions, Rules};
use crate::simulation::{Refusal, ScenePlan, require};
use crate::story::{
    Addition, Arrangement, Autoplay, Chapter, Command, Entry, Fate, Field, Furnishing, NewThing, Picking, Previously,
    Revision, Step, Story,
};
use crate::suggest::{Aim, Suggestion, Weight};
use crate::vocabulary::{Kind, WayToPlay, attr};
use crate::world::{Arrival, Deed, Id, Sheet, Tie};

fn offered(ideas: &[Suggestion]) -> Json {
    json!(ideas.iter().map(Offered::from).collect::<Vec<_>>())
}

fn goals(story: &Story, typed: &[String]) -> Result<Vec<Aim>, Refusal> {
    typed.iter().map(|text| Aim::parse(text, story.world(), story.rulebook()).map_err(Refusal)).collect()
}

pub fn answer(story: &mut Story, request: Request) -> Result<Json, Refusal> {
    let command = match request {
        Request::Offer {} => {
            if !story.has_ended() {
                Autoplay { picking: Picking::Top }.prepare(story)?;
            }
            let scene = story.world().open_scene();
            return Ok(json!({"offered": offered(&story.offer().five), "scene": scene, "ended": story.has_ended()}));
        }
        Request::Search { text, page } => {
            let (ideas, found) = story.search(&text, page);
            let why_not = (found == 0).then(|| crate::workshop::hindrance(story, &text)).flatten();
            return Ok(
                json!({"offered": offered(&ideas), "found": found, "why_not": why_not.map(|why| why.to_string())}),
            );
        }
        Request::Page {} => return Ok(page(story)),
        Request::Outline {} => return Ok(outline(story)),
        Request::EarlierWords {} => return Ok(earlier_words(story)),
        Request::Sift { rules } => return sift(story, &rules).map_err(|error| Refusal(error.to_string())),
        Request::Goals { goals: typed } => {
            Autoplay::aim(story, goals(story, &typed)?)?;
            return Ok(json!({"goals": progress(story)}));
        }
        request => command(story, request)?,
    };
    let is_of_branch = matches!(command, Command::WhatIf { .. } | Command::Switch(_) | Command::DropBranch(_));
    let is_of_cast = matches!(command, Command::Cast { who: None, .. } | Command::Arrive(_));
    let is_new_step = !is_of_branch && !matches!(command, Command::Undo | Command::Redo | Command::PlayOn);
    let changed = if let Command::Rewrite(rewrites) = &command { Some(rewrites.len()) } else { None };
    let added = match command {
        Command::Furnish(Furnishing::Add { kind, .. }) => Some(kind),
        Command::Pin(_) => Some(Kind::Pin),
        _ => None,
    };
    let resting = match command {
        Command::Revise(Revision::Reword(at, _) | Revision::Hide(at) | Revision::Unmake(at)) => {
            Some(story.resting_on(at))
        }
        _ => None,
    };
    let steps = story.steps().len();
    story.apply(command)?;
    let mut fields = match story.steps().next_back().filter(|_| is_new_step && story.steps().len() > steps) {
        Some(Step::Turn { event, .. } | Step::Insert { event, .. }) => json!({"event": event}),
        Some(Step::Scene { scene }) => json!({"scene": scene}),
        Some(Step::SceneEnd { meanwhile, .. }) => json!({"meanwhile": meanwhile}),
        Some(Step::Ending { epilogues }) => json!({"epilogues": epilogues}),
        Some(Step::Passage { at, .. }) => json!({"at": at}),
        _ if is_of_branch => json!({"branch": story.branch()}),
        _ => json!({}),
    };
    if is_of_cast {
        fields["who"] = json!(story.world().all(Kind::Character).next_back());
    }
    added.into_iter().for_each(|kind| fields["id"] = json!(story.world().all(kind).next_back()));
    resting.into_iter().for_each(|beats| fields["resting"] = json!(beats));
    changed.into_iter().for_each(|count| fields["passages"] = json!(count));
    Ok(fields)
}

/// The deed with this number, from 1, on a page of the five or of a search.
fn idea(story: &Story, number: usize, search: &str, page: usize) -> Result<Deed, Refusal> {
    require(story.world().open_scene().is_some(), "no scene is open; ask for an offer first")?;
    let ideas = if search.is_empty() && page == 0 { story.offer().five.clone() } else { story.search(search, page).0 };
    let idea = number.checked_sub(1).and_then(|at| ideas.get(at)).map(|idea| idea.deed.clone());
    idea.ok_or_else(|| Refusal(format!("there is no idea {number}: {} are on offer, from 1", ideas.len())))
}

fn command(story: &Story, request: Request) -> Result<Command, Refusal> {
    let (world, id) = (story.world(), |number: Option<Number>| number.map(Number::id));
    let newcomer = |sheet: request::Sheet| sheet.over(Sheet::newcomer(world, story.rulebook()));
    let change = |who: Id, sheet: request::Sheet| {
        let sheet = sheet.over(Sheet::of(world, who));
        Command::Cast { who: Some(who), rewrites: story.sure_renamings(who, &sheet), sheet }
    };
    Ok(match request {
        Request::Pick { number, search, page, grades, reason } => {
            let deed = idea(story, number, &search, page)?;
            match grades {
                Some(grades) => Command::Judge(deed, Verdict { grades, reason }),
                None => Command::Pick(deed),
            }
        }
        Request::Write { at, text, field } => {
            let field = field.unwrap_or(Field::Prose);
            let is_on_page = || story.outline(true).into_iter().any(|entry| entry.at() == Some(at.id()));
            match field {
                Field::Prose => {
                    require(is_on_page(), "that is not on the page; prose goes under a beat, a scene or a passage")?
                }
                Field::Title => require(
                    at.id() == Id::STORY || world.is(at.id(), Kind::Scene),
                    "only the story and its scenes have titles",
                )?,
                Field::Note => {}
                Field::Narration => return Err(Refusal("a model's draft is written with `narrate`".into())),
            }
            Command::Write { at: at.id(), field, text }
        }
        Request::Narrate { at, text } => Command::Narrate(at.id(), text),
        Request::Replace { find, with, match_case, whole_words } => {
            require(!find.is_empty(), "`find` is empty")?;
            Command::Rewrite(story.replacements(&Finder { sought: find, minds_case: match_case, whole_words }, &with))
        }
        Request::AddPassage { after, recalls } => Command::AddPassage { after: id(after), recalls: id(recalls) },
        Request::Strike { at } => Command::Strike(at.id()),
        Request::AcceptSpelling { word } => Command::AcceptSpelling(word),
        Request::Language { tag } => Command::SetLanguage(tag),
        Request::Colour { on } => Command::SetColour(on),
        Request::Premise { text } => Command::Furnish(Furnishing::Premise(text)),
        Request::Furnish { kind, name, at } => {
            Command::Furnish(Furnishing::Add { kind: Furnishing::KINDS[kind as usize], name, at: id(at) })
        }
        Request::WriteOut { what } => Command::Furnish(Furnishing::WriteOut(what.id())),
        Request::Rename { who, name: Some(name), surname: None }
            if Furnishing::KINDS.iter().any(|&kind| world.is(who.id(), kind)) =>
        {
            Command::Furnish(Furnishing::Rename(who.id(), name))
        }
        Request::Reword { at, text } => Command::Revise(Revision::Reword(at.id(), text)),
        Request::Remove { at, world: false } => Command::Revise(Revision::Hide(at.id())),
        Request::Remove { at, world: true } => Command::Revise(Revision::Unmake(at.id())),
        Request::Move { at, after } => Command::Revise(Revision::Move { at: at.id(), after: after.id() }),
        Request::Pin { number, search } => Command::Pin(idea(story, number, &search, 0)?),
        Request::Suspect { player, who } => Command::Suspect(player, who.id()),
        Request::Unpin { pin } => Command::Unpin(pin.id()),
        Request::PlayPinned { pin } => Command::PlayPinned(pin.id()),
        Request::Ways { ways } => {
            Command::Arrange(Arrangement::Ways(ways.into_iter().map(|way| WayToPlay::ALL[way as usize]).collect()))
        }
        Request::Own { who, player } => Command::Arrange(Arrangement::Own(who.id(), player)),
        Request::PrivateAim { player, goal } => {
            Command::Arrange(Arrangement::Aim(player, goals(story, &[goal])?.remove(0)))
        }
        Request::Veto { player, number } => Command::Arrange(Arrangement::Veto(player, idea(story, number, "", 0)?)),
        Request::Undo {} => Command::Undo,
        Request::Redo {} => Command::Redo,
        Request::WhatIf { before, name } => Command::WhatIf { before: id(before), name },
        Request::Switch { branch } => Command::Switch(branch),
        Request::NameBranch { branch, name } => Command::NameBranch(branch, name),
        Request::DropBranch { branch } => Command::DropBranch(branch),
        Request::OpenScene { cast, place, goals: typed, hour } => {
            let plan = match typed {
                Some(typed) => story.plan_scene(goals(story, &typed)?, &[]),
                None => story.propose_scene(),
            };
            Command::OpenScene(ScenePlan {
                cast: cast.map_or(plan.cast, ids),
                place: id(place).unwrap_or(plan.place),
                goals: plan.goals,
                hour: hour.unwrap_or(plan.hour),
            })
        }
        Request::Recast { cast } => Command::Recast(ids(cast)),
        Request::EndScene {} => Command::EndScene,
        Request::EndStory {} => Command::EndStory,
        Request::PlayOn {} => Command::PlayOn,
        Request::Lead { who } => Command::SetLead(who.id()),
        Request::Length { length } => length.into(),
        Request::Weigh { goal, weight } => Command::Weigh(goal.id(), Weight::ALL[weight as usize]),
        Request::Pause { goal, paused } => Command::Pause(goal.id(), paused),
        Request::Ban { action, banned } => Command::Ban(action, banned),
        Request::Avoid { tag, avoided } => Command::Avoid(tag, avoided),
        Request::Rename { who, name, surname } => {
            change(who.id(), request::Sheet { name, surname, ..Default::default() })
        }
        Request::Character { who: Some(who), sheet } => change(who.id(), sheet),
        Request::Character { who: None, sheet } => {
            Command::Cast { who: None, sheet: newcomer(sheet), rewrites: Vec::new() }
        }
        Request::Arrive { sheet, line, ties } => {
            let ties = ties.into_iter().map(|(other, score, did)| (other.id(), score, did)).collect();
            Command::Arrive(Arrival { sheet: newcomer(sheet), line, ties })
        }
        Request::Relate { holder, of, roles, forgotten, feeling } => {
            let tie = Tie::of(world, holder.id(), of.id());
            Command::Relate(Tie { roles: roles.unwrap_or(tie.roles), forgotten: ids(forgotten), feeling, ..tie })
        }
        Request::Invent { actor, target, line, did, gist, tags, causes, impressions, after } => {
            let impressions =
                impressions.into_iter().map(|(holder, of, score)| (holder.id(), of.id(), score)).collect();
            let event = OwnEvent {
                actor: actor.id(),
                target: id(target),
                line,
                did,
                gist,
                tags,
                causes: ids(causes),
                impressions,
            };
            match id(after) {
                Some(after) => Command::Revise(Revision::Insert { event, after }),
                None => Command::Invent(event),
            }
        }
        Request::Add { rules, actions, things } => {
            let things =
                things.into_iter().map(|(name, at, is_fixed)| NewThing { name, at: at.id(), is_fixed }).collect();
            Command::Add(Addition { rules, actions, things })
        }
        Request::Players { names } => Command::SetPlayers(names),
        Request::PassPen {} => Command::PassPen,
        Request::Offer {}
        | Request::Search { .. }
        | Request::Page {}
        | Request::Outline {}
        | Request::EarlierWords {}
        | Request::Sift { .. }
        | Request::Goals { .. } => {
            unreachable!("`answer` takes these")
        }
    })
}

fn progress(story: &Story) -> Vec<Json> {
    let goals = story.offer().goals.iter();
    goals.map(|goal| json!({"id": goal.id, "title": goal.title.to_string(), "done": goal.done, "stages": goal.stages, "lost": goal.is_lost})).collect()
}

fn page(story: &Story) -> Json {
    let world = story.world();
    let entry = |entry: Entry| {
        let at = entry.at()?;
        let (kind, line) = match entry {
            Entry::Passage(passage) => ("passage", passage.event.map(|event| world.telling(event).whole().to_string())),
            Entry::Scene(_) => ("scene", Some(story.title(at))),
            _ => ("story", Some(story.title(at))),
        };
        Some(json!({"at": at, "kind": kind, "line": line, "prose": story.words(at, Field::Prose)}))
    };
    let person = |who| json!({"id": who, "name": world.name(who), "surname": world.stored(who, attr::SURNAME)});
    let branches = story.branches().iter().enumerate().map(|(number, branch)| branch.title(number));
    json!({
        "page": story.outline(false).into_iter().filter_map(entry).collect::<Vec<_>>(),
        "cast": world.all(Kind::Character).map(person).collect::<Vec<_>>(),
        "goals": progress(story),
        "question": world.central_question().map(|words| words.to_string()),
        "tally": story.offer().direction.tally.iter().map(|words| world.render(words).to_string()).collect::<Vec<_>>(),
        "players": story.players(),
        "pen": story.pen(),
        "pinned": story.pinned().iter().map(|pin| json!({"id": pin.id, "text": pin.telling.whole().to_string(), "on_offer": pin.deed.is_some()})).collect::<Vec<_>>(),
        "private_aims": story.private_aims(),
        "branches": branches.collect::<Vec<_>>(),
        "branch": story.branch(),
        "ended": story.has_ended(),
    })
}

fn outline(story: &Story) -> Json {
    let words = |text: Option<Text>| text.map(|text| text.to_string());
    let scene = |each: Chapter| json!({"at": each.scene, "title": story.title(each.scene), "question": words(each.question), "answer": words(each.answer), "words": each.words});
    let previously = story.previously().map(|Previously { so_far, open }| {
        let [so_far, open] = [so_far, open].map(|texts| texts.iter().map(Text::to_string).collect::<Vec<_>>());
        json!({"so_far": so_far, "open": open})
    });
    json!({"scenes": story.chapters().into_iter().map(scene).collect::<Vec<_>>(), "previously": previously})
}

fn earlier_words(story: &Story) -> Json {
    let all = story.earlier_words().into_iter().map(|(written, fate)| {
        let branch = if let Fate::InTelling(number) = fate { Some(number) } else { None };
        json!({"at": written.at, "field": written.field, "text": written.text, "line": written.line, "branch": branch})
    });
    json!({"earlier": all.collect::<Vec<_>>()})
}

fn sift(story: &Story, rules: &str) -> Result<Json, crate::sift::Error> {
    let rules = Rules::parse("rules", rules)?;
    let mut chronicle =
        Chronicle::read_for(&rules, "story", export::chronicle(story).as_bytes(), &LogOptions::default())?;
    let (mut warnings, mut matches) = (chronicle.warnings(&rules), Vec::new());
    for pattern in rules.patterns() {
        let found = chronicle.sift(pattern)?;
        warnings.extend(found.warnings());
        for each in found.iter() {
            let bindings =
                each.bindings().map(|(name, value)| (name.into(), serde_json::to_value(value).unwrap_or_default()));
            matches.push(json!({"pattern": pattern.name(), "bindings": bindings.collect::<serde_json::Map<_, _>>()}));
        }
    }
    Ok(json!({"matches": matches, "warnings": warnings.iter().map(ToString::to_string).collect::<Vec<_>>()}))
}
