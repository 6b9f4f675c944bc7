//! Which texts of `messages/*/findings.ftl` a finding gets, and with what figures.

use std::borrow::Cow;

use glam::DVec3;
use maszyna_track::scenery::{Place, WarningKind};
use maszyna_track::{Scenery, TrackKind, TurnoutFault};

use super::draft::{Draft, Mention};
use super::fault::{Fault, Loss, Outage, Unlinked};
use super::kind::Kind;
use crate::messages::{Message, message};
use crate::support::text::{fixed, rounded, shortened};

pub(super) fn title(kind: Kind) -> Message {
    Message::Phrase(kind.code(), Vec::new())
}

/// The message and the advice. Findings with the same advice form a group.
pub(super) fn words(scenery: &Scenery, draft: &Draft) -> (Message, Message) {
    let this = name(scenery, draft.subject, None);
    let (other, place) = draft.other.unzip();
    let that = name(scenery, other.unwrap_or(Mention::Text), place);
    // A finding of the wire stands at a span, so its track needs a place.
    let placed = |mention: Mention| {
        let entry = mention.track().map(|index| &scenery.tracks()[index]);
        name(scenery, mention, entry.map(|entry| entry.place))
    };
    let over = || placed(draft.subject);
    let slowest = |loss: Loss| placed(Mention::Track(loss.slowest));
    let advice_of = |kind: WarningKind| Message::advice(kind);
    match draft.fault {
        Fault::Text(kind, ref message) => (message.clone(), advice_of(kind)),
        Fault::LeftOut(ref cause) => (
            message!("left-out", cause = cause.clone()),
            advice_of(WarningKind::InvalidTrack),
        ),
        Fault::Tributary => (message!("tributary"), message!("tributary-advice")),
        Fault::Shifted { read_as } => (
            message!("shifted", this, point = numbers(read_as)),
            advice_of(WarningKind::InvalidTrack),
        ),
        Fault::LateTrack => (message!("late-track", this, that), message!("late-advice")),
        Fault::LateWire => (message!("late-wire", that), message!("late-advice")),
        Fault::ControlVectorSign { control } => {
            let [now, wanted] = [control, -control].map(numbers);
            (
                message!("control-sign", this, now, wanted),
                message!("control-sign-advice"),
            )
        }
        Fault::DoublesBack { length_m, chord_m } => {
            let [length, chord] = [length_m, chord_m].map(|m| fixed(m, 2));
            (
                message!("runs-back", this, length, chord),
                message!("runs-back-advice"),
            )
        }
        Fault::ZeroLength => (message!("no-length", this), message!("no-length-advice")),
        Fault::Duplicate { takes_link } => (
            message!("repeats", this, that, takes_link),
            message!("repeats-advice"),
        ),
        Fault::Spare {
            length_m,
            takes_link,
        } => (
            message!("spare", this, that, length = length(length_m), takes_link),
            message!("spare-advice"),
        ),
        Fault::Unlinked(ref why) => unlinked(scenery, why, this, that),
        Fault::LinkedToRoad => (
            message!("linked-to-road", this, that),
            message!("linked-to-road-advice"),
        ),
        Fault::TurnedBack => (
            message!("turned-back", this, that),
            message!("turned-back-advice"),
        ),
        Fault::Flattened { bow_m } => (
            message!("flattened", this, bow = fixed(bow_m, 2)),
            message!("flattened-advice"),
        ),
        Fault::OddCant {
            roll_deg: roll,
            if_mm_deg,
        } => (
            match if_mm_deg.map(|deg| fixed(deg, 1)) {
                Some(deg) => message!("roll-in-mm", this, roll, mm = roll.abs(), deg),
                None => message!("odd-roll", this, roll),
            },
            message!("odd-roll-advice"),
        ),
        Fault::CantSide {
            roll_deg: roll,
            is_right_curve,
            low_mm,
        } => {
            let mm = fixed(low_mm, 0);
            (
                message!("outer-rail-low", this, roll, is_right_curve, mm),
                message!("outer-rail-low-advice"),
            )
        }
        Fault::CantStep {
            rolls_deg: [ours, theirs],
            step_mm,
            is_reversed,
        } => (
            message!(
                "roll-step",
                this,
                that,
                ours,
                theirs,
                mm = fixed(step_mm, 0)
            ),
            match is_reversed {
                true => message!("reversed-roll-advice"),
                false => message!("roll-step-advice"),
            },
        ),
        Fault::Kink {
            angle_deg,
            is_in_gradient,
        } => {
            let angle = fixed(angle_deg, 1);
            (
                message!("kinked", this, that, angle, is_in_gradient),
                message!("kinked-advice"),
            )
        }
        Fault::ToeKink { angle_deg } => (
            message!("toe-kink", this, angle = fixed(angle_deg, 1)),
            message!("toe-kink-advice"),
        ),
        Fault::OddGauge { gauge_m } => (
            message!("gauge", this, gauge = gauge_m),
            message!("gauge-advice"),
        ),
        Fault::GaugeStep {
            gauges_m: [ours, theirs],
        } => (
            message!("gauge-step", this, that, ours, theirs),
            message!("gauge-step-advice"),
        ),
        Fault::OddVelocity { kmh, around_kmh } => (
            match around_kmh {
                Some(around) => message!("velocity-between", this, kmh, around),
                None => message!("velocity", this, kmh),
            },
            message!("velocity-advice"),
        ),
        Fault::TooFast {
            radius_m,
            kmh,
            top_kmh,
        } => {
            let [radius, kmh] = [radius_m, kmh].map(|figure| fixed(figure, 0));
            (
                message!("derails", this, radius, kmh, top = top_kmh),
                message!("derails-advice"),
            )
        }
        Fault::WireHole {
            bare_m,
            ends,
            outage,
        } => {
            let ([ours, theirs], length) = (ends.map(numbers), length(bare_m));
            (
                message!("hole", that, over = over(), ours, theirs, length, outage),
                message!("hole-advice"),
            )
        }
        Fault::WireStep { heights_m, outage } => {
            let step = length(heights_m[0] - heights_m[1]);
            let [ours, theirs] = heights_m.map(|m| rounded(m, 3));
            (
                message!("step-up", that, over = over(), ours, theirs, step, outage),
                message!("step-up-advice"),
            )
        }
        Fault::WireAside { aside_m, outage } => (
            message!("aside", over = over(), aside = fixed(aside_m, 2), outage),
            message!("aside-advice"),
        ),
        Fault::SteepWire(loss) => (lost(loss, slowest(loss)), message!("steep-advice")),
        Fault::Overlap {
            loss,
            low,
            other_m,
            end_m: [now, wanted],
        } => {
            let ([x, z], loss) = (
                [low.x, low.z].map(|m| rounded(m, 1)),
                lost(loss, slowest(loss)),
            );
            let [y, other, now, wanted] = [low.y, other_m, now, wanted].map(|m| rounded(m, 3));
            (
                message!("overlap", that, x, y, z, other, now, wanted, loss),
                message!("overlap-advice"),
            )
        }
        Fault::PantographGap(loss) => {
            let is_own = draft.subject.track() == Some(loss.slowest);
            let track = if is_own { this } else { slowest(loss) };
            (lost(loss, track), message!("gap-advice"))
        }
        Fault::OverLimit {
            up_mm,
            limit_mm,
            speed,
        } => (
            message!("too-uneven", this, mm = up_mm, speed),
            message!("too-uneven-advice", kmh = speed.kmh, mm = limit_mm),
        ),
        Fault::FlatSwitch { lacks, switches } => {
            let lacking = match lacks {
                [true, true] => "both",
                [true, false] => "vertical",
                [false, _] => "sideways",
            };
            (
                message!("held-flat", this, that, lacking, more = switches - 1),
                message!("held-flat-advice"),
            )
        }
        Fault::UnbuiltTurnout(cause) => (
            message!("unbuilt", this, cause, code = cause.code()),
            turnout_advice(cause),
        ),
        Fault::MissingTrack(ref name) => (
            message!("no-stand", name = shortened(name)),
            message!("no-stand-advice"),
        ),
        Fault::MissingTarget(ref name) => (
            message!("no-target", name = shortened(name)),
            message!("no-target-advice"),
        ),
        Fault::MissingEvent(ref name) => (
            message!("no-event", this, name = shortened(name)),
            message!("no-event-advice"),
        ),
        Fault::DuplicateName { tracks } => (
            message!("same-name", this, that, tracks),
            message!("same-name-advice"),
        ),
    }
}

