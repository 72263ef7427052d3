//! The open country: regions as patches with fractal edges, what grows in them, and winding paths.

use std::f32::consts::TAU;

use epaint::{Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use noise_functions::{Noise, Perlin};

use super::layout::{Layout, terrain};
use super::{INK, Lettering, Map, Patch, scenery};
use crate::pack::Terrain;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World, mix};

const EDGE_POINTS: usize = 120;
/// The grid that features are scattered on, and how many there can be in a very large map.
const PITCH: f32 = 17.0;
const MOST_FEATURES: f32 = 9000.0;

/// About −1 to 1.
fn fractal(seed: u64, at: Vec2) -> f32 {
    Perlin.fbm(4, 0.55, 2.1).seed(seed as i32).sample2([at.x, at.y]) * 1.8
}

/// From 0 to 1.
fn unit(seed: u64, salt: u64) -> f32 {
    (mix(seed, salt) % 4096) as f32 / 4096.0
}

/// Each half is bent at its middle, by less each time.
fn wind(from: Pos2, to: Pos2, seed: u64, depth: u32, points: &mut Vec<Pos2>) {
    if depth == 0 {
        return points.push(to);
    }
    let middle = from.lerp(to, 0.5) + (to - from).rot90() * (unit(seed, 0) - 0.5) * 0.09 * depth as f32;
    wind(from, middle, mix(seed, 1), depth - 1, points);
    wind(middle, to, mix(seed, 2), depth - 1, points);
}

/// Every way that is not inside one building.
pub(super) fn paths(map: &mut Map, world: &World, layout: &Layout, seed: u64) {
    let end = |place: Id| {
        let spot = layout.places.iter().find(|known| known.0 == place)?.1;
        Some(if layout.is_room(place) { spot.center() } else { spot.center_top() + vec2(0.0, 8.0) })
    };
    for (from, exit) in world.all(Kind::Way).filter_map(|way| world.way(way)) {
        let is_indoors =
            layout.is_room(from) && world.reference(from, attr::REGION) == world.reference(exit.to, attr::REGION);
        let Some((start, finish)) = end(from).zip(end(exit.to)).filter(|_| !is_indoors) else { continue };
        let mut points = vec![start];
        wind(start, finish, mix(seed, exit.way.0 as u64), 5, &mut points);
        map.shapes.extend(Shape::dashed_line(&points, Stroke::new(1.7, INK), 6.0, 4.5));
        map.clear.extend(points.iter().map(|&point| Rect::from_center_size(point, Vec2::splat(8.0))));
        let is_seen = |point: &&Pos2| layout.places.iter().all(|(_, spot)| !spot.expand(8.0).contains(**point));
        let seen: Vec<_> = points.iter().filter(is_seen).collect();
        map.ways.push((exit.way, seen.get(seen.len() / 2).map_or(points[16], |&&point| point)));
    }
}

impl Patch {
    fn holds(&self, point: Pos2) -> bool {
        let at =
            ((point - self.centre).angle().rem_euclid(TAU) / TAU * EDGE_POINTS as f32).round() as usize % EDGE_POINTS;
        point.distance(self.centre) < self.edge[at].distance(self.centre) - 7.0
    }
}

fn patch(areas: &[Rect], kind: Terrain, roughness: f32, seed: u64, within: Rect) -> Patch {
    let centre = areas.iter().fold(Rect::NOTHING, |all, &area| all.union(area)).center();
    let point = |step: usize| {
        let out = Vec2::angled(TAU * step as f32 / EDGE_POINTS as f32);
        let reach = |area: &Rect| (area.center() - centre).dot(out) + 0.62 / (out / area.size()).length();
        let reach = areas.iter().map(reach).fold(20.0, f32::max)
            * (1.0 + (0.06 + 0.3 * roughness) * fractal(seed, out * (0.9 + roughness)));
        within.clamp(centre + out * reach)
    };
    Patch { centre, edge: (0..EDGE_POINTS).map(point).collect(), fill: scenery::wash(kind) }
}

