//! Every word that `check` says of a finding: its title, its message and its advice.

use glam::DVec3;
use maszyna_track::scenery::{Place, WarningKind};
use maszyna_track::{Scenery, TrackKind, TurnoutFault};

use super::draft::{Draft, Mention};
use super::fault::{Fault, Loss, Outage, Unlinked};
use super::kind::Kind;
use crate::support::text::{rounded, shortened};

pub(super) fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Text(kind) => text_title(kind),
        Kind::ShiftedNumbers => "a typo shifts a track's numbers, so it lies elsewhere",
        Kind::AfterFirstInit => "an entry comes after `FirstInit`, so nothing is joined to it",
        Kind::ControlVectorSign => "a control vector has the wrong sign",
        Kind::DoublesBack => "a path doubles back on itself",
        Kind::ZeroLength => "a track has no length",
        Kind::DuplicateTrack => "two tracks lie in the same place",
        Kind::UnlinkedEnds => "the simulator does not link these ends, so trains derail",
        Kind::WrongLink => "the simulator links ends that do not belong together",
        Kind::FlattenedCurve => "the simulator lays a curve straight",
        Kind::OddCant => "a cant looks mistyped",
        Kind::CantSide => "a curve is canted to the outside",
        Kind::Kink => "tracks meet at an angle",
        Kind::CantStep => "the cant jumps at a joint",
        Kind::OddGauge => "a gauge looks mistyped",
        Kind::OddVelocity => "a `velocity` looks mistyped",
        Kind::TooFast => "a train derails in a curve at the track's speed",
        Kind::WireHole => "the wire has a hole",
        Kind::WireStep => "the next wire hangs too high for a pantograph to reach in time",
        Kind::WireAside => "the wire strays off the pantograph sideways",
        Kind::SteepWire => "the wire rises faster than a pantograph can",
        Kind::PantographGap => "unevenness takes a pantograph off the wire",
        Kind::OverLimit => "`uneven` is over the Id-14 limit for the speed",
        Kind::FlatSwitch => "a track without a component holds switches flat",
        Kind::UnbuiltTurnout => "a turnout cannot be built, so its rails pass through each other",
        Kind::MissingTrack => "a train or an event names a track that does not exist",
        Kind::MissingEvent => "a track names an event that does not exist",
        Kind::DuplicateName => "several tracks have one name",
    }
}

fn text_title(kind: WarningKind) -> &'static str {
    match kind {
        WarningKind::MissingInclude => "an included file is missing",
        WarningKind::UnfinishedInclude => "an include is not closed",
        WarningKind::UnfinishedEntry => "an entry is not closed",
        WarningKind::MissingValue => "a keyword has no value",
        WarningKind::InvalidTrack => "a track cannot be used",
        WarningKind::SwallowedText => "entries are swallowed by the text before them",
        WarningKind::UnportableText => "the simulator cannot read this text",
        WarningKind::BadNumber => "a number is malformed",
        WarningKind::BadUneven => "a value of `uneven` is malformed",
        WarningKind::IgnoredUneven => "`uneven` has no effect",
        WarningKind::UnknownAttribute => "an attribute is not known",
        WarningKind::UnknownWord => "a word is not known",
        WarningKind::UnbalancedOrigin => "`origin` and `endorigin` do not pair up",
        WarningKind::BadRailProfile => "a rail profile cannot be used",
        WarningKind::RandomSet => "only one member of a random set is checked",
        WarningKind::BadAttribute => "the value of an attribute is malformed",
        WarningKind::IgnoredAttribute => "an attribute has no effect",
        WarningKind::BadPieces => "the pieces of a path do not join",
        WarningKind::LateConfig => "a setting comes after the tracks that it is for",
        _ => "text is not read as it stands",
    }
}

