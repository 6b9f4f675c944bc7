//! Whole sceneries. The real ones are not ours to ship: `MZT_SHARED` names the folder that has them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use maszyna_track::*;
use rustc_hash::FxHashMap;

use super::*;
use crate::support::*;

pub(super) fn shared(name: &str) -> PathBuf {
    let folder =
        std::env::var_os("MZT_SHARED").expect("MZT_SHARED names the folder with the sceneries");
    Path::new(&folder).join(name)
}

/// A scenery with turnouts on all its track.
struct Built {
    world: World,
    /// The line that each track starts on.
    lines: FxHashMap<TrackId, String>,
}

impl Built {
    /// If `uneven`, tracks without a value get 18, and switches 18;35.
    fn new(file: &Path, uneven: bool, profile: Option<RailProfile>) -> Self {
        let mut options = ReadOptions::default();
        options.settings = settings(Turnouts::All);
        options.uneven = uneven.then(|| Uneven::new(18.0));
        options.uneven_switch = uneven.then(|| Uneven::parse("18;35", UnevenLayout::Switch).0);
        let (scenery, profile) = (
            Scenery::read(file, &options).unwrap(),
            profile.map(Arc::new),
        );
        let descs = scenery.tracks().iter().map(|entry| {
            let mut desc = entry.desc.clone();
            desc.profile = profile.clone().or(desc.profile);
            desc
        });
        let world = World::with(scenery.settings(), descs);
        let lines = scenery.tracks().iter().map(|entry| {
            let place = scenery.locate(entry.place);
            let line = place.rsplit(['/', '\\']).next().unwrap();
            line.to_owned()
        });
        Self {
            lines: world.ids.iter().copied().zip(lines).collect(),
            world,
        }
    }

    /// A line for each place where a wheel fails among rails that were built. Prints how many were.
    fn complaints(&self, title: &str) -> Vec<String> {
        let routes = Routes::new(&self.world.snapshot);
        let mut verdicts = verdicts(&routes, Topology::Strips);
        let track = |id| routes.snapshot.track(id).unwrap();
        let name = |id| named(track(id), &self.lines[&id]);
        let unbuilt = verdicts.extract_if(.., |verdict| verdict.0.turnout_fault().is_some());
        let unbuilt = Vec::from_iter(unbuilt.map(|verdict| name(verdict.0.id())));
        let [switches, crossings] = [TrackKind::Switch, TrackKind::Plain].map(|kind| {
            let of_kind = verdicts.iter().filter(|it| it.0.desc().kind == kind);
            of_kind.count()
        });
        println!("{title}: {switches} switches and {crossings} plain tracks that cross are built");
        let failures = verdicts.iter().flat_map(|verdict| &verdict.1);
        let failures = failures.map(|failure| format!("{title}: {}", failure.describe(&name)));
        let given_up = unbuilt
            .iter()
            .map(|name| format!("{title}: {name} is not built"));
        failures.chain(given_up).collect()
    }
}

pub(super) const REAL: [&str; 3] = ["linia053-misja5.scm", "andrzejki.scn", "drawinowo.scm"];

fn assert_all_pass(uneven: bool, profile: Option<&str>) {
    let complaints = REAL.iter().flat_map(|file| {
        let profile = profile.map(|name| {
            RailProfile::read(shared(&format!("profiles/railprofile_{name}.txt"))).unwrap()
        });
        Built::new(&shared(&format!("sceneries/{file}")), uneven, profile).complaints(file)
    });
    assert_none(&Vec::from_iter(complaints));
}

#[test]
#[ignore = "needs the real sceneries"]
fn a_wheel_runs_through_all_of_the_real_sceneries() {
    assert_all_pass(true, None);
}

#[test]
#[ignore = "needs the real sceneries"]
fn so_it_does_without_unevenness() {
    assert_all_pass(false, None);
}

#[test]
#[ignore = "needs the real sceneries"]
fn so_it_does_with_the_s60_profile() {
    assert_all_pass(true, Some("s60"));
}

fn demo(name: &str, uneven: bool) -> Built {
    Built::new(&data(&format!("../../demo/{name}.scn")), uneven, None)
}

#[test]
fn a_wheel_runs_through_all_of_the_demos() {
    for name in ["demo", "turnouts", "tramway"] {
        for uneven in [false, true] {
            assert_none(&demo(name, uneven).complaints(name));
        }
    }
}

#[test]
fn the_demos_of_turnouts_have_no_blemish() {
    for name in ["turnouts", "tramway"] {
        assert_none(&eye_complaints(&demo(name, false).world, Topology::Strips));
    }
}
