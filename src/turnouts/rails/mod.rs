//! The rails of switches and crossings: blades, frogs, check rails and caps.
//!
//! There is no catalogue of cases. Each rail is compared with the rails near it, whichever track they
//! belong to (`encounter`), and gives way to their flangeways (`running`, `guard`). A diamond, a slip, a
//! switch's own frog and a tramway's (`grooved`) all follow from that.
//!
//! A commit makes the comparison (`survey`), and the first
//! drawing gives the rails their shapes (`carve`).

mod blade;
mod carve;
mod check;
mod cut;
mod encounter;
mod gauging;
mod grooved;
mod guard;
mod line;
mod running;
mod shape;
mod survey;

use std::sync::OnceLock;

pub(super) use gauging::Gauging;
pub(crate) use line::half_gauge_m;
pub(crate) use shape::{Duty, Mark, Rail, Strand};
pub use survey::TurnoutPath;
pub(crate) use survey::{Fine, PathRails};

use self::gauging::{Contact, Gauged};
use self::survey::Survey;
use super::fault::TurnoutFault;
use crate::track::BareTrack;

/// A track's rails, as far as they differ from those that the simulator draws.
#[derive(Debug, Default)]
pub(crate) struct Rails {
    /// `None` for a track that is left alone.
    survey: Option<Box<Survey>>,
    carved: OnceLock<Vec<Rail>>,
}

impl PartialEq for Rails {
    fn eq(&self, other: &Self) -> bool {
        self.survey == other.survey
    }
}

impl Rails {
    pub(super) fn survey(
        track: &BareTrack,
        contacts: &[Contact],
        lines: &Gauged,
    ) -> Result<Self, TurnoutFault> {
        Ok(Self {
            survey: Survey::of(track, contacts, lines)?.map(Box::new),
            carved: OnceLock::new(),
        })
    }

    pub(crate) fn path(&self, index: usize) -> Option<&PathRails> {
        self.survey.as_ref()?.paths.get(index)
    }

    /// Whether other rails come near, and not only caps set them apart from the simulator's.
    pub(crate) fn is_crossed(&self) -> bool {
        self.path(0).is_some_and(|path| path.fine.is_some())
    }

    /// The rails of the track that was surveyed, carved by the first call. A running rail that is not
    /// here is whole from end to end.
    pub(crate) fn carved(&self, track: &BareTrack) -> &[Rail] {
        match &self.survey {
            Some(survey) => self.carved.get_or_init(|| carve::carve(track, survey)),
            None => &[],
        }
    }
}
