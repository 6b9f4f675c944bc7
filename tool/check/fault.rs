//! What is wrong, as figures without words.

use std::sync::Arc;

use glam::DVec3;
use maszyna_track::TurnoutFault;
use maszyna_track::scenery::WarningKind;

use super::kind::Kind;
use crate::messages::Message;
use crate::railway::speeds::Speed;

/// Why the simulator does not link two ends. Pairs are the subject's value and the other's.
pub(super) enum Unlinked {
    /// The other end is linked to the scenery's entry with this index.
    Taken(usize),
    Loop,
    TwoSwitches,
    Apart([DVec3; 2]),
    /// So far that a track may be missing.
    FarApart([DVec3; 2]),
    Lifted {
        rolls_deg: [f32; 2],
        step_m: f64,
    },
    OffMap {
        reach_m: f64,
    },
    AcrossCells([DVec3; 2]),
}

/// For how long the current is cut, and at what speed.
#[derive(Clone, Copy)]
pub(super) struct Outage {
    pub(super) cut_s: f64,
    pub(super) speed: Speed,
}

/// A gap between pantograph and wire.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub(super) gap_m: f64,
    pub(super) outage: Outage,
    /// The highest speed at which the current is never cut.
    pub(super) top_kmh: f64,
    /// The index of the track that sets that speed. The gap may be widest on another.
    pub(super) slowest: usize,
}

pub(super) enum Fault {
    /// The reader's own words.
    Text(WarningKind, Message),
    LeftOut(Message),
    Tributary,
    Shifted {
        read_as: DVec3,
    },
    LateTrack,
    LateWire,
    ControlVectorSign {
        control: DVec3,
    },
    DoublesBack {
        length_m: f64,
        chord_m: f64,
    },
    ZeroLength,
    Duplicate {
        takes_link: bool,
    },
    /// A short track lies on top of the start of another.
    Spare {
        length_m: f64,
        takes_link: bool,
    },
    Unlinked(Unlinked),
    LinkedToRoad,
    TurnedBack,
    Flattened {
        bow_m: f64,
    },
    OddCant {
        roll_deg: f32,
        if_mm_deg: Option<f64>,
    },
    CantSide {
        roll_deg: f32,
        is_right_curve: bool,
        low_mm: f64,
    },
    CantStep {
        rolls_deg: [f32; 2],
        step_mm: f64,
        is_reversed: bool,
    },
    Kink {
        angle_deg: f64,
        is_in_gradient: bool,
    },
    ToeKink {
        angle_deg: f64,
    },
    OddGauge {
        gauge_m: f32,
    },
    GaugeStep {
        gauges_m: [f32; 2],
    },
    OddVelocity {
        kmh: f64,
        around_kmh: Option<f64>,
    },
    TooFast {
        radius_m: f64,
        kmh: f64,
        top_kmh: f64,
    },
    WireHole {
        bare_m: f64,
        ends: [DVec3; 2],
        outage: Outage,
    },
    WireStep {
        heights_m: [f64; 2],
        outage: Outage,
    },
    WireAside {
        aside_m: f64,
        outage: Outage,
    },
    SteepWire(Loss),
    /// One wire rises to its anchor from `low`, where the one that takes over is higher.
    Overlap {
        loss: Loss,
        low: DVec3,
        other_m: f64,
        end_m: [f64; 2],
    },
    PantographGap(Loss),
    OverLimit {
        up_mm: f32,
        limit_mm: f32,
        speed: Speed,
    },
    /// Whether the vertical value and the sideways one are lacking.
    FlatSwitch {
        lacks: [bool; 2],
        switches: usize,
    },
    UnbuiltTurnout(TurnoutFault),
    MissingTrack(Arc<str>),
    MissingTarget(Arc<str>),
    MissingEvent(Arc<str>),
    DuplicateName {
        tracks: usize,
    },
}

impl Fault {
    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Text(kind, _) => Kind::Text(*kind),
            Self::LeftOut(_) | Self::Tributary => Kind::Text(WarningKind::InvalidTrack),
            Self::Shifted { .. } => Kind::ShiftedNumbers,
            Self::LateTrack | Self::LateWire => Kind::AfterFirstInit,
            Self::ControlVectorSign { .. } => Kind::ControlVectorSign,
            Self::DoublesBack { .. } => Kind::DoublesBack,
            Self::ZeroLength => Kind::ZeroLength,
            Self::Duplicate { .. } | Self::Spare { .. } => Kind::DuplicateTrack,
            Self::Unlinked(_) => Kind::UnlinkedEnds,
            Self::LinkedToRoad | Self::TurnedBack => Kind::WrongLink,
            Self::Flattened { .. } => Kind::FlattenedCurve,
            Self::OddCant { .. } => Kind::OddCant,
            Self::CantSide { .. } => Kind::CantSide,
            Self::CantStep { .. } => Kind::CantStep,
            Self::Kink { .. } | Self::ToeKink { .. } => Kind::Kink,
            Self::OddGauge { .. } | Self::GaugeStep { .. } => Kind::OddGauge,
            Self::OddVelocity { .. } => Kind::OddVelocity,
            Self::TooFast { .. } => Kind::TooFast,
            Self::WireHole { .. } => Kind::WireHole,
            Self::WireStep { .. } => Kind::WireStep,
            Self::WireAside { .. } => Kind::WireAside,
            Self::SteepWire(_) | Self::Overlap { .. } => Kind::SteepWire,
            Self::PantographGap(_) => Kind::PantographGap,
            Self::OverLimit { .. } => Kind::OverLimit,
            Self::FlatSwitch { .. } => Kind::FlatSwitch,
            Self::UnbuiltTurnout(_) => Kind::UnbuiltTurnout,
            Self::MissingTrack(_) | Self::MissingTarget(_) => Kind::MissingTrack,
            Self::MissingEvent(_) => Kind::MissingEvent,
            Self::DuplicateName { .. } => Kind::DuplicateName,
        }
    }

    pub(super) fn top_speed_kmh(&self) -> Option<f64> {
        match *self {
            Self::SteepWire(loss) | Self::Overlap { loss, .. } | Self::PantographGap(loss) => {
                Some(loss.top_kmh)
            }
            Self::TooFast { top_kmh, .. } => Some(top_kmh),
            _ => None,
        }
    }
}
