//! Reads the scenery again after each save, and keeps the last good reading.

use std::sync::Arc;
use std::time::Duration;

use maszyna_track::Scenery;
use serde::Serialize;
use tokio::sync::watch::Sender;

use super::damage::{Damage, Flaws};
use super::numbers::Numbers;
use super::reply::cannot_start;
use super::revision::Revision;
use super::stage::Stage;
use super::watch::Watch;
use crate::files::Texts;
use crate::files::settings::{Setup, Sources};
use crate::files::user_file::read_text;
use crate::support::failure::Outcome;

/// One save is several events. It is taken to be over after so long without one.
const QUIET: Duration = Duration::from_millis(10);
/// A file that looks broken has so long to be finished before the page hears of it.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub(crate) struct Live(Sender<State>);

#[derive(Clone)]
pub(super) struct State {
    /// Counts the changes of this state.
    serial: u64,
    /// What the page shows.
    pub(super) revision: Arc<Revision>,
    /// What is wrong with the files now.
    damage: Option<Damage>,
    /// What was read of them all the same.
    held: Option<Arc<Revision>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct News<'a> {
    serial: u64,
    revision: u64,
    damage: &'a Option<Damage>,
    can_show: bool,
}

impl State {
    pub(super) fn news(&self) -> News<'_> {
        News {
            serial: self.serial,
            revision: self.revision.number,
            damage: &self.damage,
            can_show: self.held.is_some(),
        }
    }
}

impl Live {
    /// Reads the scenery, and follows its files from then on.
    pub(crate) fn start(sources: Sources) -> Outcome<Self> {
        let mut watch = Watch::new().map_err(cannot_start)?;
        let named = sources
            .scenery
            .files
            .iter()
            .chain(sources.scenery.overlays());
        named.for_each(|path| watch.add(path));
        let inputs = sources.inputs(&Scenery::default());
        inputs.iter().for_each(|path| watch.add(path));
        watch.follow();
        watch.stamp();

        let scenery = Arc::new(Setup::new(&sources.scenery)?.read_with_surroundings()?);
        let inputs = input_texts(&sources, &scenery);
        let stage = Stage::saved(&sources, scenery.clone(), &Numbers::default())?;
        let live = Self(Sender::new(State {
            serial: 1,
            revision: Arc::new(Revision::new(1, stage)),
            damage: None,
            held: None,
        }));
        let reader = Reader {
            live: live.clone(),
            sources,
            watch,
            count: 1,
            flaws: Flaws::default(),
            last: Some(Reading { scenery, inputs }),
        };
        let thread = std::thread::Builder::new().spawn(|| reader.run());
        thread.map_err(cannot_start)?;
        Ok(live)
    }

    pub(super) fn state(&self) -> State {
        self.0.borrow().clone()
    }

    /// Waits until the state is another than the one with this serial number.
    pub(super) async fn after(&self, serial: u64) {
        let _ = self
            .0
            .subscribe()
            .wait_for(|now| now.serial != serial)
            .await;
    }

    /// The author means the files as they are.
    pub(super) fn show_anyway(&self) {
        self.change(|state| {
            if let Some(held) = state.held.take() {
                (state.revision, state.damage) = (held, None);
            }
        });
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        self.0.send_modify(|state| {
            change(state);
            state.serial += 1;
        });
    }
}

/// All that a revision is made from.
struct Reading {
    scenery: Arc<Scenery>,
    /// The settings, and the files of accepted findings, speeds and waves.
    inputs: Vec<Option<String>>,
}

impl Reading {
    fn is_same(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|reading| {
            let scenery = &reading.scenery;
            let files = scenery
                .files()
                .iter()
                .map(|file| (file.path(), file.text()));
            let profiles = scenery.tracks().iter().map(|entry| &entry.desc.profile);
            (files, profiles, (scenery.warnings(), &reading.inputs))
        });
        a.0.eq(b.0) && a.1.eq(b.1) && a.2 == b.2
    }
}

fn input_texts(sources: &Sources, scenery: &Scenery) -> Vec<Option<String>> {
    let inputs = sources.inputs(scenery).into_iter();
    inputs.map(|path| read_text(&path).ok()).collect()
}

struct Reader {
    live: Live,
    sources: Sources,
    watch: Watch,
    /// How many revisions were made.
    count: u64,
    /// Those of all that the page has shown.
    flaws: Flaws,
    /// The reading that the state tells of, if there was one.
    last: Option<Reading>,
}

impl Reader {
    fn run(mut self) {
        self.live.state().revision.saved().prepare();
        let mut is_due = false;
        loop {
            if let Some(last) = &self.last {
                self.watch.add_scenery(&last.scenery);
            }
            let scenery = self.last.as_ref().map(|last| last.scenery.clone());
            let inputs = self.sources.inputs(&scenery.unwrap_or_default());
            inputs.iter().for_each(|path| self.watch.add(path));
            if !(self.watch.follow() || is_due) {
                self.watch.await_change();
            }
            while self.watch.changes_within(QUIET) {}
            is_due = !self.read();
        }
    }

    /// Returns false, and tells nobody, if a file has changed again meanwhile.
    fn read(&mut self) -> bool {
        self.watch.stamp();
        let shown = self.live.state().revision;
        let setup = Setup::again(&self.sources.scenery);
        let scenery = setup.and_then(|setup| setup.read_again(&Texts::default()));
        let (reading, stage) = match scenery.map(Arc::new) {
            Ok(scenery) => {
                let reading = Reading {
                    scenery: scenery.clone(),
                    inputs: input_texts(&self.sources, &scenery),
                };
                if self
                    .last
                    .as_ref()
                    .is_some_and(|last| last.is_same(&reading))
                {
                    return true;
                }
                let stage = Stage::saved(&self.sources, scenery, shown.saved().numbers());
                (Some(reading), stage)
            }
            Err(failure) => (None, Err(failure)),
        };
        self.count += 1;
        self.flaws.add(shown.saved().scenery());
        let (damage, revision) = match stage {
            Ok(stage) => (
                Damage::find(shown.saved().scenery(), stage.scenery(), &self.flaws),
                Some(Arc::new(Revision::new(self.count, stage))),
            ),
            Err(failure) => (
                Some(Damage::Unreadable {
                    message: failure.into_message(),
                }),
                None,
            ),
        };
        let patience = damage.as_ref().map_or(Duration::ZERO, |_| GRACE);
        if self.watch.changes_within(patience) {
            return false;
        }
        self.last = reading;
        if revision.is_none() && self.live.state().damage == damage {
            return true;
        }
        self.live.change(|state| {
            (state.damage, state.held) = (damage, revision);
            if let Some(good) = state.held.take_if(|_| state.damage.is_none()) {
                state.revision = good;
            }
        });
        // A page that tries a value has no use for the scenery as it is saved.
        if !shown.has_trials() {
            self.live.state().revision.saved().prepare();
        }
        true
    }
}
