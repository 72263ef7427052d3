//! Draws a face from a seed. All measures are in a square of side 100, with the origin at its centre.

use std::cell::RefCell;
use std::f32::consts::{PI, TAU};

use epaint::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::rgb;
use crate::vocabulary::attr;
use crate::world::{Id, World, mix};

const SKINS: [u32; 7] = [0xf6d7bd, 0xeec39f, 0xe2b088, 0xcd9568, 0xb57d52, 0x9a6540, 0x7f5135];
const HAIRS: [u32; 6] = [0x211a17, 0x3d2a1e, 0x6b4226, 0xb5582a, 0xd2a44c, 0x2b2530];
const GREYS: [u32; 3] = [0x8d9099, 0xb9b6b0, 0xdcd8d0];
const CLOTHES: [u32; 11] =
    [0x7b3553, 0x3d6b58, 0xc18a26, 0x3b5b92, 0xb4532f, 0x5d4a8c, 0x2f7f86, 0x6f7a2e, 0x4a4f5a, 0xc0677a, 0x8a6240];
const FEATURES: Color32 = rgb(0x2a1c16);
pub const LINEN: Color32 = rgb(0xf7f2e8);
const BLUSH: Color32 = rgb(0xd9534a);
const GOLD: Color32 = rgb(0xe6b94a);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mood {
    Glad,
    Content,
    #[default]
    Calm,
    Troubled,
    Angry,
}

