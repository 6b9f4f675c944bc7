//! Why a finding is left for the author.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    PlacedSeveralTimes,
    /// A parameter or an include supplies some of the entry.
    NotSpeltOut,
    /// The track looks or acts otherwise than what would take its place.
    Differs,
    /// Something may use the track's name, or its file without the track that would take its place.
    MayBeNeeded,
    /// The fix would leave the finding, or bring another.
    DoesHarm,
    /// Earlier fixes have used up the readings of one run.
    Untried,
    NoSafeAnswer,
}
