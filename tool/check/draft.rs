//! A finding as its rule makes it.

use glam::DVec3;
use maszyna_track::scenery::Place;

use super::mention::Mention;
use crate::messages::{Message, message};
use crate::railway::pantograph::Loss;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Severity {
    /// A train derails or loses power, or the simulator loses entries.
    Error,
    Warning,
}

impl Severity {
    pub(super) fn error_if(stops_a_train: bool) -> Self {
        if stops_a_train {
            Self::Error
        } else {
            Self::Warning
        }
    }

    /// Its name for people.
    pub(crate) fn label(self) -> Message {
        match self {
            Self::Error => message!("label-error"),
            Self::Warning => message!("label-warning"),
        }
    }

    /// Its name for tools.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// What a number of an entry is to become.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    Negated,
    Value(f64),
}

/// Why an entry is needless. Others are given by their indices.
#[derive(Clone, Copy)]
pub(crate) enum Removal {
    NoLength,
    /// It repeats this one, which may go in its place.
    Twin(usize),
    OnTopOf(usize),
}

/// The one change that mends a finding.
#[derive(Clone)]
pub(crate) enum Remedy {
    /// Numbers of the scenery's entry with this index.
    Numbers(usize, Vec<(Place, Number)>),
    /// The entry with this index goes.
    Remove(usize, Removal),
    Text(Place, String),
}

pub(super) struct Draft {
    pub(super) severity: Severity,
    /// It gets the variables `$this` for the subject, and `$that` for what that disagrees with.
    pub(super) message: Message,
    /// Findings with the same advice form a group.
    pub(super) advice: Message,
    /// The text to change.
    pub(super) place: Place,
    pub(super) subject: Mention,
    /// What the subject disagrees with.
    pub(super) other: Option<(Mention, Place)>,
    /// Where it is in the scenery, unless it is only in the text.
    pub(super) position: Option<DVec3>,
    /// The point to know it again by, if grading or another speed can move the position.
    pub(super) anchor: Option<DVec3>,
    /// Its key has the faulty word as well as the point.
    pub(super) is_keyed_by_word: bool,
    pub(super) top_kmh: Option<f64>,
    pub(super) loss: Option<Loss>,
    pub(super) count: usize,
    /// How bad it is, among those of its group.
    pub(super) weight: f64,
    pub(super) remedy: Option<Remedy>,
}

impl Draft {
    pub(super) fn new(severity: Severity, place: Place, message: Message, advice: Message) -> Self {
        Self {
            severity,
            message,
            advice,
            is_keyed_by_word: false,
            top_kmh: None,
            loss: None,
            place,
            subject: Mention::Text,
            other: None,
            position: None,
            anchor: None,
            count: 1,
            weight: 0.0,
            remedy: None,
        }
    }

    pub(super) fn on(mut self, subject: Mention, position: DVec3) -> Self {
        (self.subject, self.position) = (subject, Some(position));
        self
    }

    pub(super) fn against(mut self, other: Mention, place: Place) -> Self {
        self.other = Some((other, place));
        self
    }

    pub(super) fn anchored(mut self, anchor: DVec3) -> Self {
        self.anchor = Some(anchor);
        self
    }

    pub(super) fn safe_up_to(mut self, kmh: f64) -> Self {
        self.top_kmh = Some(kmh);
        self
    }

    pub(super) fn showing(mut self, loss: &Loss) -> Self {
        self.loss = Some(loss.clone());
        self
    }

    pub(super) fn weighing(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    pub(super) fn mended_by(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        self.remedy = remedy.into();
        self
    }
}
