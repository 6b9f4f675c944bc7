//! The rails of a built track.

use crate::network::Track;

#[derive(Debug, PartialEq)]
pub(crate) struct Rails;

pub(super) fn lay(_track: &Track, _near: &[&Track]) -> Rails {
    Rails
}
