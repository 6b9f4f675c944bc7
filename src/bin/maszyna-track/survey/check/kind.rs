//! The kinds of finding.

use maszyna_track::scenery::WarningKind;

/// In the order in which to mend them: a fault in the text can be the cause of the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Text(WarningKind),
    ShiftedNumbers,
    UnlinkedEnds,
    WrongLink,
    ZeroLength,
    DuplicateTrack,
    FlattenedCurve,
    Kink,
    CantStep,
    OddGauge,
    SteepWire,
    PantographGap,
    OverLimit,
    FlatSwitch,
}

const TRACK_KINDS: &[(Kind, &str, &str)] = &[
    (
        Kind::ShiftedNumbers,
        "shifted-numbers",
        "a typo shifts a track's numbers, so it lies elsewhere",
    ),
    (
        Kind::UnlinkedEnds,
        "unlinked-ends",
        "the simulator does not link these ends, so trains derail",
    ),
    (
        Kind::WrongLink,
        "wrong-link",
        "the simulator links ends that do not belong together",
    ),
    (Kind::ZeroLength, "zero-length", "a track has no length"),
    (
        Kind::DuplicateTrack,
        "duplicate-track",
        "two tracks lie in the same place",
    ),
    (
        Kind::FlattenedCurve,
        "flattened-curve",
        "the simulator lays a curve straight",
    ),
    (Kind::Kink, "kink", "tracks meet at an angle"),
    (Kind::CantStep, "cant-step", "the cant jumps at a joint"),
    (Kind::OddGauge, "odd-gauge", "a gauge looks mistyped"),
    (
        Kind::SteepWire,
        "steep-wire",
        "the wire rises faster than a pantograph can",
    ),
    (
        Kind::PantographGap,
        "pantograph-gap",
        "unevenness takes a pantograph off the wire",
    ),
    (
        Kind::OverLimit,
        "over-limit",
        "`uneven` is over the Id-14 limit for the speed",
    ),
    (
        Kind::FlatSwitch,
        "flat-switch",
        "a track without a component holds switches flat",
    ),
];

const TEXT_TITLES: &[(WarningKind, &str)] = &[
    (WarningKind::MissingInclude, "an included file is missing"),
    (WarningKind::UnfinishedInclude, "an include is not closed"),
    (WarningKind::UnfinishedEntry, "an entry is not closed"),
    (WarningKind::MissingValue, "a keyword has no value"),
    (WarningKind::InvalidTrack, "a track cannot be used"),
    (
        WarningKind::SwallowedText,
        "entries are swallowed by the text before them",
    ),
    (
        WarningKind::UnportableText,
        "the simulator cannot read this text",
    ),
    (WarningKind::BadNumber, "a number is malformed"),
    (WarningKind::BadUneven, "a value of `uneven` is malformed"),
    (WarningKind::IgnoredUneven, "`uneven` has no effect"),
    (WarningKind::UnknownAttribute, "an attribute is not known"),
    (WarningKind::UnknownWord, "a word is not known"),
    (
        WarningKind::UnbalancedOrigin,
        "`origin` and `endorigin` do not pair up",
    ),
    (WarningKind::BadRailProfile, "a rail profile cannot be used"),
    (
        WarningKind::RandomSet,
        "only one member of a random set is checked",
    ),
];

impl Kind {
    /// A short name that never changes, for tools.
    pub(crate) fn code(self) -> &'static str {
        self.texts().0
    }

    pub(crate) fn title(self) -> &'static str {
        self.texts().1
    }

    fn texts(self) -> (&'static str, &'static str) {
        if let Self::Text(kind) = self {
            let row = TEXT_TITLES.iter().find(|row| row.0 == kind);
            return (
                kind.code(),
                row.map_or("text is not read as it stands", |row| row.1),
            );
        }
        let row = TRACK_KINDS.iter().find(|row| row.0 == self);
        let &(_, code, title) = row.expect("every kind has a row");
        (code, title)
    }
}

/// The codes of all kinds.
pub(crate) fn codes() -> impl Iterator<Item = &'static str> {
    let in_text = TEXT_TITLES.iter().map(|(kind, _)| kind.code());
    in_text.chain(TRACK_KINDS.iter().map(|(_, code, _)| *code))
}
