//! Decides where everything goes: rooms by their directions, and then buildings and the open places between them.

use epaint::{Pos2, Rect, Vec2, vec2};

use crate::pack::{Cell, Direction, Terrain, floor_plan};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

const ROOM: Vec2 = vec2(112.0, 78.0);
/// The ground that a place in the open takes, with its name and its people.
const SPOT: Vec2 = vec2(120.0, 70.0);

pub struct Building {
    pub region: Option<Id>,
    pub is_ship: bool,
    pub rooms: Vec<(Id, Cell, Rect)>,
    /// Each floor's number and extent, the highest first.
    pub floors: Vec<(i32, Rect)>,
}

/// Something that is placed as a whole: a building, a place in the open, or a region with no places.
pub struct Site {
    pub region: Option<Id>,
    pub area: Rect,
    pub is_built: bool,
    /// Its places, from the centre of `area`.
    places: Vec<(Id, Rect)>,
}

pub struct Layout {
    pub sites: Vec<Site>,
    pub buildings: Vec<Building>,
    pub places: Vec<(Id, Rect)>,
}

pub fn terrain(world: &World, region: Id) -> Terrain {
    Terrain::of(&world.stored(region, attr::TERRAIN)).unwrap_or(Terrain::Fields)
}

fn span(rects: impl IntoIterator<Item = Rect>) -> Rect {
    rects.into_iter().fold(Rect::NOTHING, Rect::union)
}

impl Building {
    /// Centred on the origin. Decks lie one on another; floors are set apart, whichever way makes the better shape.
    fn of(world: &World, region: Option<Id>, rooms: &[Id], ways: &[(Id, Direction, Id)]) -> Building {
        let (cells, is_ship) =
            (floor_plan(rooms, ways).cells, region.is_some_and(|region| terrain(world, region) == Terrain::Ship));
        let mut levels: Vec<i32> = cells.iter().map(|cell| cell[2]).collect();
        levels.sort_unstable_by_key(|level| -level);
        levels.dedup();
        let square = |cell: &Cell| Rect::from_min_size(Pos2::ZERO + ROOM * vec2(cell[0] as f32, cell[1] as f32), ROOM);
        let plan = |level: i32| span(cells.iter().filter(|cell| cell[2] == level).map(square));
        let size = levels.iter().fold(Vec2::ZERO, |sum, &level| sum + plan(level).size());
        let is_stacked = is_ship || size.y < 2.0 * size.x / levels.len() as f32;
        let (mut floors, mut shifts, mut next) = (Vec::new(), Vec::new(), 0.0);
        for &level in &levels {
            let shift =
                if is_stacked { vec2(0.0, next - plan(level).top()) } else { vec2(next - plan(level).left(), 0.0) };
            next += if is_ship {
                plan(level).height()
            } else if is_stacked {
                plan(level).height() + 40.0
            } else {
                plan(level).width() + 40.0
            };
            floors.push((level, plan(level).translate(shift)));
            shifts.push(shift);
        }
        let shift = |cell: &Cell| levels.iter().position(|&level| level == cell[2]).map_or(Vec2::ZERO, |at| shifts[at]);
        let rooms =
            rooms.iter().zip(&cells).map(|(&room, cell)| (room, *cell, square(cell).translate(shift(cell)))).collect();
        let mut building = Building { region, is_ship, rooms, floors };
        building.shift(-building.extent().center().to_vec2());
        building
    }

    pub fn extent(&self) -> Rect {
        span(self.floors.iter().map(|floor| floor.1))
    }

    fn shift(&mut self, by: Vec2) {
        let rects =
            self.rooms.iter_mut().map(|room| &mut room.2).chain(self.floors.iter_mut().map(|floor| &mut floor.1));
        rects.for_each(|rect| *rect = rect.translate(by));
    }

    fn site(&self) -> Site {
        let area = if self.is_ship {
            self.extent().expand2(vec2(80.0, 34.0)).with_min_y(self.extent().top() - 116.0)
        } else {
            self.extent().expand2(vec2(22.0, 40.0))
        };
        Site {
            region: self.region,
            area,
            is_built: true,
            places: self.rooms.iter().map(|room| (room.0, room.2)).collect(),
        }
    }
}

/// Which way across the page a direction leads, if it says.
fn heading(direction: Direction) -> Option<Vec2> {
    let [east, south, up] = direction.step().map(|step| step as f32);
    Some(vec2(east, south - up).normalized()).filter(|heading| *heading != Vec2::ZERO)
}

