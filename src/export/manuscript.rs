//! A story in reading order, before any format has a say.

use super::Lines;
use crate::story::{Field, Step, Story};
use crate::world::{Id, capitalised, in_words, k, listed};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Title(String),
    Heading(String),
    Subheading(String),
    /// The game's words.
    Line(String),
    Item(String),
    /// The players' words, as they typed them.
    Prose(String),
}

pub fn manuscript(story: &Story, lines: Lines) -> Vec<Block> {
    let world = story.world();
    let passage = |at: Id, line: String| {
        let prose = story.words(at, Field::Prose).trim_end().trim_start_matches(['\n', '\r']);
        let line = (!line.is_empty() && (lines == Lines::All || prose.is_empty())).then_some(Block::Line(line));
        line.into_iter().chain((!prose.is_empty()).then(|| Block::Prose(prose.into())))
    };
    let event = |&event: &Id| passage(event, world.text(event, k::TEXT).to_string());
    let mut blocks = Vec::new();
    for step in story.steps() {
        match step {
            Step::Cast => {
                blocks.push(Block::Title(story.title(Id::STORY)));
                if story.players().iter().zip(1..).all(|(name, number)| *name != format!("Player {number}")) {
                    blocks.push(Block::Line(format!("by {}", listed(story.players().iter().cloned()))));
                }
                blocks.extend(passage(Id::STORY, world.text(Id::STORY, k::PREMISE).to_string()));
                blocks.push(Block::Heading("The cast".into()));
                blocks.extend(world.all(k::CHARACTER).map(|who| Block::Item(world.introduction(who).to_string())));
            }
            &Step::Scene { scene } => {
                let number = capitalised(&in_words(world.int(scene, k::NUMBER).unwrap_or_default()));
                blocks.push(Block::Heading(format!("{number}: {}", story.title(scene))));
                blocks.extend(passage(scene, world.scene_setting(scene).to_string()));
            }
            Step::Turn { event: id, .. } => blocks.extend(event(id)),
            Step::SceneEnd { meanwhile, .. } if !meanwhile.is_empty() => {
                blocks.push(Block::Subheading("Meanwhile".into()));
                blocks.extend(meanwhile.iter().flat_map(event));
            }
            Step::Ending { epilogues } if !epilogues.is_empty() => {
                blocks.push(Block::Heading("Afterwards".into()));
                blocks.extend(epilogues.iter().flat_map(event));
            }
            _ => {}
        }
    }
    blocks
}
