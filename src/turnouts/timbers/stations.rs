//! The lines across a path on which its beams lie.

use super::beam::OVERSHOOT_M;
use super::company::Company;
use super::earlier::Crossing;
use super::packing;
use super::way::{Way, joined};

/// No gap under a rail is left wider than this.
pub(super) const WIDEST_STEP_M: f64 = 0.78;
/// Where there is a choice, a step exceeds the pitch by no more than this share.
const STRETCH: f64 = 1.08;
/// Earlier beams nearer together than this do not both get a station. One that carries no
/// rail of the path is dropped sooner.
const CLOSEST_M: f64 = 0.36;
const CLOSEST_IDLE_M: f64 = 0.48;
/// How much the skew changes from one beam to the next, near square and at most. Timbers that are
/// shared are long, and turn more slowly.
const LEAST_TURN: f64 = 0.02;
const MOST_TURN: f64 = 0.08;
const SHARED_TURN: f64 = 0.025;
/// The length over which a skew of 1 comes back to square.
const FAN_M: f64 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// The line of an earlier beam, and which rails that carries.
    Kept([bool; 2]),
    /// A line of the path's own, with other paths beside it or without.
    Shared,
    Free,
    /// One of some lines that lie side by side.
    Packed,
    /// So many plain sleepers at a step, far from anything that could be in their way.
    Plain(usize, f64),
}

#[derive(Clone, Copy)]
pub(super) struct Station {
    pub(super) s_m: f64,
    /// How far the line moves ahead for each metre to the right.
    pub(super) skew: f64,
    pub(super) kind: Kind,
}

impl Station {
    fn square(s_m: f64, kind: Kind) -> Self {
        Self {
            s_m,
            skew: 0.0,
            kind,
        }
    }

    fn can_turn(&self) -> bool {
        matches!(self.kind, Kind::Shared | Kind::Free)
    }

    /// How much its skew may differ from that of the next station.
    fn turn_to(&self, next: &Self) -> f64 {
        match self.kind == Kind::Shared && next.kind == Kind::Shared {
            true => SHARED_TURN,
            false => (LEAST_TURN + 0.15 * self.skew.abs().max(next.skew.abs())).min(MOST_TURN),
        }
    }
}

/// In order along the path.
pub(super) fn along(way: Way, company: &Company, crossings: &[Crossing]) -> Vec<Station> {
    let busy = Busy::of(way, company, crossings);
    let mut posts = kept(way, crossings);
    pack(way, company, &mut posts);
    pin_ends(way, &busy, &mut posts);
    let mut stations = Vec::with_capacity(if busy.0.is_empty() { 12 } else { 96 });
    for (index, post) in posts.iter().enumerate() {
        stations.push(*post);
        if let Some(next) = posts.get(index + 1) {
            spread(way, &busy, [post, next], &mut stations);
        }
    }
    if !busy.0.is_empty() {
        aim(way, company, &mut stations);
    }
    stations
}

/// The stretches, in order, where a beam may have to be other than a plain sleeper.
struct Busy(Vec<[f64; 2]>);

impl Busy {
    fn of(way: Way, company: &Company, crossings: &[Crossing]) -> Self {
        let is_in_the_way = |it: &&Crossing| it.skew.abs() > LEAST_TURN || it.carries != [true; 2];
        let beams = crossings.iter().filter(is_in_the_way);
        let causes = beams
            .map(|it| ([it.s_m; 2], it.skew.abs()))
            .chain(company.shared.iter().copied());
        let fanned = |([from_m, to_m], skew): ([f64; 2], f64)| {
            let margin_m = way.pattern.half_m + FAN_M * skew;
            [from_m - margin_m, to_m + margin_m]
        };
        Self(joined(causes.map(fanned).collect()))
    }

    /// Where the first stretch that is not past begins.
    fn next_m(&self, s_m: f64) -> f64 {
        let index = self.0.partition_point(|stretch| stretch[1] < s_m);
        self.0
            .get(index)
            .map_or(f64::INFINITY, |stretch| stretch[0])
    }
}

/// The lines of earlier beams. Of two that are too close, the one that carries more stays.
fn kept(way: Way, crossings: &[Crossing]) -> Vec<Station> {
    let mut lines: Vec<Crossing> = Vec::with_capacity(crossings.len() + 2);
    let load = |it: &Crossing| it.carries.iter().filter(|&&carries| carries).count();
    let closest_m = |a: &Crossing, b: &Crossing| match load(a).min(load(b)) {
        0 => CLOSEST_IDLE_M,
        _ => CLOSEST_M,
    };
    for crossing in crossings
        .iter()
        .filter(|it| load(it) > 0 || way.holds(it.s_m, 0.0))
    {
        match lines.last_mut() {
            Some(last) if crossing.s_m - last.s_m < 0.05 => {
                last.carries = [0, 1].map(|side| last.carries[side] || crossing.carries[side]);
            }
            Some(last) if crossing.s_m - last.s_m < closest_m(last, crossing) => {
                if load(crossing) > load(last) {
                    *last = *crossing;
                }
            }
            _ => lines.push(*crossing),
        }
    }
    let station = |Crossing { s_m, skew, carries }| Station {
        s_m,
        skew,
        kind: Kind::Kept(carries),
    };
    lines.into_iter().map(station).collect()
}