impl Layout {
    pub fn of(world: &World) -> Layout {
        let ways = world.all(Kind::Way).filter_map(|way| world.way(way));
        let ways: Vec<_> = ways.map(|(from, exit)| (from, exit.direction, exit.to)).collect();
        let (mut buildings, mut sites, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for region in world.all(Kind::Region).map(Some).chain([None]) {
            let places: Vec<Id> =
                world.all(Kind::Place).filter(|&place| world.reference(place, attr::REGION) == region).collect();
            // A scenario with no regions is taken to be indoors.
            if !places.is_empty()
                && region.map_or(world.all(Kind::Region).len() == 0, |region| terrain(world, region).is_built())
            {
                sites.push(buildings.push_mut(Building::of(world, region, &places, &ways)).site());
                continue;
            }
            let size = region.and_then(|region| world.int(region, attr::SIZE)).unwrap_or_default().clamp(0, 5) as f32;
            let extent = (vec2(130.0, 80.0) + vec2(32.0, 23.0) * size / (places.len().max(1) as f32).sqrt()).max(SPOT);
            let site =
                |places| Site { region, area: Rect::from_center_size(Pos2::ZERO, extent), is_built: false, places };
            open.extend(places.iter().map(|&place| site(vec![(place, Rect::from_center_size(Pos2::ZERO, SPOT))])));
            open.extend(region.filter(|_| places.is_empty()).map(|_| site(Vec::new())));
        }
        sites.extend(open);
        let shifts = spread(world, &sites, &ways);
        buildings.iter_mut().zip(&shifts).for_each(|(building, &by)| building.shift(by));
        let is_water = |site: &Site| site.region.is_some_and(|region| terrain(world, region) == Terrain::Water);
        for (site, by) in sites.iter_mut().zip(&shifts).filter(|(site, _)| is_water(site)) {
            // A place by the water is on its near shore.
            let ashore = vec2(0.0, SPOT.y / 3.0) - by.normalized() * site.area.size() * 0.5;
            site.places.iter_mut().for_each(|place| place.1 = place.1.translate(ashore));
        }
        let places = sites
            .iter()
            .zip(&shifts)
            .flat_map(|(site, &by)| site.places.iter().map(move |(place, rect)| (*place, rect.translate(by))));
        let places = places.collect();
        sites.iter_mut().zip(shifts).for_each(|(site, by)| site.area = site.area.translate(by));
        Layout { sites, buildings, places }
    }

    pub fn bounds(&self) -> Rect {
        // Open country is ragged, and spreads beyond its site.
        let reach = |site: &Site| site.area.expand(if site.is_built { 0.0 } else { 16.0 });
        let places = self.places.iter().map(|place| place.1);
        span(self.sites.iter().map(reach).chain(places).chain([Rect::from_center_size(Pos2::ZERO, SPOT)]))
    }

    pub fn is_room(&self, place: Id) -> bool {
        self.buildings.iter().flat_map(|building| &building.rooms).any(|room| room.0 == place)
    }
}

/// How far each site is moved: out from the place that leads to it, in that way's direction, until there is room.
fn spread(world: &World, sites: &[Site], ways: &[(Id, Direction, Id)]) -> Vec<Vec2> {
    let find = |place: Id| {
        sites.iter().enumerate().find_map(|(at, site)| Some((at, site.places.iter().find(|each| each.0 == place)?.1)))
    };
    let both = ways.iter().flat_map(|&(from, way, to)| [(from, way, to), (to, way.opposite(), from)]);
    let links: Vec<_> = both.filter_map(|(from, way, to)| Some((find(from)?, heading(way), find(to)?.0))).collect();
    let mut shifts: Vec<Option<Vec2>> = vec![None; sites.len()];
    while let Some(first) =
        (0..sites.len()).filter(|&at| shifts[at].is_none()).min_by_key(|&at| sites[at].places.is_empty())
    {
        let linked = links.iter().filter(|link| shifts[link.2].is_none());
        let linked = linked
            .filter_map(|&((from, spot), heading, to)| Some((spot.center().to_vec2() + shifts[from]?, heading, to)));
        let lies = || heading(Direction::of(&world.stored(sites[first].region?, attr::DIRECTION))?);
        let (start, heading, site) =
            linked.min_by_key(|link| link.1.is_none()).unwrap_or_else(|| (Vec2::ZERO, lies(), first));
        let taken: Vec<Rect> =
            sites.iter().zip(&shifts).filter_map(|(site, by)| Some(site.area.translate((*by)?))).collect();
        let is_free =
            |by: &Vec2| taken.iter().all(|other| !other.intersects(sites[site].area.translate(*by).shrink(6.0)));
        // It may bear a little to either side, if that is nearer.
        let (ahead, turns) = heading.map_or((0.0, 16), |heading| (heading.angle(), 3));
        let turn = |n: i32| ahead + ((n + 1) / 2 * if n % 2 == 0 { 1 } else { -1 }) as f32 * 0.39;
        let far = |n: i32| {
            (0..)
                .map(|step| start + Vec2::angled(turn(n)) * vec2(1.25, 1.0) * 12.0 * step as f32)
                .find(is_free)
                .unwrap_or(start)
        };
        let cost = |n: i32| (far(n) - start).length() * if heading.is_some() && n > 0 { 1.2 } else { 1.0 };
        shifts[site] = (0..turns).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).map(far);
    }
    shifts.into_iter().flatten().collect()
}
