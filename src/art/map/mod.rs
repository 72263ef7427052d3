//! The map, drawn from a story's regions, places and ways and from its seed.

mod building;
mod layout;
mod scenery;
mod terrain;

use epaint::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use self::layout::Layout;
use super::rgb;
use crate::world::{Id, World, capitalised};

pub const PAPER: Color32 = rgb(0xf1e6cc);
pub const INK: Color32 = rgb(0x45362a);
/// The inside of a room, and the halo that keeps a label clear of what is behind it.
pub const FLOOR: Color32 = rgb(0xfbf5e4);
const MARGIN: f32 = 34.0;

/// A wash of colour whose whole edge can be seen from its centre.
pub struct Patch {
    pub centre: Pos2,
    pub edge: Vec<Pos2>,
    pub fill: Color32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lettering {
    Title,
    Region,
    Place,
    Note,
}

impl Lettering {
    pub fn size(self) -> f32 {
        [27.0, 14.0, 15.5, 12.5][self as usize]
    }
}

/// One line of words, centred on a point.
pub struct Label {
    pub at: Pos2,
    pub text: String,
    pub lettering: Lettering,
}

/// Patches are drawn first, then shapes, then labels.
pub struct Map {
    pub bounds: Rect,
    pub patches: Vec<Patch>,
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
    /// Where each place is, and where a way would be marked if it were blocked.
    pub places: Vec<(Id, Rect)>,
    pub ways: Vec<(Id, Pos2)>,
    /// What scenery must keep clear of.
    clear: Vec<Rect>,
}

impl Map {
    pub fn of(world: &World, seed: u64, title: &str) -> Map {
        let layout = Layout::of(world);
        let (patches, shapes, labels, ways, clear) = Default::default();
        let mut map = Map {
            bounds: layout.bounds().expand(MARGIN),
            patches,
            shapes,
            labels,
            places: layout.places.clone(),
            ways,
            clear,
        };
        map.bounds.min.y -= 64.0;
        map.bounds = map
            .bounds
            .expand2(vec2((map.bounds.height() * 1.3).max(620.0) - map.bounds.width(), 0.0).max(Vec2::ZERO) / 2.0);
        map.label(
            map.bounds.center_top() + vec2(0.0, 42.0),
            &title.chars().take(48).collect::<String>(),
            Lettering::Title,
        );
        let rose = map.emptiest_corner(&layout);
        map.clear.push(Rect::from_center_size(rose, Vec2::splat(104.0)));

        terrain::paths(&mut map, world, &layout, seed);
        layout.buildings.iter().for_each(|building| building::draw(&mut map, world, building));
        for &(place, spot) in layout.places.iter().filter(|(place, _)| !layout.is_room(*place)) {
            let at = spot.center_top() + vec2(0.0, 8.0);
            map.shapes.extend([
                Shape::circle_filled(at, 7.0, FLOOR),
                Shape::circle_stroke(at, 6.5, (1.4, INK)),
                Shape::circle_filled(at, 3.0, INK),
            ]);
            map.name(world, place, at + vec2(0.0, 19.0), 22);
            map.clear.push(spot.shrink2(vec2(22.0, 0.0)));
        }
        let built = std::mem::take(&mut map.shapes);
        terrain::regions(&mut map, world, &layout, seed);
        map.shapes.extend(built);
        map.compass(rose);
        map.shapes.push(Shape::rect_stroke(map.bounds.shrink(6.0), 0, (2.4, INK), StrokeKind::Middle));
        map.shapes.push(Shape::rect_stroke(map.bounds.shrink(11.0), 0, (0.8, INK), StrokeKind::Middle));
        map
    }

    fn extent(text: &str, lettering: Lettering) -> Vec2 {
        let breadth = if lettering == Lettering::Region { 0.82 } else { 0.54 };
        vec2(text.chars().count() as f32 * breadth, 1.2) * lettering.size()
    }

    fn label(&mut self, at: Pos2, text: &str, lettering: Lettering) {
        self.clear.push(Rect::from_center_size(at, Map::extent(text, lettering)));
        self.labels.push(Label { at, text: text.into(), lettering });
    }

    /// A place's name, as a map has it, in one line of so many letters or in two.
    fn name(&mut self, world: &World, place: Id, at: Pos2, widest: usize) {
        let name = world.name(place);
        let name = capitalised(name.strip_prefix("the ").unwrap_or(&name));
        let middle = name.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(name.len() / 2));
        let lines = middle
            .filter(|_| name.chars().count() > widest)
            .map_or(vec![&*name], |at| vec![&name[..at], &name[at + 1..]]);
        for (row, line) in lines.into_iter().enumerate() {
            let cut = line.char_indices().nth(widest + 3).map_or(line.into(), |(end, _)| format!("{}…", &line[..end]));
            self.label(at + vec2(0.0, 15.5 * row as f32), &cut, Lettering::Place);
        }
    }

    fn emptiest_corner(&self, layout: &Layout) -> Pos2 {
        let inner = self.bounds.shrink(70.0);
        let room = |corner: &Pos2| {
            layout
                .sites
                .iter()
                .map(|site| site.area.distance_to_pos(*corner) + site.area.center().distance(*corner) / 20.0)
                .fold(f32::MAX, f32::min)
        };
        let corners = [inner.left_top(), inner.right_top(), inner.left_bottom(), inner.right_bottom()];
        corners.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(inner.min)
    }

    fn compass(&mut self, centre: Pos2) {
        self.shapes.push(Shape::circle_stroke(centre, 21.0, (0.8, INK)));
        for (point, length) in
            [1, 3, 5, 7].map(|point| (point, 20.0)).into_iter().chain([0, 2, 4, 6].map(|point| (point, 34.0)))
        {
            let along = Vec2::angled(point as f32 * std::f32::consts::FRAC_PI_4);
            for (side, fill) in [(1.0, INK), (-1.0, FLOOR)] {
                let shoulder = centre + (along + along.rot90() * side) * length / 6.0;
                self.line_round(vec![centre, centre + along * length, shoulder], fill, 0.7);
            }
        }
        self.label(pos2(centre.x, centre.y - 44.0), "N", Lettering::Region);
    }

    fn line(&mut self, points: impl Into<Vec<Pos2>>, width: f32) {
        self.shapes.push(Shape::line(points.into(), Stroke::new(width, INK)));
    }

    /// A convex figure. Its outline is a line of its own, since the corners of a filled one would be drawn as spikes.
    fn line_round(&mut self, points: Vec<Pos2>, fill: Color32, width: f32) {
        self.shapes.push(Shape::convex_polygon(points.clone(), fill, Stroke::NONE));
        for (at, &from) in points.iter().enumerate() {
            self.line([from, points[(at + 1) % points.len()]], width);
        }
    }
}
