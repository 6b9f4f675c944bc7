//! What `grade` prints: the report, or the table of all tracks.

use std::collections::BTreeMap;
use std::collections::HashSet;
use std::io::{self, Write};

use crate::railway::pantograph::Gap;

use super::lower::{Finding, Ride};
use super::plain::limit_mm;
use super::speed::{Source, passed_limit_mm};
use super::{Entry, Fate, Grading, Steps, Track};
use crate::support::console::{self, HEADING, count, plain};

const SHOWN_WIRE_FAULTS: usize = 20;

impl Grading<'_> {
    /// One row for each track, in reading order, with tabs between the columns.
    pub(crate) fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "# product={} moved_near_limit={} worst_gap_mm={:.3}",
            self.ceiling.product,
            self.tracks
                .iter()
                .filter(|track| is_moved_near_limit(track))
                .count(),
            1000.0
                * self
                    .ride
                    .as_ref()
                    .map_or(self.script_gap_m, |ride| ride.worst_gap_m)
        )?;
        writeln!(
            out,
            "line\tname\tkind\tspeed_kmh\tspeed_source\tstate\tattribute"
        )?;
        for track in &self.tracks {
            let kind = match track.steps {
                Steps::Plain(_) => "normal",
                Steps::Switch(_) => "switch",
            };
            let (speed_kmh, source) = self.shown_speed(track);
            let token = self.token(&self.entries[track.entry]).unwrap_or_default();
            let keyword = if token.is_empty() { "" } else { "uneven " };
            let place = track.source.place;
            writeln!(
                out,
                "{}\t{}\t{kind}\t{}\t{source}\t{:.6}\t{keyword}{token}",
                place.line(),
                plain(&self.scenery.file(place).decode(&track.source.name_bytes)),
                speed_kmh,
                track.state.share
            )?;
        }
        Ok(())
    }

    /// The table by speed, and what it rests on.
    pub(crate) fn write_report(&self, out: &mut impl Write) -> io::Result<()> {
        let plains = self.plain_tracks().count();
        writeln!(
            out,
            "{} ({:.1} km) and {} in {}.\n",
            count(plains, "plain track", "plain tracks"),
            length_km(self.plain_tracks()),
            count(self.tracks.len() - plains, "switch", "switches"),
            count(self.scenery.files_with_tracks().count(), "file", "files")
        )?;
        if self.tracks.is_empty() {
            return Ok(());
        }
        self.write_speeds(out)?;
        self.write_summary(out)?;
        self.write_unknown_textures(out)
    }

    pub(crate) fn print_warnings(&self) {
        self.warnings.iter().for_each(console::warning);
        console::warning_group(self.track_warnings.iter().cloned(), "like it");
        let kept_faults = self.ride.iter().flat_map(|ride| &ride.kept_faults);
        let kept_faults = kept_faults.map(|Finding { track, gap }| {
            format!(
                "{} has {}, from a value that was kept or given; --regrade replaces kept values",
                self.describe(*track),
                describe_gap(gap.gap_m, gap)
            )
        });
        console::warning_group(kept_faults.collect::<Vec<_>>().into_iter(), "like it");
    }

    /// A track's speed and its source. For a switch the script shows one that affects nothing;
    /// otherwise it is that of the straight path.
    fn shown_speed(&self, track: &Track) -> (f64, &'static str) {
        let ridden_kmh = track.path_kmh[0].max(track.path_kmh[1]);
        match track.speed.source {
            _ if !self.options.compat && ridden_kmh != track.speed.kmh => (ridden_kmh, "neighbour"),
            Source::Entry => (track.speed.kmh, "entry"),
            Source::Neighbour(_) => (track.speed.kmh, "neighbour"),
            Source::Guess => (track.speed.kmh, "none"),
        }
    }

    fn plain_tracks(&self) -> impl Iterator<Item = &Track<'_>> {
        self.tracks
            .iter()
            .filter(|track| matches!(track.steps, Steps::Plain(_)))
    }

    /// The tracks that get the values which the method chose.
    fn graded_tracks(&self) -> impl Iterator<Item = &Track<'_>> {
        let is_graded = |track: &&Track| self.entries[track.entry].fate == Fate::Graded;
        self.tracks.iter().filter(is_graded)
    }

    fn write_speeds(&self, out: &mut impl Write) -> io::Result<()> {
        let mut by_speed: BTreeMap<u64, Vec<&Track>> = BTreeMap::new();
        for track in self.plain_tracks() {
            // Positive numbers sort as their bits do.
            by_speed
                .entry(track.speed.kmh.to_bits())
                .or_default()
                .push(track);
        }
        writeln!(
            out,
            "{HEADING}                              uneven, mm         vertical, mm{HEADING:#}"
        )?;
        writeln!(
            out,
            "{HEADING}  km/h  tracks      km  least  mean  most  least  mean  most  Id-14{HEADING:#}"
        )?;
        for (bits, tracks) in by_speed.into_iter().rev() {
            let speed_kmh = f64::from_bits(bits);
            let values: Vec<_> = tracks.iter().map(|track| self.uneven(track)).collect();
            writeln!(
                out,
                "{speed_kmh:>6} {:>7} {:>7.1} {} {} {:>6.1}",
                tracks.len(),
                length_km(tracks.iter().copied()),
                spread(values.iter().map(|value| value.overall_mm)),
                spread(
                    values
                        .iter()
                        .map(|value| value.up_mm.unwrap_or(value.overall_mm))
                ),
                limit_mm(speed_kmh)
            )?;
        }
        writeln!(out)
    }

    fn write_summary(&self, out: &mut impl Write) -> io::Result<()> {
        let guessed = self
            .plain_tracks()
            .filter(|track| track.speed.source == Source::Guess);
        let guessed: Vec<&Track> = guessed.collect();
        if !guessed.is_empty() {
            writeln!(
                out,
                "Speed: {:.1} km ({}) rest on a guess of {} km/h; --default-speed changes it.",
                length_km(guessed.iter().copied()),
                count(guessed.len(), "track", "tracks"),
                self.options.default_speed_kmh
            )?;
        }
        let product = self.ceiling.product;
        let basis = match self.ceiling.set_by {
            _ if self.options.ceiling.is_some() => "as given".into(),
            Some(track) => format!(
                "set by {}; --ceiling {product} pins it",
                self.describe(track)
            ),
            None => "the highest there is, since no track fails".into(),
        };
        writeln!(
            out,
            "Ceiling: product {product} (vertical mm × km/h), {}.",
            plain(&basis)
        )?;
        self.write_limits(out)?;
        let kept = self
            .entries
            .iter()
            .filter(|entry| entry.fate == Fate::Kept)
            .count();
        if kept > 0 {
            writeln!(
                out,
                "Kept: {} with a value already; --regrade replaces it.",
                count(kept, "track", "tracks")
            )?;
        }
        match &self.ride {
            Some(ride) => self.write_ride(ride, out),
            None => writeln!(
                out,
                "Pantograph: the worst gap by the script's model is {:.1} mm.",
                1000.0 * self.script_gap_m
            ),
        }
    }

    fn write_limits(&self, out: &mut impl Write) -> io::Result<()> {
        let moved = self
            .graded_tracks()
            .filter(|track| is_moved_near_limit(track));
        writeln!(
            out,
            "Closer to the Id-14 limit: {}.",
            count(moved.count(), "track", "tracks")
        )?;
        let excesses_mm = self.graded_tracks().filter_map(|track| {
            let desc = self.desc(track);
            let paths = (0..desc.kind.entered_paths()).filter_map(|path| {
                let up_mm = desc.declared_amounts(path).up_mm;
                Some(up_mm - passed_limit_mm(up_mm, track.path_kmh[path])?)
            });
            paths.reduce(f32::max)
        });
        let excesses_mm: Vec<f32> = excesses_mm.collect();
        if let Some(most_mm) = excesses_mm.iter().copied().reduce(f32::max) {
            writeln!(
                out,
                "Over it: {}, by up to {most_mm:.1} mm vertically, which `check` will warn of; a lower --gain avoids that.",
                count(excesses_mm.len(), "track", "tracks")
            )?;
        }
        Ok(())
    }

    fn write_ride(&self, ride: &Ride, out: &mut impl Write) -> io::Result<()> {
        let cuts_mm = self.tracks.iter().filter_map(|track| {
            let Entry { chosen, value, .. } = self.entries[track.entry];
            let [first, second] = [0, 1].map(|path| chosen.up[path].mm() - value.up[path].mm());
            (chosen != value).then(|| first.max(second))
        });
        let cuts_mm: Vec<f64> = cuts_mm.collect();
        write!(
            out,
            "Pantograph: {} lowered",
            count(cuts_mm.len(), "track", "tracks")
        )?;
        if let Some(most_mm) = cuts_mm.iter().copied().reduce(f64::max) {
            let mean_mm = cuts_mm.iter().sum::<f64>() / cuts_mm.len() as f64;
            write!(
                out,
                ", by {mean_mm:.1} mm on average and {most_mm:.1} mm at most"
            )?;
        }
        let has_faults = !(ride.wire_faults.is_empty() && ride.kept_faults.is_empty());
        let remark = if has_faults { ", faults aside" } else { "" };
        writeln!(
            out,
            "; the worst gap is {:.1} mm{remark}.",
            1000.0 * ride.worst_gap_m
        )?;

        if !ride.wire_faults.is_empty() {
            writeln!(
                out,
                "\n{HEADING}Wire faults{HEADING:#}: gaps that even rail has too. Grading does not widen them."
            )?;
        }
        // A span can open a gap on several tracks. The widest comes first, and speaks for it.
        let mut listed = HashSet::new();
        let faults = ride.wire_faults.iter();
        let faults: Vec<_> = faults
            .filter(|(fault, _)| fault.gap.wire.is_none_or(|wire| listed.insert(wire)))
            .collect();
        for (Finding { track, gap }, top_speed) in faults.iter().take(SHOWN_WIRE_FAULTS) {
            let wire = gap
                .wire
                .map(|wire| self.scenery.locate(self.scenery.wires()[wire].place));
            let allows = match top_speed.even_kmh.floor() {
                kmh if kmh < gap.speed_kmh => format!("the wire allows {kmh} km/h"),
                _ => "too narrow to trip the breaker".into(),
            };
            let place = format!(
                "{}{}",
                self.describe(*track),
                wire.map(|wire| format!(", under the wire at {wire}"))
                    .unwrap_or_default()
            );
            writeln!(
                out,
                "  {}, {allows}\n    on {}",
                describe_gap(gap.even_gap_m, gap),
                plain(&place)
            )?;
        }
        if let Some(more @ 1..) = faults.len().checked_sub(SHOWN_WIRE_FAULTS) {
            writeln!(
                out,
                "  and {more} narrower; `maszyna-track check` lists those that trip the breaker"
            )?;
        }
        Ok(())
    }

    fn write_unknown_textures(&self, out: &mut impl Write) -> io::Result<()> {
        let mut unknown: BTreeMap<(&str, &str), usize> = BTreeMap::new();
        for track in &self.tracks {
            let [rail, ballast] = track.state.looks;
            let [first, second] = track.source.desc.materials;
            // A switch's second texture is of rails, so the ballast rows cannot be meant to know it.
            let second = second.filter(|_| matches!(track.steps, Steps::Plain(_)));
            for (role, material, wear) in [
                ("rail", first, rail.as_rail),
                ("ballast", second, ballast.as_ballast),
            ] {
                if let (Some(name), None) =
                    (material.and_then(|m| self.scenery.material_name(m)), wear)
                {
                    *unknown.entry((role, name)).or_default() += 1;
                }
            }
        }
        if !unknown.is_empty() {
            let wear = self.options.wear.unknown();
            writeln!(
                out,
                "\n{HEADING}Unknown textures{HEADING:#}, taken as wear {wear}; --wear gives a table of your own:"
            )?;
        }
        for ((role, name), tracks) in unknown {
            writeln!(
                out,
                "  {role} {} ({})",
                plain(name),
                count(tracks, "track", "tracks")
            )?;
        }
        Ok(())
    }
}

pub(super) fn describe_gap(width_m: f64, gap: &Gap) -> String {
    let (x, z) = (gap.position.x.round() as i32, gap.position.z.round() as i32);
    format!(
        "a gap of {:.1} mm at {:.0} km/h near {x},{z}",
        1000.0 * width_m,
        gap.speed_kmh
    )
}

fn is_moved_near_limit(track: &Track) -> bool {
    matches!(&track.steps, Steps::Plain(steps) if steps.near_limit.is_some())
}

fn length_km<'a>(tracks: impl Iterator<Item = &'a Track<'a>>) -> f64 {
    tracks.fold(0.0, |sum, track| sum + track.length_m) / 1000.0
}

/// The least, the mean and the most.
fn spread(values: impl ExactSizeIterator<Item = f32> + Clone) -> String {
    let mean = values.clone().map(f64::from).sum::<f64>() / values.len() as f64;
    let (least, most) = (
        values.clone().fold(f32::MAX, f32::min),
        values.fold(0.0, f32::max),
    );
    format!("{least:>6.1} {mean:>5.1} {most:>5.1}")
}
