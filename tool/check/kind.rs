//! The kinds of finding, and their codes.

use maszyna_track::scenery::WarningKind;

/// In the order in which to mend them: a fault in the text can be the cause of the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Text(WarningKind),
    ShiftedNumbers,
    AfterFirstInit,
    ControlVectorSign,
    DoublesBack,
    ZeroLength,
    DuplicateTrack,
    UnlinkedEnds,
    WrongLink,
    FlattenedCurve,
    OddCant,
    CantSide,
    Kink,
    CantStep,
    OddGauge,
    OddVelocity,
    TooFast,
    WireHole,
    WireStep,
    WireAside,
    SteepWire,
    PantographGap,
    OverLimit,
    FlatSwitch,
    UnbuiltTurnout,
    MissingTrack,
    MissingEvent,
    DuplicateName,
}

const TEXT_KINDS: &[WarningKind] = &[
    WarningKind::MissingInclude,
    WarningKind::UnfinishedInclude,
    WarningKind::UnfinishedEntry,
    WarningKind::MissingValue,
    WarningKind::InvalidTrack,
    WarningKind::SwallowedText,
    WarningKind::UnportableText,
    WarningKind::BadNumber,
    WarningKind::BadUneven,
    WarningKind::IgnoredUneven,
    WarningKind::UnknownAttribute,
    WarningKind::UnknownWord,
    WarningKind::UnbalancedOrigin,
    WarningKind::BadRailProfile,
    WarningKind::RandomSet,
    WarningKind::BadAttribute,
    WarningKind::IgnoredAttribute,
    WarningKind::BadPieces,
    WarningKind::LateConfig,
];

const CODES: &[(Kind, &str)] = &[
    (Kind::ShiftedNumbers, "shifted-numbers"),
    (Kind::AfterFirstInit, "after-firstinit"),
    (Kind::ControlVectorSign, "control-vector-sign"),
    (Kind::DoublesBack, "doubles-back"),
    (Kind::ZeroLength, "zero-length"),
    (Kind::DuplicateTrack, "duplicate-track"),
    (Kind::UnlinkedEnds, "unlinked-ends"),
    (Kind::WrongLink, "wrong-link"),
    (Kind::FlattenedCurve, "flattened-curve"),
    (Kind::OddCant, "odd-cant"),
    (Kind::CantSide, "cant-side"),
    (Kind::Kink, "kink"),
    (Kind::CantStep, "cant-step"),
    (Kind::OddGauge, "odd-gauge"),
    (Kind::OddVelocity, "odd-velocity"),
    (Kind::TooFast, "too-fast"),
    (Kind::WireHole, "wire-hole"),
    (Kind::WireStep, "wire-step"),
    (Kind::WireAside, "wire-aside"),
    (Kind::SteepWire, "steep-wire"),
    (Kind::PantographGap, "pantograph-gap"),
    (Kind::OverLimit, "over-limit"),
    (Kind::FlatSwitch, "flat-switch"),
    (Kind::UnbuiltTurnout, "unbuilt-turnout"),
    (Kind::MissingTrack, "missing-track"),
    (Kind::MissingEvent, "missing-event"),
    (Kind::DuplicateName, "duplicate-name"),
];

impl Kind {
    /// A short name that never changes, for tools.
    pub(crate) fn code(self) -> &'static str {
        if let Self::Text(kind) = self {
            return kind.code();
        }
        let row = CODES.iter().find(|row| row.0 == self);
        row.expect("every kind has a code").1
    }

    /// The codes of all kinds.
    pub(crate) fn codes() -> impl Iterator<Item = &'static str> {
        let in_text = TEXT_KINDS.iter().map(|kind| kind.code());
        in_text.chain(CODES.iter().map(|row| row.1))
    }
}
