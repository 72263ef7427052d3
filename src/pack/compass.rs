//! Directions, and the grid that a building's rooms are laid out on to agree with them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    #[default]
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    Up,
    Down,
    In,
    Out,
}

/// East, south and up.
pub type Cell = [i32; 3];

/// Each direction's word and step. Opposites stand side by side.
const ALL: [(Direction, &str, Cell); 12] = [
    (Direction::North, "north", [0, -1, 0]),
    (Direction::South, "south", [0, 1, 0]),
    (Direction::East, "east", [1, 0, 0]),
    (Direction::West, "west", [-1, 0, 0]),
    (Direction::NorthEast, "north-east", [1, -1, 0]),
    (Direction::SouthWest, "south-west", [-1, 1, 0]),
    (Direction::SouthEast, "south-east", [1, 1, 0]),
    (Direction::NorthWest, "north-west", [-1, -1, 0]),
    (Direction::Up, "up", [0, 0, 1]),
    (Direction::Down, "down", [0, 0, -1]),
    (Direction::In, "in", [0, 0, 0]),
    (Direction::Out, "out", [0, 0, 0]),
];

impl Direction {
    fn at(self) -> usize {
        ALL.iter().position(|known| known.0 == self).unwrap_or_default()
    }

    pub fn all() -> impl Iterator<Item = Direction> {
        ALL.into_iter().map(|known| known.0)
    }

    pub fn of(word: &str) -> Option<Direction> {
        ALL.iter().find(|known| known.1 == word).map(|known| known.0)
    }

    pub fn word(self) -> &'static str {
        ALL[self.at()].1
    }

    pub fn step(self) -> Cell {
        ALL[self.at()].2
    }

    pub fn opposite(self) -> Direction {
        ALL[self.at() ^ 1].0
    }
}

pub struct FloorPlan {
    /// One for each room.
    pub cells: Vec<Cell>,
    /// The ways whose rooms have had to go in some other direction from each other.
    pub misfits: Vec<usize>,
}

/// Ways that lead out of `rooms` are passed over.
pub fn floor_plan<T: PartialEq + Copy>(rooms: &[T], ways: &[(T, Direction, T)]) -> FloorPlan {
    let number = |room: T| rooms.iter().position(|&known| known == room);
    let inside =
        ways.iter().enumerate().filter_map(|(at, &(from, way, to))| Some((at, number(from)?, way, number(to)?)));
    let mut both: Vec<_> =
        inside.flat_map(|(at, from, way, to)| [(at, from, way, to), (at, to, way.opposite(), from)]).collect();
    // Ways that fix a room's square go before those that leave it free.
    both.sort_by_key(|&(_, _, way, _)| (way.step() == [0; 3], way.step()[2] != 0));
    let mut cells: Vec<Option<Cell>> = vec![None; rooms.len()];
    while let Some(first) = cells.iter().position(Option::is_none) {
        let next = both
            .iter()
            .find_map(|&(_, from, way, to)| Some((cells[from].filter(|_| cells[to].is_none())?, way.step(), to)));
        let (from, step, room) = next.unwrap_or(([0; 3], [0; 3], first));
        let along = |n: i32| std::array::from_fn(|axis| from[axis] + step[axis] * if axis == 2 { 1 } else { n });
        let is_free = |cell: &Cell| !cells.contains(&Some(*cell));
        cells[room] = if step[..2] == [0, 0] { around(along(0)).find(is_free) } else { (1..).map(along).find(is_free) };
    }
    let cells: Vec<Cell> = cells.into_iter().flatten().collect();
    let agrees = |from: usize, step: Cell, to: usize| {
        let axes = if step[2] != 0 { 2..3 } else { 0..3 };
        step == [0; 3] || axes.into_iter().all(|axis| (cells[to][axis] - cells[from][axis]).signum() == step[axis])
    };
    let mut misfits: Vec<_> =
        both.iter().filter(|&&(_, from, way, to)| !agrees(from, way.step(), to)).map(|way| way.0).collect();
    misfits.sort_unstable();
    misfits.dedup();
    FloorPlan { cells, misfits }
}

/// A cell, and then the others of its floor, nearest first.
fn around([x, y, floor]: Cell) -> impl Iterator<Item = Cell> {
    (0..).flat_map(move |far: i32| {
        let ring = (0..=far).flat_map(move |south| {
            [(far - south, south), (south - far, -south), (south - far, south), (far - south, -south)]
        });
        ring.map(move |(east, south)| [x + east, y + south, floor])
    })
}
