//! How fast trains run on each path. Every command takes its speeds from here.

use maszyna_track::TrackKind;
use maszyna_track::scenery::TrackEntry;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::route::ways_on;
use super::way::{Stretch, Way};
use super::world::World;
use crate::messages::{Message, message};

/// The guess, unless the user makes another.
pub(crate) const DEFAULT_KMH: f64 = 40.0;
/// A lower speed marks a buffer stop or the like, and says nothing of the line.
pub(crate) const SLOWEST_LINE_KMH: f64 = 10.0;
/// A higher `velocity` is a typo.
pub(crate) const FASTEST_LINE_KMH: f64 = 400.0;
/// No train takes a diverging path faster, unless the switch says so.
pub(crate) const DIVERGING_KMH: f64 = 40.0;
/// Closing a gap moves the middle of a track by less than this.
const MENDED_M: f64 = 0.51;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// The track's own `velocity`.
    Entry,
    /// The author has given it for a stretch.
    Stated,
    /// The `velocity` of the scenery's entry with this index, further along the line.
    Neighbour(usize),
    Guess,
}

#[derive(Clone, Copy)]
pub(crate) struct Speed {
    pub(crate) kmh: f64,
    pub(crate) source: Source,
}

impl Speed {
    pub(crate) fn is_guess(self) -> bool {
        self.source == Source::Guess
    }

    /// As another track gets it from the entry with this index.
    pub(crate) fn passed_on(self, giver: usize) -> Self {
        let source = match self.source {
            Source::Entry => Source::Neighbour(giver),
            source => source,
        };
        Self { source, ..self }
    }
}

impl From<Speed> for Message {
    fn from(speed: Speed) -> Self {
        message!("speed", kmh = speed.kmh, is_guess = speed.is_guess())
    }
}

/// The speed that the author gives for a stretch.
pub(crate) struct Statement {
    pub(crate) stretch: Stretch,
    pub(crate) kmh: f64,
}

/// For each of a scenery's entries, the speed on each path.
pub(crate) struct Speeds {
    paths: Vec<[Speed; 2]>,
    guess_kmh: f64,
}

impl Speeds {
    /// A track has its own `velocity`, or else that of the nearest track straight on along its
    /// line, or else the guess. What the author states overrides these; a later statement wins.
    pub(crate) fn new(world: &World, guess_kmh: f64, statements: &[Statement]) -> Self {
        let guess = Speed {
            kmh: guess_kmh,
            source: Source::Guess,
        };
        let mut speeds = Self {
            paths: vec![[guess; 2]; world.ids.len()],
            guess_kmh,
        };
        for stretch in Stretch::all(&world.snapshot) {
            speeds.spread(world, &stretch.ways);
        }
        for statement in statements {
            speeds.state(world, statement);
        }
        for way in Way::all(&world.snapshot).filter(|way| way.diverges(&world.snapshot)) {
            *speeds.on_mut(world, way) = speeds.diverging(world, way);
        }
        speeds
    }

    /// The speeds of a `later` world in which tracks were mended. What was stated stays in its place.
    pub(crate) fn carried(&self, world: &World, later: &World) -> Self {
        let middle = |world: &World, way: Way| {
            let path = way.geometry(&world.snapshot);
            path.point(path.length_m() / 2.0).to_array()
        };
        let stated =
            Way::all(&world.snapshot).filter(|&way| self.on(world, way).source == Source::Stated);
        let stated =
            stated.map(|way| GeomWithData::new(middle(world, way), self.on(world, way).kmh));
        let stated = RTree::bulk_load(stated.collect());
        let statements = Way::all(&later.snapshot).filter_map(|way| {
            let point = middle(later, way);
            let found = stated.nearest_neighbor_iter_with_distance_2(&point).next();
            let kmh = found.filter(|found| found.1 <= MENDED_M * MENDED_M)?.0.data;
            let stretch = Stretch {
                ways: vec![way],
                cut_m: [0.0; 2],
            };
            Some(Statement { stretch, kmh })
        });
        Self::new(later, self.guess_kmh, &Vec::from_iter(statements))
    }