/// Adds the lines that must lie side by side, where earlier ones leave room.
fn pack(way: Way, company: &Company, posts: &mut Vec<Station>) {
    for (s_m, skew) in packing::lines(&way, company) {
        let index = posts.partition_point(|post| post.s_m < s_m);
        let mut beside = posts[index.saturating_sub(1)..].iter().take(2);
        if beside.all(|post| (post.s_m - s_m).abs() > packing::PITCH_M - 0.01) {
            let kind = Kind::Packed;
            posts.insert(index, Station { s_m, skew, kind });
        }
    }
}

/// Puts a beam half a pitch from each end, unless an earlier one is too near. That keeps the pitch
/// across a joint, and keeps what happens on one track from moving the sleepers of the next.
fn pin_ends(way: Way, busy: &Busy, posts: &mut Vec<Station>) {
    let (length_m, pitch_m) = (way.length_m(), way.pattern.pitch_m);
    let room_m = 0.8 * pitch_m;
    let pins_m = match length_m - pitch_m >= room_m {
        true => [pitch_m / 2.0, length_m - pitch_m / 2.0],
        false => [length_m / 2.0; 2],
    };
    let in_the_way = |posts: &[Station], s_m: f64| {
        let mut distances_m = posts.iter().map(|post| post.s_m);
        distances_m.find(|post_m| (post_m - s_m).abs() < room_m - 1e-9)
    };
    for (mut s_m, outwards) in pins_m.into_iter().zip([-1.0, 1.0]) {
        if let Some(post_m) = in_the_way(posts, s_m) {
            // There may still be room between that beam and the end.
            s_m = post_m + outwards * room_m;
        }
        if way.holds(s_m, 0.0) && in_the_way(posts, s_m).is_none() {
            let kind = match busy.next_m(s_m) <= s_m {
                true => Kind::Free,
                false => Kind::Plain(1, pitch_m),
            };
            let index = posts.partition_point(|post| post.s_m < s_m);
            posts.insert(index, Station::square(s_m, kind));
        }
    }
}

/// Adds stations at even steps between two.
fn spread(way: Way, busy: &Busy, [from, to]: [&Station; 2], stations: &mut Vec<Station>) {
    let (gap_m, pitch_m) = (to.s_m - from.s_m, way.pattern.pitch_m);
    if gap_m <= WIDEST_STEP_M || to.s_m <= 0.0 || from.s_m >= way.length_m() {
        return;
    }
    let fewest = (gap_m / (STRETCH * pitch_m)) as u32 + 1;
    let steps = fewest.max((gap_m / pitch_m + 0.5) as u32);
    let step_m = gap_m / f64::from(steps);
    let mut index = 1;
    while index < steps {
        let s_m = from.s_m + step_m * f64::from(index);
        let until_m = busy.next_m(s_m).min(way.length_m() + OVERSHOOT_M);
        if !way.holds(s_m, OVERSHOOT_M) {
            index += 1;
        } else if until_m <= s_m {
            stations.push(Station::square(s_m, Kind::Free));
            index += 1;
        } else {
            let count = (((until_m - s_m) / step_m) as u32 + 1).min(steps - index);
            stations.push(Station::square(s_m, Kind::Plain(count as usize, step_m)));
            index += count;
        }
    }
}

/// Turns the path's own lines towards the frog, a little at a time.
fn aim(way: Way, company: &Company, stations: &mut [Station]) {
    for station in stations.iter_mut().filter(|station| station.can_turn()) {
        if let Some(skew) = company.skew(&way.at(station.s_m)) {
            (station.skew, station.kind) = (skew, Kind::Shared);
        }
    }
    let mut from = 0;
    for to in 1..stations.len() {
        if !stations[to].can_turn() || to == stations.len() - 1 {
            smooth(&mut stations[from..=to]);
            from = to;
        }
    }
}

/// Evens out the skews of some stations, of which only the first and the last may be fixed.
fn smooth(stations: &mut [Station]) {
    let last = stations.len() - 1;
    let needed = match stations[0].can_turn() || stations[last].can_turn() {
        true => 0.0,
        false => (stations[last].skew - stations[0].skew).abs() / last as f64,
    };
    // First the free lines fan out from the others, and then no line is left with a jump.
    for is_fanning in [true, false] {
        let forwards = (0..last).map(|index| (index, index + 1));
        for (before, index) in forwards.clone().chain(forwards.rev().map(|(a, b)| (b, a))) {
            let (before, station) = (stations[before], &mut stations[index]);
            if station.can_turn() {
                let turn = before.turn_to(station).max(needed);
                let skew = station.skew.clamp(before.skew - turn, before.skew + turn);
                if !is_fanning || station.kind == Kind::Free && skew.abs() > station.skew.abs() {
                    station.skew = skew;
                }
            }
        }
    }
}
