//! The map, as a picture for the front of a book.

use epaint::{Shape, Stroke};

use super::escaped;
use crate::art::map::{FLOOR, INK, Label, Lettering, Map, PAPER};
use crate::art::svg;
use crate::story::Story;
use crate::vocabulary::Kind;
use crate::world::Id;

/// There is none for a scenario that says nothing of where its places are.
pub fn picture(story: &Story, attributes: &str) -> Option<String> {
    let world = story.world();
    let map = (world.all(Kind::Way).len() > 0).then(|| Map::of(world, story.header().seed, &story.title(Id::STORY)))?;
    let patches = map.patches.iter().map(|patch| Shape::convex_polygon(patch.edge.clone(), patch.fill, Stroke::NONE));
    let shapes: Vec<_> =
        [Shape::rect_filled(map.bounds, 0, PAPER)].into_iter().chain(patches).chain(map.shapes).collect();
    let label = |Label { at, text, lettering }: &Label| {
        let style = ["font-weight=\"600\"", "letter-spacing=\"2\"", "font-style=\"italic\"", "font-style=\"italic\""]
            [*lettering as usize];
        let size = lettering.size() * if *lettering == Lettering::Place { 0.92 } else { 1.0 };
        format!(
            r#"<text x="{:.1}" y="{:.1}" font-size="{size:.1}" {style}>{}</text>"#,
            at.x,
            at.y + size / 3.0,
            escaped(text)
        )
    };
    let (labels, area) = (map.labels.iter().map(label).collect::<String>(), map.bounds);
    let [ink, halo] = [INK, FLOOR].map(svg::colour);
    Some(format!(
        r#"<svg {attributes} viewBox="{:.0} {:.0} {:.0} {:.0}" stroke-linecap="round" stroke-linejoin="round"><title>A map of the story</title>{}
<g font-family="Literata, Georgia, serif" text-anchor="middle" fill="{ink}" stroke="{halo}" stroke-width="3" style="paint-order:stroke">{labels}</g></svg>"#,
        area.left(),
        area.top(),
        area.width(),
        area.height(),
        svg::elements(&shapes)
    ))
}