fn turnout_advice(cause: TurnoutFault) -> Message {
    match cause {
        TurnoutFault::Crowded => message!("crowded-advice"),
        TurnoutFault::TooLong => message!("too-long-advice"),
        TurnoutFault::NoCommonToe => message!("no-common-toe-advice"),
        TurnoutFault::PathsSwapSides => message!("swapped-sides-advice"),
        TurnoutFault::TooShort => message!("too-short-advice"),
        TurnoutFault::CrossedAtBlades => message!("crossed-advice"),
        _ => message!("unbuilt-advice"),
    }
}

fn unlinked(scenery: &Scenery, why: &Unlinked, this: Message, that: Message) -> (Message, Message) {
    match *why {
        Unlinked::Taken(third) => {
            let place = scenery.tracks()[third].place;
            let third = name(scenery, Mention::Track(third), Some(place));
            (
                message!("end-taken", this, that, third),
                message!("end-taken-advice"),
            )
        }
        Unlinked::Loop => (message!("loop", this, that), message!("loop-advice")),
        Unlinked::TwoSwitches => (
            message!("two-switches", this, that),
            message!("two-switches-advice"),
        ),
        Unlinked::Apart(points) => (apart(this, that, points), message!("apart-advice")),
        Unlinked::FarApart(points) => (apart(this, that, points), message!("far-apart-advice")),
        Unlinked::Lifted {
            rolls_deg: [ours, theirs],
            step_m,
        } => (
            message!("lifted", this, that, ours, theirs, step = length(step_m)),
            message!("lifted-advice"),
        ),
        Unlinked::OffMap { reach_m } => (
            message!("off-map", this, that, km = reach_m / 1000.0),
            message!("off-map-advice"),
        ),
        Unlinked::AcrossCells(points) => {
            let differences = differences(points);
            (
                message!("across-cells", this, that, differences),
                message!("across-cells-advice"),
            )
        }
    }
}

