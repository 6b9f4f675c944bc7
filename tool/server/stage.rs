//! One revision of the scenery under one trial: all that an endpoint needs.

use std::sync::{Arc, OnceLock};

use maszyna_track::{Scenery, Settings, Turnouts, Uneven, Waves};
use rayon::ThreadPoolBuilder;
use rustc_hash::FxHashMap;
use self_cell::self_cell;
use serde::Serialize;

use super::geometry::Supply;
use super::numbers::Numbers;
use super::reply::{cannot_start, json, malformed};
use crate::check::Accepted;
use crate::files::settings::{Setup, Sources};
use crate::measure::Car;
use crate::messages::Message;
use crate::railway::line::Line;
use crate::railway::pantograph::Wires;
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::report::data::{ChartData, Data};
use crate::support::failure::{Failure, Outcome};

self_cell!(
    /// A world that keeps its scenery alive.
    struct Settled {
        owner: Arc<Scenery>,
        #[covariant]
        dependent: World,
    }
);

#[derive(Serialize)]
struct Numbered<'a> {
    #[serde(flatten)]
    data: Data,
    numbers: &'a [usize],
}

/// What no trial changes.
struct Ground {
    scenery: Arc<Scenery>,
    numbers: Numbers,
    waves: Waves,
    speeds: Speeds,
    accepted: Accepted,
    wires: OnceLock<Wires>,
}

/// Each part is made when it is first asked for, so a picture need not wait for the survey.
pub(super) struct Stage {
    ground: Arc<Ground>,
    /// The values that are tried, by the index of their track.
    tried: FxHashMap<usize, Uneven>,
    surveyed: OnceLock<Settled>,
    drawn: OnceLock<Settled>,
    supply: OnceLock<Supply>,
    data: OnceLock<Result<Vec<u8>, Message>>,
}

impl Stage {
    /// The scenery as it is saved. Its tracks keep the numbers that they had `before`.
    pub(super) fn saved(
        sources: &Sources,
        scenery: Arc<Scenery>,
        before: &Numbers,
    ) -> Outcome<Self> {
        let setup = Setup::again(&sources.scenery)?;
        let accepted = sources.accepted.read(&setup)?;
        let settled = Settled::try_new(scenery.clone(), |scenery| setup.world(scenery))?;
        let world = settled.borrow_dependent();
        world.check_length()?;
        let ground = Ground {
            numbers: before.after(&scenery),
            scenery,
            waves: world.waves.clone(),
            speeds: sources.speed.despite_faults(&setup, world)?,
            accepted,
            wires: OnceLock::new(),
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
            supply: OnceLock::new(),
            data: OnceLock::new(),
        }
    }

    pub(super) fn scenery(&self) -> &Scenery {
        &self.ground.scenery
    }

    pub(super) fn numbers(&self) -> &Numbers {
        &self.ground.numbers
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

    pub(super) fn speeds(&self) -> &Speeds {
        &self.ground.speeds
    }

    pub(super) fn supply(&self) -> &Supply {
        self.supply.get_or_init(|| Supply::new(self.world()))
    }

    pub(super) fn wires(&self) -> &Wires {
        (self.ground.wires).get_or_init(|| Wires::of(self.scenery()))
    }

    /// What the map and the findings show, in JSON.
    pub(super) fn data(&self) -> Outcome<Vec<u8>> {
        let survey = || {
            let (world, accepted) = (self.surveyed_world(), &self.ground.accepted);
            // In the common pool, a picture's geometry would wait its turn behind it.
            let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
            let pool = pool.build().map_err(cannot_start)?;
            json(&Numbered {
                data: pool.install(|| Data::survey(world, self.speeds(), accepted, ""))?,
                numbers: &self.numbers().of_entries,
            })
        };
        let data = (self.data).get_or_init(|| survey().map_err(Failure::into_message));
        data.clone().map_err(Failure::Failed)
    }

    /// The chart of the line with this index in the data, in JSON.
    pub(super) fn chart(&self, line: usize) -> Outcome<Vec<u8>> {
        let world = self.surveyed_world();
        let found = Line::all(world, self.speeds()).into_iter().nth(line);
        let line = found.ok_or_else(|| malformed(format!("there is no line {line}")))?;
        json(&ChartData::new(&Car::new(world, true)?, &line))
    }

    /// Makes what a page will ask for first, without waiting for it to ask.
    pub(super) fn prepare(&self) {
        std::thread::scope(|scope| {
            let _ = std::thread::Builder::new().spawn_scoped(scope, || self.supply());
            let _ = self.data();
        });
    }
}