/// The message and the advice. Findings with the same advice form a group.
pub(super) fn words(scenery: &Scenery, draft: &Draft) -> (String, String) {
    let this = name(scenery, draft.subject, None);
    let that = draft.other.map_or(String::new(), |(other, place)| {
        name(scenery, other, Some(place))
    });
    // A finding of the wire stands at a span, so its track needs a place.
    let over = draft.subject.track().map_or(String::new(), |index| {
        name(scenery, draft.subject, Some(scenery.tracks()[index].place))
    });
    let limit_advice;
    let (message, advice) = match &draft.fault {
        Fault::Text(kind, message) => (message.clone(), kind.advice()),
        Fault::LeftOut(cause) => (
            format!("the track is left out: {cause}"),
            WarningKind::InvalidTrack.advice(),
        ),
        Fault::Tributary => (
            "the simulator crashes as it loads a `tributary`".into(),
            "enter its two paths as entries of the kind `river`",
        ),
        Fault::Shifted { read_as } => (
            format!(
                "an entry has a word too many or too few, and {this}, read as {}, meets no track",
                numbers(*read_as)
            ),
            WarningKind::InvalidTrack.advice(),
        ),
        Fault::LateTrack => (
            format!(
                "{this} comes after `FirstInit` at {that}, where the simulator links tracks once and for all"
            ),
            "move `FirstInit` below the last track and wire, and keep it above the trainsets",
        ),
        Fault::LateWire => (
            format!("this wire comes after `FirstInit` at {that}, so it gets no power"),
            "move `FirstInit` below the last track and wire, and keep it above the trainsets",
        ),
        Fault::ControlVectorSign { control } => (
            format!(
                "the control vector at {this} is {}, and points away from the track; it should be {}",
                numbers(*control),
                numbers(-*control)
            ),
            "change the sign of all three numbers; each control vector points from its end into the track",
        ),
        Fault::DoublesBack { length_m, chord_m } => (
            format!(
                "on {this} a vehicle runs forward, back and forward again: it is {length_m:.2} m long between ends {chord_m:.2} m apart"
            ),
            "make each control vector about a third as long as the track, or 0 0 0 on a straight",
        ),
        Fault::ZeroLength => (
            format!("{this} ends where it starts"),
            "remove it, or move its ends apart; between two switches a few centimetres will do",
        ),
        Fault::Duplicate { takes_link } => (
            format!("{this} repeats {that}{}", link_taken(*takes_link)),
            "remove one of the two",
        ),
        Fault::Spare {
            length_m,
            takes_link,
        } => (
            format!(
                "{this} lies for {} on top of {that}{}",
                length(*length_m),
                link_taken(*takes_link)
            ),
            "remove the short track; the tracks on both sides already meet without it",
        ),
        Fault::Unlinked(why) => {
            let (cause, advice) = unlinked(scenery, why);
            (format!("{this} and {that} {cause}"), advice)
        }
        Fault::LinkedToRoad => (
            format!("{this} is linked to {that}, which is no railway"),
            "move the end of the road or river over 2 cm away from the track's",
        ),
        Fault::TurnedBack => (
            format!(
                "{this} is linked to {that}, which leaves in the same direction, so a train is turned back"
            ),
            "where tracks part, lay a switch; where they lie side by side, move one joint, with both its ends, over 2 cm from the other",
        ),
        Fault::Flattened { bow_m } => (
            format!("{this} is entered as a curve that bows by {bow_m:.2} m"),
            "make the first control vector 5 cm longer; within 2 cm of a third of the chord, it marks a straight",
        ),
        Fault::OddCant {
            roll_deg,
            if_mm_deg,
        } => (
            format!(
                "{this} has a roll of {roll_deg}°{}",
                if_mm_deg.map_or(String::new(), |deg| format!(
                    "; {} mm of cant would be {deg:.1}",
                    roll_deg.abs()
                ))
            ),
            "give the roll in degrees, not in millimetres; real track has 7° at most",
        ),
        Fault::CantSide {
            roll_deg,
            is_right_curve,
            low_mm,
        } => (
            format!(
                "{this} curves to the {} with a roll of {roll_deg}°, so its outer rail is {low_mm:.0} mm low",
                if *is_right_curve { "right" } else { "left" }
            ),
            "change the sign of the roll; seen from p1, it is positive in a right curve and negative in a left one",
        ),
        Fault::CantStep {
            rolls_deg: [ours, theirs],
            step_mm,
            is_reversed,
        } => (
            format!(
                "{this} has a roll of {ours}° and {that} of {theirs}°: a step of {step_mm:.0} mm"
            ),
            match is_reversed {
                true => {
                    "give the ends opposite rolls of one size, since the tracks are entered in opposite directions"
                }
                false => "give both ends the same roll, and change it along a track",
            },
        ),
        Fault::Kink {
            angle_deg,
            is_in_gradient,
        } => (
            format!(
                "{this} and {that} meet at {angle_deg:.1}° in {}",
                if *is_in_gradient {
                    "gradient"
                } else {
                    "direction"
                }
            ),
            "put the control vectors at the joint in one line, or lay a curve there",
        ),
        Fault::ToeKink { angle_deg } => (
            format!("the paths of {this} leave its toe {angle_deg:.1}° apart"),
            "point the first control vectors of both paths the same way",
        ),
        Fault::OddGauge { gauge_m } => (
            format!("{this} has a gauge of {gauge_m} m"),
            "give the gauge in metres, such as 1.435; a train derails where it is a tenth off its own",
        ),
        Fault::GaugeStep {
            gauges_m: [ours, theirs],
        } => (
            format!("{this} has a gauge of {ours} m and {that} of {theirs} m"),
            "give both tracks the same gauge",
        ),
        Fault::OddVelocity { kmh, around_kmh } => (
            format!(
                "{this} has `velocity {kmh}`{}",
                around_kmh.map_or(String::new(), |kmh| format!(
                    ", between tracks of {kmh} km/h"
                ))
            ),
            "give the speed limit in km/h",
        ),
        Fault::TooFast {
            radius_m,
            kmh,
            top_kmh,
        } => (
            format!(
                "{this} bends with a radius of {radius_m:.0} m, where a locomotive derails above {top_kmh} km/h; trains come at {kmh:.0} km/h"
            ),
            "lower `velocity` on this track, ease the curve or the kink, or give it more cant",
        ),
        Fault::WireHole {
            bare_m,
            ends: [ours, theirs],
            outage,
        } => (
            format!(
                "this wire ends at {} and the one at {that} starts at {}, so {} of {over} has none: {}",
                numbers(*ours),
                numbers(*theirs),
                length(*bare_m),
                cut(*outage)
            ),
            "add the missing span, or make the ends meet; if trains are meant to coast there, give the track `overhead 0`",
        ),
        Fault::WireStep {
            heights_m: [ours, theirs],
            outage,
        } => (
            format!(
                "this wire takes over at y = {}, {} above the one at {that}, at y = {}; over {over}, {}",
                rounded(*ours, 3),
                length(ours - theirs),
                rounded(*theirs, 3),
                cut(*outage)
            ),
            "hang both wires at one height where one takes over from the other",
        ),
        Fault::WireAside { aside_m, outage } => (
            format!(
                "this wire lies up to {aside_m:.2} m from the middle of the pantograph over {over}: {}",
                cut(*outage)
            ),
            "keep the wire within 0.6 m of the middle: move this support, in both spans that meet there, or add one; cant leans the pantograph into the curve",
        ),
        Fault::SteepWire(loss) => (
            lost(*loss, &over),
            "spread the wire's change of height above the rail over more spans, or lower the speed",
        ),
        Fault::Overlap {
            loss,
            low,
            other_m,
            end_m: [now, wanted],
        } => (
            format!(
                "in an overlap, the wire at {that} rises to its anchor from y = {} at {},{}, where this one is at {}: bring it down to {} there, by changing this height from {} to {}. As it is, {}",
                rounded(low.y, 3),
                rounded(low.x, 1),
                rounded(low.z, 1),
                rounded(*other_m, 3),
                rounded(low.y, 3),
                rounded(*now, 3),
                rounded(*wanted, 3),
                lost(*loss, &over)
            ),
            "lower the wire that takes over, and with it the end of any span that is joined there; the run to the anchor stays as it is",
        ),
        Fault::PantographGap(loss) => (
            lost(*loss, &this),
            "lower the vertical value, which is the second field of a plain track, or let `maszyna-track grade` choose it",
        ),
        Fault::OverLimit {
            up_mm,
            limit_mm,
            speed,
        } => {
            limit_advice = format!(
                "at {} km/h, keep the vertical value within {limit_mm} mm, or lower the speed",
                speed.kmh
            );
            (
                format!("{this} has a vertical value of {up_mm} mm, at {speed}"),
                &*limit_advice,
            )
        }
        Fault::FlatSwitch { lacks, switches } => {
            let lacking = match lacks {
                [true, true] => "vertical or sideways",
                [true, false] => "vertical",
                [false, _] => "sideways",
            };
            let others = match switches - 1 {
                0 => String::new(),
                more => format!(" and {more} more joined to it"),
            };
            (
                format!("{this} has no {lacking} value, so there is none on {that}{others}"),
                "give the track a value with that component; beside a switch even 0.1 will do",
            )
        }
        Fault::UnbuiltTurnout(cause) => (
            format!(
                "{this} is drawn without the parts of a turnout, as {cause} ({})",
                cause.code()
            ),
            turnout_advice(*cause),
        ),
        Fault::MissingTrack(name) => (
            format!(
                "no track is named `{}`, so the simulator leaves the train out",
                shortened(name)
            ),
            "correct the name, or give it to the track on which the train is to stand",
        ),
        Fault::MissingTarget(name) => (
            format!(
                "no track is named `{}`, so this event cannot act on it",
                shortened(name)
            ),
            "correct the name, or give it to the track that the event is for",
        ),
        Fault::MissingEvent(name) => (
            format!(
                "{this} starts the event `{}`, which is nowhere defined",
                shortened(name)
            ),
            "correct the name, add the event, or take it off the track",
        ),
        Fault::DuplicateName { tracks } => (
            format!(
                "{tracks} tracks are named {this}; trainsets and events find only the last, {that}"
            ),
            "give each track a name of its own, or `none`",
        ),
    };
    (message, advice.into())
}