impl Mood {
    pub fn word(self) -> &'static str {
        ["glad", "content", "calm", "troubled", "angry"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hair {
    Crop,
    Parted,
    Quiff,
    Bald,
    Curls,
    Cloud,
    Bob,
    Long,
    Bun,
    Plait,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Beard {
    Full,
    Moustache,
    Goatee,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    skin: Color32,
    hair: Hair,
    hair_colour: Color32,
    beard: Option<Beard>,
    clothes: Color32,
    collar: u64,
    glasses: bool,
    earrings: bool,
    lined: bool,
    /// Half the width of the head.
    width: f32,
    /// Which way the hair is parted: 1 or −1.
    side: f32,
}

/// What can be said of a face in words.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Looks {
    hair: Cut,
    glasses: bool,
    beard: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Cut {
    Short,
    Long,
    Curly,
    Bald,
}

impl Looks {
    /// The number of the face, from `first` on, that is most like them.
    pub fn portrait(self, seed: u64, first: usize, pronouns: &str, age: i64) -> usize {
        let misses = |&number: &usize| {
            let face = Face::new(seed, number, pronouns, age);
            let cut = match face.hair {
                Hair::Crop | Hair::Parted | Hair::Quiff | Hair::Bob => Cut::Short,
                Hair::Long | Hair::Bun | Hair::Plait => Cut::Long,
                Hair::Curls | Hair::Cloud => Cut::Curly,
                Hair::Bald => Cut::Bald,
            };
            u8::from(cut != self.hair)
                + u8::from(face.glasses != self.glasses)
                + u8::from(face.beard.is_some() != self.beard)
        };
        (first..first + 200).min_by_key(misses).unwrap_or(first)
    }
}

impl Face {
    /// The face of the `number`th character of a cast. Clothes and hair are dealt in turn, so that no two are alike.
    pub fn new(seed: u64, number: usize, pronouns: &str, age: i64) -> Face {
        use Hair::*;
        let own = mix(seed, number as u64 + 1);
        let roll = |purpose: u64, sides: usize| (mix(own, purpose) % sides as u64) as usize;
        let dealt = |purpose: u64, sides: usize| ((mix(seed, purpose) % 1000) as usize + number) % sides;
        let styles: &[Hair] = match pronouns {
            "she" => &[Bob, Bun, Cloud, Long, Curls, Plait, Parted],
            "he" if age > 45 => &[Crop, Bald, Parted, Curls, Quiff],
            "he" => &[Crop, Quiff, Parted, Curls],
            _ => &[Quiff, Bob, Curls, Crop, Cloud, Parted],
        };
        let skin = dealt(101, SKINS.len()) * 3 % SKINS.len();
        let hair_colour = match age > 50 + roll(1, 16) as i64 {
            true => GREYS[roll(2, GREYS.len())],
            false => HAIRS[roll(2, if skin > 3 { 2 } else { HAIRS.len() })],
        };
        let beard = [Beard::Full, Beard::Moustache, Beard::Goatee].get(roll(3, 6)).copied();
        Face {
            skin: rgb(SKINS[skin]),
            hair: styles[dealt(102, styles.len())],
            hair_colour: rgb(hair_colour),
            beard: beard.filter(|_| pronouns == "he" && age >= 20),
            clothes: rgb(CLOTHES[dealt(103, CLOTHES.len())]),
            collar: roll(4, 4) as u64,
            glasses: roll(5, 3) == 0,
            earrings: pronouns != "he" && roll(6, 2) == 0,
            lined: age >= 55,
            width: 20.0 + roll(7, 4) as f32,
            side: if roll(8, 2) == 0 { 1.0 } else { -1.0 },
        }
    }

    pub fn of(world: &World, seed: u64, who: Id) -> Face {
        Face::new(
            seed,
            world.portrait(who),
            &world.stored(who, attr::PRONOUNS),
            world.int(who, attr::AGE).unwrap_or(40),
        )
    }

    pub fn shapes(&self, rect: Rect, mood: Mood, paper: Color32) -> Vec<Shape> {
        let pen =
            Pen { shapes: RefCell::default(), centre: rect.center(), scale: rect.width() / 100.0, side: self.side };
        // Pale hair would be lost on a pale ground.
        let depth = if self.hair_colour.intensity() > 0.65 { 0.48 } else { 0.26 };
        pen.disc(0.0, 0.0, 50.0, paper.lerp_to_gamma(self.clothes, depth));
        self.hair_behind(&pen);
        self.body(&pen);
        for side in [-1.0, 1.0].into_iter().filter(|_| !matches!(self.hair, Hair::Bob | Hair::Long)) {
            pen.disc(side * self.width, -1.0, 4.4, self.skin);
        }
        pen.oval(0.0, -3.0, self.width, 26.0, self.skin);
        self.hair_in_front(&pen);
        self.features(&pen, mood);
        pen.shapes.into_inner()
    }

    fn body(&self, pen: &Pen) {
        // The shoulders are an arc, closed along the rim of the medallion.
        let rim = arc(0.0, 0.0, 50.0, 50.0, 0.27 * PI, 0.73 * PI);
        pen.fill(rim.chain(arc(0.0, 44.0, 34.0, 17.0, 1.12 * PI, 1.88 * PI)), self.clothes);
        let shade = self.skin.lerp_to_gamma(FEATURES, 0.14);
        pen.oval(0.0, 23.0, 8.5, 11.0, shade);
        for side in [-1.0, 1.0].into_iter().filter(|_| self.collar == 1) {
            pen.fill([vec2(0.0, 34.0), vec2(side * 9.0, 25.0), vec2(side * 13.0, 29.0), vec2(side * 8.0, 39.0)], LINEN);
        }
        match self.collar {
            2 => pen.oval(0.0, 29.0, 13.0, 6.0, self.clothes.lerp_to_gamma(LINEN, 0.35)),
            3 => pen.line(arc(0.0, 27.0, 11.0, 9.0, 0.0, PI), 2.4, self.clothes.lerp_to_gamma(FEATURES, 0.4)),
            _ => {}
        }
    }

    fn hair_behind(&self, pen: &Pen) {
        let (w, colour) = (self.width, self.hair_colour);
        match self.hair {
            Hair::Bob | Hair::Long => {
                let end = if self.hair == Hair::Bob { 18.0 } else { 36.0 };
                let hem = arc(0.0, end - 5.0, w + 8.0, 7.0, 0.0, PI);
                pen.fill(arc(0.0, -9.0, w + 7.0, 27.0, PI, TAU).chain(hem), colour);
            }
            Hair::Cloud => {
                pen.disc(0.0, -11.0, 28.0, colour);
                arc(0.0, -10.0, 26.0, 24.0, 0.85 * PI, 2.15 * PI)
                    .step_by(2)
                    .for_each(|at| pen.disc(at.x, at.y, 10.0, colour));
            }
            Hair::Bald => [-1.0, 1.0].into_iter().for_each(|side| pen.oval(side * (w - 2.0), -10.0, 6.5, 11.0, colour)),
            _ => pen.oval(0.0, -12.0, w + 3.0, 21.5, colour),
        }
        if self.hair == Hair::Bun {
            pen.disc(0.0, -37.0, 9.5, colour);
        }
    }

    fn hair_in_front(&self, pen: &Pen) {
        let (w, colour) = (self.width, self.hair_colour);
        let cap = |down: f32| pen.fill(arc(0.0, down, w - 0.5, 32.0 + down, PI, TAU), colour);
        match self.hair {
            Hair::Bald => {}
            Hair::Crop => cap(-19.0),
            Hair::Bob => cap(-15.5),
            Hair::Quiff => {
                cap(-21.0);
                pen.leaf(4.0, -29.0, 18.0, 9.0, -0.22, colour);
            }
            Hair::Parted => {
                pen.leaf(-5.0, -23.0, w - 2.0, 8.5, -0.33, colour);
                pen.leaf(w - 7.0, -21.0, 11.0, 5.5, 0.95, colour);
            }
            Hair::Curls | Hair::Cloud => {
                let fringe = arc(0.0, -12.0, w - 1.0, 16.0, 1.08 * PI, 1.92 * PI).step_by(2);
                fringe.for_each(|at| pen.disc(at.x, at.y, 7.0, colour));
            }
            Hair::Long | Hair::Bun | Hair::Plait => [-1.0, 1.0]
                .into_iter()
                .for_each(|side| pen.leaf(side * w * 0.52, -21.5, 16.0, 7.0, side * 0.72, colour)),
        }
        for link in (0..4).filter(|_| self.hair == Hair::Plait).map(|link| link as f32) {
            pen.disc(w - link, 11.0 + link * 8.0, 5.8 - link * 0.4, colour);
        }
    }

    fn features(&self, pen: &Pen, mood: Mood) {
        let (w, fine) = (self.width, pen.scale > 0.3);
        let shade = self.skin.lerp_to_gamma(FEATURES, 0.35);
        match self.beard {
            Some(Beard::Full) => {
                pen.fill(arc(0.0, 2.0, w, 26.0, 0.02 * PI, 0.98 * PI), self.hair_colour);
                pen.oval(0.0, 1.0, w - 3.5, 6.5, self.skin);
                pen.oval(0.0, 14.0, 8.5, 4.6, self.skin);
            }
            Some(Beard::Goatee) => pen.oval(0.0, 22.0, 6.5, 5.0, self.hair_colour),
            _ => {}
        }
        // The slope of the brows, and the curve of the mouth.
        let (frown, smile) = match mood {
            Mood::Glad => (-1.0, 5.0),
            Mood::Content => (-0.5, 3.0),
            Mood::Calm => (0.0, 0.6),
            Mood::Troubled => (-2.2, -1.8),
            Mood::Angry => (2.4, -2.8),
        };
        for side in [-1.0, 1.0] {
            let x = side * 9.0;
            pen.oval(x, -3.0, 2.2, if mood == Mood::Angry { 2.0 } else { 2.8 }, FEATURES);
            let brow = [vec2(x - side * 4.5, -10.5 + frown), vec2(x + side * 4.5, -10.5 - frown * 0.6)];
            pen.line(brow, 2.0, self.hair_colour.lerp_to_gamma(FEATURES, 0.55));
            if self.glasses {
                pen.line(arc(x, -2.6, 6.6, 6.0, 0.0, TAU), 1.3, FEATURES);
            }
            if self.beard.is_some_and(|beard| beard != Beard::Full) {
                pen.leaf(side * 4.6, 9.6, 6.0, 2.3, side * 0.25, self.hair_colour);
            }
            if fine && self.beard != Some(Beard::Full) {
                pen.disc(side * 13.5, 6.5, 4.0, self.skin.lerp_to_gamma(BLUSH, 0.2));
            }
            if fine && self.lined && !self.glasses {
                pen.line([vec2(x - side * 1.5, 1.8), vec2(x + side * 4.0, 0.8)], 0.8, shade);
            }
            if fine && self.earrings {
                pen.disc(side * (w + 0.8), 5.5, 2.2, GOLD);
            }
        }
        if fine {
            pen.line(arc(0.0, 4.0, 2.8, 2.2, 0.1 * PI, 0.9 * PI), 1.3, shade);
        }
        if self.glasses {
            pen.line([vec2(-2.5, -3.5), vec2(2.5, -3.5)], 1.3, FEATURES);
        }
        let lips = FEATURES.lerp_to_gamma(BLUSH, 0.25);
        let mouth = || (-4..=4).map(|n| n as f32 / 4.0).map(|t| vec2(t * 6.2, 14.0 + smile * (0.55 - t * t)));
        if mood == Mood::Glad {
            pen.add(Shape::convex_polygon(pen.points(mouth()), LINEN, (1.4 * pen.scale, lips)));
        } else {
            pen.line(mouth(), 1.9, lips);
        }
    }
}

fn arc(x: f32, y: f32, rx: f32, ry: f32, from: f32, to: f32) -> impl Iterator<Item = Vec2> {
    const STEPS: usize = 16;
    let angles = (0..=STEPS).map(move |step| from + (to - from) * step as f32 / STEPS as f32);
    angles.map(move |angle| vec2(x + rx * angle.cos(), y + ry * angle.sin()))
}

struct Pen {
    shapes: RefCell<Vec<Shape>>,
    centre: Pos2,
    scale: f32,
    side: f32,
}

impl Pen {
    fn add(&self, shape: Shape) {
        self.shapes.borrow_mut().push(shape);
    }

    fn at(&self, point: Vec2) -> Pos2 {
        self.centre + vec2(point.x * self.side, point.y) * self.scale
    }

    fn points(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.at(point)).collect()
    }

    fn disc(&self, x: f32, y: f32, radius: f32, colour: Color32) {
        self.add(Shape::circle_filled(self.at(vec2(x, y)), radius * self.scale, colour));
    }

    fn oval(&self, x: f32, y: f32, rx: f32, ry: f32, colour: Color32) {
        self.add(Shape::ellipse_filled(self.at(vec2(x, y)), vec2(rx, ry) * self.scale, colour));
    }

    /// An oval that is turned by an angle.
    fn leaf(&self, x: f32, y: f32, rx: f32, ry: f32, angle: f32, colour: Color32) {
        let turn = epaint::emath::Rot2::from_angle(angle);
        self.fill(arc(0.0, 0.0, rx, ry, 0.0, TAU).skip(1).map(|point| vec2(x, y) + turn * point), colour);
    }

    fn fill(&self, points: impl IntoIterator<Item = Vec2>, colour: Color32) {
        self.add(Shape::convex_polygon(self.points(points), colour, Stroke::NONE));
    }

    fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Color32) {
        self.add(Shape::line(self.points(points), Stroke::new(width * self.scale, colour)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_of_a_cast_of_forty_have_the_same_clothes_and_skin() {
        for seed in 0..50 {
            let faces: Vec<Face> = (0..40).map(|number| Face::new(seed, number, "they", 30)).collect();
            for (at, face) in faces.iter().enumerate() {
                assert!(faces[..at].iter().all(|other| (other.clothes, other.skin) != (face.clothes, face.skin)));
            }
        }
    }
}
