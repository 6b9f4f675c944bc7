//! One revision of the scenery under one trial: all that an endpoint needs.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use maszyna_track::{Context, Scenery, Settings, Track, Turnouts, Uneven, Waves};
use rustc_hash::FxHashMap;
use self_cell::self_cell;

use super::Sources;
use super::endpoints::{json, no_track};
use crate::commands::report::data::Data;
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::support::failure::{Failure, Outcome};
use crate::support::language::Message;
use crate::survey::check::Accepted;

self_cell!(
    /// A world that keeps its scenery alive.
    struct Settled {
        owner: Arc<Scenery>,
        #[covariant]
        dependent: World,
    }
);

/// What no trial changes.
struct Ground {
    scenery: Arc<Scenery>,
    waves: Waves,
    speeds: Speeds,
    accepted: Accepted,
    context: Arc<Context>,
}

/// Each part is made when it is first asked for, so a picture need not wait for the survey.
pub(super) struct Stage {
    ground: Arc<Ground>,
    /// The values that are tried, by the index of their track.
    tried: FxHashMap<usize, Uneven>,
    surveyed: OnceLock<Settled>,
    drawn: OnceLock<Settled>,
    kept: Mutex<FxHashMap<TypeId, Arc<OnceLock<Arc<dyn Any + Send + Sync>>>>>,
}

impl Stage {
    /// The scenery as it is saved.
    pub(super) fn saved(
        sources: &Sources,
        scenery: Arc<Scenery>,
        context: Arc<Context>,
    ) -> Outcome<Self> {
        let accepted = sources.accepted.read()?;
        let settled = Settled::try_new(scenery.clone(), |scenery| sources.scenery.world(scenery))?;
        let world = settled.borrow_dependent();
        world.check_length()?;
        let ground = Ground {
            scenery,
            waves: world.waves.clone(),
            speeds: sources.speed.of(world)?,
            accepted,
            context,
        };
        Ok(Self {
            surveyed: settled.into(),
            ..Self::on(Arc::new(ground), FxHashMap::default())
        })
    }

    /// The same scenery with other values on some tracks.
    pub(super) fn trying(&self, tried: FxHashMap<usize, Uneven>) -> Self {
        Self::on(self.ground.clone(), tried)
    }

    fn on(ground: Arc<Ground>, tried: FxHashMap<usize, Uneven>) -> Self {
        Self {
            ground,
            tried,
            surveyed: OnceLock::new(),
            drawn: OnceLock::new(),
            kept: Mutex::default(),
        }
    }

    pub(super) fn scenery(&self) -> &Scenery {
        &self.ground.scenery
    }

    /// The world that is drawn and ridden, which has real turnouts on all track.
    pub(super) fn world(&self) -> &World<'_> {
        let mut settings = self.scenery().settings();
        settings.turnouts = Turnouts::All;
        (self.drawn.get_or_init(|| self.settle(settings))).borrow_dependent()
    }

    /// The world as `report` has it.
    pub(super) fn surveyed_world(&self) -> &World<'_> {
        let settle = || self.settle(self.scenery().settings());
        self.surveyed.get_or_init(settle).borrow_dependent()
    }

    fn settle(&self, settings: Settings) -> Settled {
        Settled::new(self.ground.scenery.clone(), |scenery| {
            let descs = scenery.tracks().iter().zip(0..).map(|(entry, index)| {
                let mut desc = entry.desc.clone();
                desc.uneven = *self.tried.get(&index).unwrap_or(&desc.uneven);
                desc
            });
            let settled = World::settle(scenery, settings, self.ground.waves.clone(), descs);
            settled.expect("the reader has checked the settings").0
        })
    }

    #[allow(dead_code)]
    pub(super) fn speeds(&self) -> &Speeds {
        &self.ground.speeds
    }

    /// The workers that build meshes.
    #[allow(dead_code)]
    pub(super) fn context(&self) -> &Context {
        &self.ground.context
    }

    /// The drawn track with an index that came in a request.
    #[allow(dead_code)]
    pub(super) fn track(&self, index: usize) -> Outcome<&Track> {
        let world = self.world();
        let track = (index < world.ids.len()).then(|| world.track(index));
        (track.flatten()).ok_or_else(|| no_track(index))
    }

    /// This stage's one value of a type, which is made on first use.
    pub(super) fn kept<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let slot = {
            let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.entry(TypeId::of::<T>()).or_default().clone()
        };
        let value = slot.get_or_init(|| Arc::new(make())).clone();
        value.downcast().expect("a slot holds its own type")
    }

    /// What the map, the chart and the findings show, in JSON.
    pub(super) fn data(&self) -> Outcome<Vec<u8>> {
        struct Survey(Result<Vec<u8>, Message>);
        let survey = || {
            let Ground {
                speeds, accepted, ..
            } = &*self.ground;
            json(&Data::survey(self.surveyed_world(), speeds, accepted, "")?)
        };
        let survey = self.kept(|| Survey(survey().map_err(Failure::into_message)));
        survey.0.clone().map_err(Failure::Failed)
    }

    /// Makes what a page will ask for first, while its browser starts.
    pub(super) fn prepare(&self) {
        std::thread::scope(|scope| {
            let _ = std::thread::Builder::new().spawn_scoped(scope, || self.world());
            let _ = self.data();
        });
    }
}