fn turnout_advice(cause: TurnoutFault) -> &'static str {
    match cause {
        TurnoutFault::Crowded => "remove the tracks that were laid there more than once",
        TurnoutFault::TooLong => "split it into shorter tracks",
        TurnoutFault::NoCommonToe => "give both paths the same first point",
        TurnoutFault::PathsSwapSides => {
            "turn the branch's first control vector along the main path"
        }
        TurnoutFault::TooShort => "lengthen both paths, and shorten the tracks that follow them",
        TurnoutFault::CrossedAtBlades => {
            "move the switch or the other track, so that they cross beyond the blades"
        }
        _ => "compare its paths with those of a switch that is built",
    }
}

fn unlinked(scenery: &Scenery, why: &Unlinked) -> (String, &'static str) {
    match *why {
        Unlinked::Taken(third) => (
            format!(
                "meet, but that end is linked to {}",
                name(
                    scenery,
                    Mention::Track(third),
                    Some(scenery.tracks()[third].place)
                )
            ),
            "an end takes one link: join three tracks with a switch, or remove the one too many",
        ),
        Unlinked::Loop => (
            "close a loop, but a track is never linked to itself".into(),
            "split the loop into two tracks",
        ),
        Unlinked::TwoSwitches => (
            "meet, but two switches are never linked".into(),
            "move one switch on by a few centimetres, and put a plain track between them",
        ),
        Unlinked::Apart(points) => (
            apart(points),
            "give this end the coordinates of the other; they may differ by 2 cm at most on each axis",
        ),
        Unlinked::FarApart(points) => (
            apart(points),
            "correct the mistyped coordinate, or lay the missing track; if both tracks are meant to end, give each a buffer stop",
        ),
        Unlinked::Lifted {
            rolls_deg: [ours, theirs],
            step_m,
        } => (
            format!(
                "have rolls of {ours}° and {theirs}°, whose lift parts them by {}",
                length(step_m)
            ),
            "give both ends the same cant; the simulator lifts a canted end before it links it",
        ),
        Unlinked::OffMap { reach_m } => (
            format!(
                "lie over {} km from the origin, where nothing is linked",
                reach_m / 1000.0
            ),
            "move the scenery nearer to the origin",
        ),
        Unlinked::AcrossCells(points) => (
            format!(
                "lie at {}, on two sides of a border of the simulator's 250 m cells",
                differences(points)
            ),
            "give both ends exactly the same x and z",
        ),
    }
}