/// As "this track" where the finding stands, and with its place otherwise.
fn name(scenery: &Scenery, mention: Mention, elsewhere: Option<Place>) -> Message {
    let place = elsewhere.map(|place| scenery.locate(place));
    let Some(entry) = mention.track().map(|index| &scenery.tracks()[index]) else {
        return message!("mention-place", place = place.unwrap_or_default());
    };
    let kind = Message::Verbatim(Cow::Borrowed(match entry.desc.kind {
        TrackKind::Switch => "switch",
        TrackKind::Turntable => "turntable",
        TrackKind::Road | TrackKind::Crossing => "road",
        TrackKind::River | TrackKind::Tributary => "river",
        _ => "track",
    }));
    let track = match (&*shortened(&entry.name), place) {
        ("", None) => message!("this-noun", kind),
        ("", Some(place)) => message!("mention-noun-at", kind, place),
        (name, None) => message!("mention-name", kind, name),
        (name, Some(place)) => message!("mention-name-at", kind, name, place),
    };
    match mention {
        Mention::End(_, end) => message!("mention-end", end = end as usize + 1, track),
        Mention::Path(_, path) if entry.desc.kind.entered_paths() > 1 => {
            let start = 2 * path + 1;
            message!("mention-path", start, end = start + 1, track)
        }
        _ => track,
    }
}

fn apart(this: Message, that: Message, points: [DVec3; 2]) -> Message {
    let (distance, differences) = (length(points[0].distance(points[1])), differences(points));
    message!("apart", this, that, distance, differences)
}

/// Such as "x = 5 and 5.1, z = 7 and 8".
fn differences([ours, theirs]: [DVec3; 2]) -> Message {
    let axes = ["x", "y", "z"].into_iter().zip(0..);
    let pairs = axes.map(|(name, axis)| (name, as_entered(ours[axis]), as_entered(theirs[axis])));
    let differing = pairs.filter(|(_, ours, theirs)| ours != theirs);
    let texts = differing.map(|(axis, ours, theirs)| message!("difference", axis, ours, theirs));
    let all = texts.reduce(|first, next| message!("differences", first, next));
    all.unwrap_or("".into())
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

impl From<Outage> for Message {
    fn from(Outage { cut_s, speed }: Outage) -> Self {
        message!("outage", seconds = fixed(cut_s, 2), speed)
    }
}

fn lost(loss: Loss, track: Message) -> Message {
    let mm = fixed(1000.0 * loss.gap_m, 0);
    message!("loss", mm, outage = loss.outage, track, top = loss.top_kmh)
}