pub(super) fn regions(map: &mut Map, world: &World, layout: &Layout, seed: u64) {
    let (mut kinds, within) = (Vec::new(), map.bounds.shrink(11.0));
    let areas = |region| {
        layout
            .sites
            .iter()
            .filter(|site| site.region == Some(region) && !site.is_built)
            .map(|site| site.area)
            .collect::<Vec<_>>()
    };
    let mut regions: Vec<_> =
        world.all(Kind::Region).map(|region| (region, areas(region))).filter(|(_, areas)| !areas.is_empty()).collect();
    // The widest lie under the rest.
    regions.sort_by_key(|(_, areas)| -(areas.iter().fold(Rect::NOTHING, |all, &area| all.union(area)).area() as i64));
    for (region, areas) in &regions {
        let [roughness, density] = [attr::ROUGHNESS, attr::DENSITY]
            .map(|attr| world.int(*region, attr).unwrap_or_default().clamp(0, 100) as f32 / 100.0);
        let kind = terrain(world, *region);
        map.patches.push(patch(areas, kind, roughness, mix(seed, region.0 as u64), within));
        kinds.push((kind, density));
        let name = world.name(*region).to_uppercase();
        let rect = |down: f32| {
            Rect::from_center_size(areas[0].center() + vec2(0.0, down), Map::extent(&name, Lettering::Region))
        };
        let inside = |rect: Rect| {
            rect.translate(vec2(
                (within.left() + 8.0 - rect.left()).max(0.0) + (within.right() - 8.0 - rect.right()).min(0.0),
                0.0,
            ))
        };
        let crowding = |rect: &Rect| {
            map.clear
                .iter()
                .filter(|other| other.intersects(*rect))
                .map(|other| other.intersect(*rect).area() as i64)
                .sum::<i64>()
        };
        let best = [0.0, -52.0, 48.0, -70.0, 66.0].map(rect).map(inside).into_iter().min_by_key(crowding);
        best.into_iter().for_each(|rect| map.label(rect.center(), &name, Lettering::Region));
    }
    for (at, Patch { centre, edge, .. }) in map.patches.iter().enumerate() {
        let is_bare = |point: Pos2| {
            within.shrink(0.5).contains(point) && !map.patches[at + 1..].iter().any(|above| above.holds(point))
        };
        for (ring, (scale, width)) in scenery::shores(kinds[at].0).iter().enumerate() {
            let point = |step: usize| centre.lerp(edge[step % EDGE_POINTS], *scale);
            let steps = (0..EDGE_POINTS).filter(|&step| is_bare(edge[step]) && (ring == 0 || step % 7 < 5));
            map.shapes.extend(steps.map(|step| Shape::line_segment([point(step), point(step + 1)], (*width, INK))));
        }
    }
    let (ground, pitch) = (within.shrink(14.0), PITCH.max((within.area() / MOST_FEATURES).sqrt()));
    let mut features = Vec::new();
    for (row, column) in (0..(ground.height() / pitch) as u64)
        .flat_map(|row| (0..(ground.width() / pitch) as u64).map(move |column| (row, column)))
    {
        let salt = mix(seed, row << 20 | column);
        let at = ground.min + vec2(column as f32 + unit(salt, 1), row as f32 + unit(salt, 2)) * pitch;
        let Some((kind, density)) = map.patches.iter().rposition(|patch| patch.holds(at)).map(|at| kinds[at]) else {
            continue;
        };
        let (size, rate) = scenery::habit(kind);
        let stands = Rect::from_min_max(pos2(at.x - size.x / 2.0, at.y - size.y), pos2(at.x + size.x / 2.0, at.y));
        let thickness = rate * (0.15 + density) * (1.0 + 0.7 * fractal(seed, at.to_vec2() / 90.0));
        if unit(salt, 3) < thickness
            && within.contains_rect(stands)
            && !map.clear.iter().any(|clear| clear.intersects(stands))
        {
            features.push((at, kind, unit(salt, 4)));
        }
    }
    // What is nearer hides what is behind it.
    features.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    features.into_iter().for_each(|(at, kind, variety)| scenery::draw(map, kind, at, variety));
}