/// As "this track" where the finding stands, and with its place otherwise.
fn name(scenery: &Scenery, mention: Mention, elsewhere: Option<Place>) -> String {
    let place = elsewhere.map(|place| scenery.locate(place));
    let Some(entry) = mention.track().map(|index| &scenery.tracks()[index]) else {
        return place.unwrap_or_default();
    };
    let noun = match entry.desc.kind {
        TrackKind::Switch => "switch",
        TrackKind::Turntable => "turntable",
        TrackKind::Road | TrackKind::Crossing => "road",
        TrackKind::River | TrackKind::Tributary => "river",
        _ => "track",
    };
    let track = match (&*shortened(&entry.name), place) {
        ("", None) => format!("this {noun}"),
        ("", Some(place)) => format!("the {noun} at {place}"),
        (name, None) => format!("`{name}`"),
        (name, Some(place)) => format!("`{name}` at {place}"),
    };
    match mention {
        Mention::End(_, end) => format!("p{} of {track}", end as usize + 1),
        Mention::Path(_, path) if entry.desc.kind.entered_paths() > 1 => {
            format!("path p{}-p{} of {track}", 2 * path + 1, 2 * path + 2)
        }
        _ => track,
    }
}

fn link_taken(takes_link: bool) -> &'static str {
    match takes_link {
        true => ", and takes a link from the line, so trains derail",
        false => "",
    }
}