    /// The speed on a path of the scenery's entry with this index.
    pub(crate) fn of(&self, index: usize, path: usize) -> Speed {
        self.paths[index][path]
    }

    pub(crate) fn on(&self, world: &World, way: Way) -> Speed {
        self.of(world.index(way.track), way.path)
    }

    fn on_mut(&mut self, world: &World, way: Way) -> &mut Speed {
        &mut self.paths[world.index(way.track)][way.path]
    }

    fn spread(&mut self, world: &World, ways: &[Way]) {
        // A switch's `velocity` is often meant for its branch, so it speaks for the line only if
        // no plain track does.
        let has_plain_giver = ways.iter().any(|&way| {
            let entry = world.entry(way.track);
            entry.desc.kind == TrackKind::Plain
                && own_speed(entry, 0).is_some_and(|own| own.kmh >= SLOWEST_LINE_KMH)
        });
        let mut nearest_m = vec![f64::INFINITY; ways.len()];
        let order: Vec<usize> = (0..ways.len()).collect();
        for order in [order.clone(), order.into_iter().rev().collect()] {
            // The speed that is being passed on, and how far it has come.
            let mut offer: Option<(Speed, f64)> = None;
            for index in order {
                let way = ways[index];
                let entry = world.entry(way.track);
                let own = own_speed(entry, way.path);
                if let Some((speed, distance_m)) = own.map(|own| (own, -1.0)).or(offer)
                    && distance_m < nearest_m[index]
                {
                    (*self.on_mut(world, way), nearest_m[index]) = (speed, distance_m);
                }
                let gives = entry.desc.kind == TrackKind::Plain
                    || !(has_plain_giver || way.diverges(&world.snapshot));
                offer = match own.filter(|_| gives) {
                    Some(own) if own.kmh < SLOWEST_LINE_KMH => None,
                    Some(own) => Some((own.passed_on(world.index(way.track)), 0.0)),
                    None => offer.map(|(speed, m)| (speed, m + way.length_m(&world.snapshot))),
                };
            }
        }
    }

    fn state(&mut self, world: &World, Statement { stretch, kmh }: &Statement) {
        for way in ways_on(&world.snapshot, stretch) {
            let speed = self.on_mut(world, way);
            let marks_a_stop = speed.source == Source::Entry && speed.kmh < SLOWEST_LINE_KMH;
            if !marks_a_stop {
                (speed.kmh, speed.source) = (*kmh, Source::Stated);
            }
        }
    }

    fn diverging(&self, world: &World, way: Way) -> Speed {
        let (snapshot, now) = (&world.snapshot, self.on(world, way));
        let entry = world.entry(way.track);
        let is_for_branch = entry.velocity_kmh.is_some_and(|kmh| kmh < 0.0);
        let most_kmh = match own_speed(entry, way.path) {
            Some(own) if is_for_branch => own.kmh,
            _ => DIVERGING_KMH,
        };
        let around = way.and_back().into_iter();
        let around = around.filter_map(|way| way.straight_on(snapshot));
        let offers = around.map(|next| self.on(world, next).passed_on(world.index(next.track)));
        let fastest = offers
            .filter(|offer| !offer.is_guess() && offer.kmh >= SLOWEST_LINE_KMH)
            .max_by(|a, b| a.kmh.total_cmp(&b.kmh));
        let speed = match now.source {
            Source::Entry | Source::Stated => now,
            _ => fastest.unwrap_or(now),
        };
        let kmh = speed.kmh.min(most_kmh);
        Speed { kmh, ..speed }
    }
}

/// In the simulator, a `velocity` of -2 or less limits the second path of a switch alone.
fn own_speed(entry: &TrackEntry, path: usize) -> Option<Speed> {
    let kmh = match entry.velocity_kmh? {
        kmh if kmh <= -2.0 && path == 1 => -kmh,
        kmh => kmh,
    };
    let source = Source::Entry;
    (kmh > 0.0 && kmh <= FASTEST_LINE_KMH).then_some(Speed { kmh, source })
}
