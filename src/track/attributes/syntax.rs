//! The keywords of the attributes, the values that each takes, and the kinds that heed it.

use crate::path::PATH_NUMBERS;
use crate::text::Word;
use crate::track::description::TrackKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attribute {
    Uneven,
    Buckle,
    Cwr,
    Frogs,
    MovableNose,
    Blades,
    TimberModel,
    /// Of the path with this index.
    Pieces(usize),
    /// `blend`, `blendrails` or `blendballast`, which concern textures alone.
    Blend,
}

/// The tokens that follow an attribute's keyword.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Syntax {
    pub(crate) values: usize,
    /// Unless this is 0, the one value is a count, and so many more follow for each.
    pub(crate) values_per_count: usize,
    /// The one value has fields, so a semicolon does not end it.
    pub(crate) keeps_semicolons: bool,
}

impl Attribute {
    /// The attribute that a word in lower case starts.
    pub(crate) fn of(word: &[u8]) -> Option<Self> {
        Some(match word {
            b"uneven" => Self::Uneven,
            b"buckle" => Self::Buckle,
            b"cwr" => Self::Cwr,
            b"frogs" => Self::Frogs,
            b"movablenose" => Self::MovableNose,
            b"blades" => Self::Blades,
            b"timbermodel" => Self::TimberModel,
            b"pieces1" => Self::Pieces(0),
            b"pieces2" => Self::Pieces(1),
            b"blend" | b"blendrails" | b"blendballast" => Self::Blend,
            _ => return None,
        })
    }

    pub(crate) fn of_any_case(word: &[u8]) -> Option<Self> {
        Self::of(Word::of(word).get())
    }

    pub(crate) fn syntax(self) -> Syntax {
        Syntax {
            values: match self {
                Self::Frogs | Self::MovableNose => 0,
                Self::Uneven | Self::Buckle | Self::Cwr | Self::Pieces(_) => 1,
                Self::Blades | Self::TimberModel | Self::Blend => 2,
            },
            values_per_count: match self {
                Self::Pieces(_) => PATH_NUMBERS,
                _ => 0,
            },
            keeps_semicolons: matches!(self, Self::Uneven | Self::Buckle | Self::Cwr),
        }
    }

    /// Whether an entry of a kind keeps it.
    pub(crate) fn suits(self, kind: TrackKind) -> bool {
        match self {
            Self::Uneven => kind.uneven_layout().is_some(),
            Self::Buckle | Self::Cwr => kind == TrackKind::Plain,
            Self::Frogs | Self::MovableNose | Self::Blades => kind == TrackKind::Switch,
            Self::TimberModel | Self::Blend => kind.is_rail(),
            Self::Pieces(path) => path < kind.entered_paths(),
        }
    }
}