fn apart(points: [DVec3; 2]) -> String {
    let distance = length(points[0].distance(points[1]));
    format!("are {distance} apart: {}", differences(points))
}

/// Such as "x = 5 and 5.1, z = 7 and 8".
fn differences([ours, theirs]: [DVec3; 2]) -> String {
    let axes = ['x', 'y', 'z'].into_iter().zip(0..);
    let pairs = axes.map(|(name, axis)| (name, as_entered(ours[axis]), as_entered(theirs[axis])));
    let differing = pairs.filter(|(_, ours, theirs)| ours != theirs);
    let texts = differing.map(|(name, ours, theirs)| format!("{name} = {ours} and {theirs}"));
    texts.collect::<Vec<_>>().join(", ")
}

/// Nine decimals hide what the sum with an `origin` adds.
fn as_entered(m: f64) -> f64 {
    rounded(m, 9)
}

fn numbers(vector: DVec3) -> String {
    let [x, y, z] = vector.to_array().map(as_entered);
    format!("{x} {y} {z}")
}

fn length(m: f64) -> String {
    match m < 0.0995 {
        true => format!("{:.0} mm", m * 1000.0),
        false => format!("{m:.2} m"),
    }
}

fn cut(Outage { cut_s, speed }: Outage) -> String {
    format!("the current is cut for {cut_s:.2} s at {speed}")
}

fn lost(loss: Loss, track: &str) -> String {
    format!(
        "a gap of {:.0} mm opens and {}; over {track}, a pantograph keeps the wire up to {} km/h",
        1000.0 * loss.gap_m,
        cut(loss.outage),
        loss.top_kmh
    )
}
