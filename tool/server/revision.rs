//! The scenery as one reading found it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::stage::Stage;
use super::trial::Trial;
use crate::support::failure::Outcome;

/// The two trials of a comparison, and the two before them.
const KEPT_TRIALS: usize = 4;

pub(super) struct Revision {
    /// A later reading has a higher one.
    pub(super) number: u64,
    saved: Arc<Stage>,
    /// The one that was asked for last comes first.
    trials: Mutex<VecDeque<(Trial, Arc<Stage>)>>,
}

impl Revision {
    pub(super) fn new(number: u64, saved: Stage) -> Self {
        Self {
            number,
            saved: Arc::new(saved),
            trials: Mutex::default(),
        }
    }

    pub(super) fn saved(&self) -> &Stage {
        &self.saved
    }

    pub(super) fn has_trials(&self) -> bool {
        self.trials.lock().is_ok_and(|trials| !trials.is_empty())
    }

    pub(super) fn stage(&self, trial: Trial) -> Outcome<Arc<Stage>> {
        if trial.is_empty() {
            return Ok(self.saved.clone());
        }
        let mut trials = self.trials.lock().unwrap_or_else(PoisonError::into_inner);
        let known = trials.iter().position(|(known, _)| *known == trial);
        let stage = match known.and_then(|index| trials.remove(index)) {
            Some((_, stage)) => stage,
            None => Arc::new(self.saved.trying(trial.values(&self.saved)?)),
        };
        trials.push_front((trial, stage.clone()));
        trials.truncate(KEPT_TRIALS);
        Ok(stage)
    }
}
