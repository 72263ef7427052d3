//! How each kind of country looks: its wash, its edge, and the small drawings that are scattered over it.

use std::f32::consts::PI;

use epaint::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::{FLOOR, INK, Map};
use crate::art::rgb;
use crate::pack::Terrain::{self, *};

pub(super) fn wash(kind: Terrain) -> Color32 {
    rgb(match kind {
        Woods => 0xd9dbb0,
        Mountains => 0xe2d6bf,
        Hills => 0xe6dfb4,
        Water => 0xc3d8d6,
        Ice => 0xe2ebe6,
        Snow => 0xf8f5ec,
        Fields | Garden => 0xe3e4b8,
        Marsh => 0xd5dcc0,
        Desert => 0xf0dcae,
        Town | Building | Ship => 0xe8d8ba,
    })
}

/// The lines round it, each as a part of the way out to its edge, and a width.
pub(super) fn shores(kind: Terrain) -> &'static [(f32, f32)] {
    match kind {
        Water => &[(1.0, 1.5), (0.93, 0.6), (0.85, 0.4)],
        Ice | Garden => &[(1.0, 0.6)],
        _ => &[],
    }
}

/// A feature's size, and how likely each point of the grid is to have one.
pub(super) fn habit(kind: Terrain) -> (Vec2, f32) {
    match kind {
        Woods => (vec2(12.0, 20.0), 1.0),
        Mountains => (vec2(40.0, 32.0), 0.4),
        Hills => (vec2(30.0, 10.0), 0.35),
        Town | Building | Ship => (vec2(16.0, 16.0), 0.5),
        Garden | Marsh | Fields => (vec2(10.0, 10.0), 0.55),
        Water | Ice | Snow | Desert => (vec2(20.0, 8.0), 0.33),
    }
}

/// One feature, standing at `at`. `variety` is from 0 to 1.
pub(super) fn draw(map: &mut Map, kind: Terrain, at: Pos2, variety: f32) {
    let scale = 0.8 + 0.45 * (variety * 7.0).fract();
    let points = |steps: &[(f32, f32)]| steps.iter().map(|&(x, y)| at + vec2(x, -y) * scale).collect::<Vec<_>>();
    let hump = |half: f32, height: f32| {
        (0..=8)
            .map(|step| step as f32 / 8.0)
            .map(|t| (half * (2.0 * t - 1.0), height * (PI * t).sin()))
            .collect::<Vec<_>>()
    };
    let fill = |map: &mut Map, steps: &[(f32, f32)], colour| {
        map.shapes.push(Shape::convex_polygon(points(steps), colour, Stroke::NONE))
    };
    match kind {
        Woods if variety < 0.6 => {
            map.line(points(&[(0.0, 0.0), (0.0, 4.0)]), 1.2);
            map.line_round(points(&[(-6.5, 3.0), (0.0, 14.0), (6.5, 3.0)]), rgb(0x93a273), 0.8);
            map.line_round(points(&[(-4.5, 10.0), (0.0, 21.0), (4.5, 10.0)]), rgb(0xa3b181), 0.8);
        }
        Woods | Garden if kind == Woods || variety < 0.4 => {
            let (radius, height) = if kind == Woods { (7.0, 11.5) } else { (4.2, 5.0) };
            let crown = at - vec2(0.0, height * scale);
            map.line([at, crown], 1.2);
            map.shapes.extend([
                Shape::circle_filled(crown, radius * scale, rgb(0xb4bd87)),
                Shape::circle_stroke(crown, radius * scale, (0.8, INK)),
            ]);
        }
        Mountains => {
            let peak = (variety * 8.0 - 4.0, 32.0);
            fill(map, &[(-23.0, 0.0), peak, (23.0, 0.0)], FLOOR);
            fill(map, &[(5.0, 0.0), (-1.0, 13.0), peak, (23.0, 0.0)], rgb(0xc2b196));
            map.line(points(&[(-23.0, 0.0), (-12.0, 13.0), peak]), 1.3);
            map.line(points(&[peak, (12.0, 15.0), (23.0, 0.0)]), 1.3);
            map.line(points(&[peak, (2.0, 20.0), (-1.0, 13.0), (4.0, 3.0)]), 0.7);
        }
        Hills => {
            fill(map, &hump(16.0, 10.0), wash(kind));
            map.line(points(&hump(16.0, 10.0)), 1.1);
            [5.0, 9.0].into_iter().for_each(|x| map.line(points(&[(x, 10.5 - x * 0.6), (x - 2.0, 1.0)]), 0.5));
        }
        Water => map.line(
            points(
                &(0..=12).map(|x| (x as f32 * 1.5 - 9.0, (x as f32 * PI / 4.0).sin().abs() * -2.2)).collect::<Vec<_>>(),
            ),
            0.7,
        ),
        Ice if variety < 0.5 => {
            map.line(points(&[(-11.0, 2.0), (-4.0, 0.0), (0.0, 4.0), (6.0, 1.0), (12.0, 3.0)]), 0.6)
        }
        Ice => map.line_round(points(&[(-8.0, 0.0), (-4.0, 7.0), (1.0, 10.0), (8.0, 0.0)]), FLOOR, 0.7),
        Snow | Desert => {
            map.line(points(&hump(11.0, 3.5)), 0.6);
            map.line(points(&[(4.0, -3.0), (13.0, -2.5)]), 0.4);
        }
        Town | Building | Ship => {
            map.line_round(points(&[(-6.0, 0.0), (-6.0, 8.0), (6.0, 8.0), (6.0, 0.0)]), FLOOR, 0.8);
            map.line_round(points(&[(-8.0, 8.0), (0.0, 15.0), (8.0, 8.0)]), rgb(0xbf8563), 0.8);
            map.line(points(&[(0.0, 0.0), (0.0, 4.0)]), 1.6);
        }
        Woods | Garden | Fields | Marsh => {
            [-3.0, 0.0, 3.0]
                .into_iter()
                .for_each(|x: f32| map.line(points(&[(x * 0.4, 0.0), (x, 6.0 - x.abs() * 0.5)]), 0.6));
            if kind == Marsh {
                map.line(points(&[(-7.0, -1.5), (7.0, -1.5)]), 0.5);
            }
        }
    }
}
