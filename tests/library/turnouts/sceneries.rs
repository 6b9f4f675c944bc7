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

    /// Lists the failures, and gives the share of the switches and crossing tracks that pass.
    fn share_that_passes(&self, title: &str) -> f64 {
        let routes = Routes::new(&self.world.snapshot);
        let verdicts = verdicts(&routes, Topology::Strips);
        let name = |id| named(routes.snapshot.track(id).unwrap(), &self.lines[&id]);
        let mut report = String::new();
        let failed: Vec<_> = verdicts
            .iter()
            .filter(|verdict| !verdict.1.is_empty())
            .collect();
        for (track, failures) in &failed {
            let fault = track.turnout_fault().map_or("built", TurnoutFault::code);
            report += &format!("{title}: {} fails ({fault})\n", name(track.id()));
            for failure in failures {
                report += &format!("    {}\n", failure.describe(&name));
            }
        }
        let [switches, crossings] = [TrackKind::Switch, TrackKind::Plain].map(|kind| {
            let of_kind = verdicts
                .iter()
                .filter(|verdict| verdict.0.desc().kind == kind);
            let passed = of_kind.clone().filter(|verdict| verdict.1.is_empty());
            format!("{} of {}", passed.count(), of_kind.count())
        });
        let share = 1.0 - failed.len() as f64 / verdicts.len() as f64;
        println!(
            "{report}{title}: {:.1} % pass: {switches} switches, {crossings} plain tracks that cross",
            share * 100.0
        );
        share
    }
}

pub(super) const REAL: [&str; 3] = ["linia053-misja5.scm", "andrzejki.scn", "drawinowo.scm"];

fn assert_98_percent_pass(files: &[&str], uneven: bool, profile: Option<&str>) {
    let share = |file: &&str| {
        let form = profile.unwrap_or(if uneven { "uneven" } else { "even" });
        let title = format!("{}-{form}", file.split(['-', '.']).next().unwrap());
        let profile = profile.map(|name| {
            RailProfile::read(shared(&format!("profiles/railprofile_{name}.txt"))).unwrap()
        });
        Built::new(&shared(&format!("sceneries/{file}")), uneven, profile).share_that_passes(&title)
    };
    let shares: Vec<_> = files.iter().map(share).collect();
    assert!(shares.iter().all(|&share| share >= 0.98), "{shares:?}");
}

#[test]
#[ignore = "needs the real sceneries"]
fn a_wheel_runs_through_98_percent_of_linia053() {
    assert_98_percent_pass(&REAL[..1], true, None);
}

#[test]
#[ignore = "needs the real sceneries"]
fn a_wheel_runs_through_98_percent_of_andrzejki() {
    assert_98_percent_pass(&REAL[1..2], true, None);
}

#[test]
#[ignore = "needs the real sceneries"]
fn a_wheel_runs_through_98_percent_of_drawinowo() {
    assert_98_percent_pass(&REAL[2..], true, None);
}

#[test]
#[ignore = "needs the real sceneries"]
fn a_wheel_runs_through_98_percent_without_unevenness() {
    assert_98_percent_pass(&REAL, false, None);
}

#[test]
#[ignore = "needs the real sceneries"]
fn a_wheel_runs_through_98_percent_with_the_s60_profile() {
    assert_98_percent_pass(&REAL, true, Some("s60"));
}

#[test]
fn a_wheel_runs_through_all_of_the_demos() {
    for name in ["demo", "turnouts"] {
        for uneven in [false, true] {
            let built = Built::new(&data(&format!("../../demo/{name}.scn")), uneven, None);
            assert_eq!(built.share_that_passes(name), 1.0);
        }
    }
}

#[test]
fn the_demo_of_turnouts_has_no_blemish() {
    let built = Built::new(&data("../../demo/turnouts.scn"), false, None);
    assert_none(&eye_complaints(&built.world, Topology::Strips));
}
