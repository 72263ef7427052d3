//! Draws a building's floor plans, or a ship's decks: walls, doors and stairs.

use epaint::{Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::layout::Building;
use super::{FLOOR, INK, Lettering, Map};
use crate::art::rgb;
use crate::vocabulary::Kind;
use crate::world::{Id, World};

pub(super) fn draw(map: &mut Map, world: &World, building: &Building) {
    let extent = building.extent();
    if building.is_ship {
        ship(map, extent);
    }
    for &(_, _, room) in building.rooms.iter().filter(|_| !building.is_ship) {
        map.shapes.push(Shape::rect_filled(room.expand(3.0).translate(vec2(3.0, 3.0)), 0, INK.gamma_multiply(0.25)));
    }
    map.shapes.extend(building.rooms.iter().map(|room| Shape::rect_filled(room.2.expand(3.0), 0, INK)));
    for &(place, _, room) in &building.rooms {
        map.shapes.push(Shape::rect_filled(room.shrink(1.0), 0, FLOOR));
        map.name(world, place, room.center_top() + vec2(0.0, 15.0), 13);
    }
    for &(level, floor) in &building.floors {
        map.clear.push(floor.expand(10.0));
        let caption = match level {
            _ if building.is_ship || building.floors.len() == 1 || level == 0 => continue,
            1.. => "above",
            _ => "below",
        };
        map.label(floor.center_top() - vec2(0.0, 14.0), &format!("The floor {caption}"), Lettering::Note);
    }
    let name = building.region.map(|region| world.name(region).to_uppercase()).unwrap_or_default();
    map.label(extent.center_bottom() + vec2(0.0, if building.is_ship { 42.0 } else { 22.0 }), &name, Lettering::Region);

    let room = |place: Id| building.rooms.iter().find(|room| room.0 == place);
    for (from, exit) in world.all(Kind::Way).filter_map(|way| world.way(way)) {
        let Some((&(_, a, here), &(_, b, there))) = room(from).zip(room(exit.to)) else { continue };
        let between = here.center().lerp(there.center(), 0.5);
        let mark = match (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]), a[2].abs_diff(b[2])) {
            (1, 0, 0) => door(map, between, vec2(8.0, 20.0)),
            (0, 1, 0) => door(map, between, vec2(20.0, 8.0)),
            (0, 0, 1) if building.is_ship => stairs(map, between + vec2(43.0, 0.0)),
            (.., 0) => {
                let ends = [here.clamp(there.center()), there.clamp(here.center())];
                map.shapes.extend(Shape::dashed_line(&ends, Stroke::new(1.4, INK), 3.0, 3.0));
                ends.into_iter().for_each(|end| _ = door(map, end, vec2(13.0, 13.0)));
                between
            }
            _ => [here, there].map(|room| stairs(map, room.right_bottom() - vec2(11.0, 15.0)))[1],
        };
        map.ways.push((exit.way, mark));
    }
}

fn door(map: &mut Map, at: Pos2, size: epaint::Vec2) -> Pos2 {
    map.shapes.push(Shape::rect_filled(Rect::from_center_size(at, size), 0, FLOOR));
    at
}

fn stairs(map: &mut Map, at: Pos2) -> Pos2 {
    let flight = Rect::from_center_size(at, vec2(12.0, 20.0));
    map.shapes
        .extend([Shape::rect_filled(flight, 0, FLOOR), Shape::rect_stroke(flight, 0, (0.9, INK), StrokeKind::Middle)]);
    (1..5)
        .map(|step| flight.top() + 4.0 * step as f32)
        .for_each(|y| map.line([pos2(flight.left(), y), pos2(flight.right(), y)], 0.8));
    at
}

/// A hull round the decks, seen from the side with its bow to the east, and bare masts above.
fn ship(map: &mut Map, decks: Rect) {
    let (top, keel) = (decks.top() - 9.0, decks.bottom() + 22.0);
    let (stern, bow) = (pos2(decks.left() - 38.0, top), pos2(decks.right() + 62.0, top));
    let mut ends = [stern, bow + vec2(40.0, -22.0)];
    for (mast, height) in [(0.18, 72.0), (0.5, 98.0), (0.8, 86.0)] {
        let foot = pos2(decks.left() + decks.width() * mast, top);
        let head = foot - vec2(0.0, height);
        map.line([foot, head], 2.6);
        map.line([ends[0], head], 0.6);
        [-16.0, 16.0].into_iter().for_each(|x| map.line([foot + vec2(x, 0.0), head + vec2(0.0, 16.0)], 0.6));
        for (down, half) in [(0.16, 15.0), (0.4, 23.0), (0.66, 31.0)] {
            map.line([-1.0, 1.0].map(|side| head + vec2(side * half, height * down + side * 2.0)), 1.6);
        }
        ends[0] = head;
    }
    map.line(ends, 0.6);
    map.line([bow - vec2(20.0, -8.0), ends[1]], 2.2);
    let curve = |from: Pos2, to: Pos2| {
        (0..=12).map(move |step| step as f32 / 12.0).map(move |t| {
            pos2(from.x + (to.x - from.x) * t.powi(4), from.y + (to.y - from.y) * (1.0 - (1.0 - t).powi(2)))
        })
    };
    let aft: Vec<_> = curve(stern, pos2(decks.left() + 10.0, keel)).collect();
    map.line_round(
        curve(bow, pos2(decks.right() - 20.0, keel)).chain(aft.into_iter().rev()).collect(),
        rgb(0xb9986a),
        2.0,
    );
    map.clear.push(Rect::from_min_max(stern - vec2(0.0, 90.0), pos2(bow.x + 20.0, keel + 6.0)));
}
