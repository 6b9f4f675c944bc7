//! `maszyna-track mend`.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clap::Args;
use maszyna_track::Scenery;
use maszyna_track::scenery::SourceFile;
use similar::TextDiff;

use super::args::Sources;
use crate::check::{Severity, check};
use crate::files::copies::Copies;
use crate::mend::{self, Checked, Doubt, Item, Mended};
use crate::messages::{Message, message};
use crate::support::console::{self, HEADING, styled};
use crate::support::failure::Outcome;
use crate::support::text::plain;

const EXAMPLES: &str = "\
Examples:
  maszyna-track mend --demo
  maszyna-track mend scenery/line.scn
  maszyna-track mend scenery/line.scn --out mended
  maszyna-track check scenery/line.scn --overlay mended";

/// How many findings of a kind are listed, of those that have no fix.
const SHOWN_OF_A_KIND: usize = 3;

/// Make the fixes that have one safe answer
///
/// It snaps ends together, drops duplicates and tracks of no length, turns a wrong sign of cant or
/// of a control vector, restores flattened curves and closes entries. A fix that would bring a new
/// finding is not made. The originals are never changed: copies go to --out, and without it the
/// changes are shown.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct MendArgs {
    /// Write copies of the files to this folder, outside the scenery root
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    #[command(flatten)]
    sources: Sources,
}

impl MendArgs {
    pub(super) fn run(self) -> Outcome {
        let accepted = self.sources.accepted.read()?;
        let scenery = self.sources.scenery.read_with_surroundings()?;
        // A wrong --out is refused before the work.
        if let Some(out) = &self.out {
            Copies::new(&scenery, &[], out)?;
        }
        let spinner = console::spinner(message!("busy-mending"));
        let original = self.check(scenery)?;
        let mended = mend::mend(&original, &accepted, |texts| {
            self.check(self.sources.scenery.read_again(texts)?)
        })?;
        drop(spinner);

        let result = mended.scenery.as_ref().unwrap_or(&original.scenery);
        let files = result.files();
        let is_changed = |&index: &usize| mended.texts.contains_key(files[index].original_path());
        let changed: Vec<usize> = (0..files.len()).filter(is_changed).collect();
        let mut text = String::new();
        let written = match &self.out {
            Some(out) => {
                let copies = Copies::new(result, &changed, out)?;
                let written = copies.write(|index| files[index].edited([]))?;
                message!(
                    "wrote-files",
                    files = written,
                    folder = plain(&out.to_string_lossy())
                )
            }
            None => {
                text.extend(
                    changed
                        .iter()
                        .map(|&index| diff(&original.scenery, &files[index])),
                );
                message!("wrote-nothing")
            }
        };
        console::print(&format!("{text}{}{written}\n", summary(&mended)))?;
        Ok(ExitCode::SUCCESS)
    }

    fn check(&self, scenery: Scenery) -> Outcome<Checked> {
        let world = self.sources.scenery.world(&scenery)?;
        let groups = check(&world, &self.sources.speed.of(&world)?)?;
        Ok(Checked { scenery, groups })
    }
}

/// The changes to one file as a unified diff.
fn diff(original: &Scenery, new: &SourceFile) -> String {
    let mut files = original.files().iter();
    let old = files.find(|old| old.original_path() == new.original_path());
    let [before, after] = [old.map_or(new, |old| old), new].map(|file| file.decode(file.text()));
    let path = plain(&new.original_path().to_string_lossy()).into_owned();
    let changes = TextDiff::from_lines(&*before, &*after);
    let changes = changes.unified_diff().header(&path, &path).to_string();
    let line = |line: &str| {
        let style = match line.as_bytes() {
            [b'-', ..] => AnsiColor::Red.on_default(),
            [b'+', ..] => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        styled(style, plain(line)) + "\n"
    };
    let lines = changes.split(['\r', '\n']).filter(|line| !line.is_empty());
    lines.map(line).chain(["\n".into()]).collect()
}

fn summary(Mended { fixed, left, .. }: &Mended) -> String {
    let mut text = String::new();
    let mut list = |heading: Message, items: Vec<&Item>| {
        if !items.is_empty() {
            text += &(styled(HEADING, heading) + "\n");
            for Item {
                code,
                place,
                message,
                ..
            } in items
            {
                let _ = writeln!(
                    text,
                    "  {}: [{}] {}",
                    plain(place),
                    code,
                    plain(&message.to_string())
                );
            }
            text.push('\n');
        }
    };
    list(message!("mend-made"), fixed.iter().collect());
    for (doubt, heading) in [
        (
            Doubt::PlacedSeveralTimes,
            message!("mend-placed-several-times"),
        ),
        (Doubt::NotSpeltOut, message!("mend-not-spelt-out")),
        (Doubt::MayBeNeeded, message!("mend-may-be-needed")),
        (Doubt::DoesHarm, message!("mend-does-harm")),
        (Doubt::NoSafeAnswer, message!("mend-no-safe-answer")),
    ] {
        // A scenery that is checked without its models can lack hundreds of includes.
        let items = left
            .iter()
            .filter(|(why, _)| *why == doubt)
            .map(|(_, item)| item);
        let mut items: Vec<&Item> = items.collect();
        if doubt == Doubt::NoSafeAnswer {
            items = items
                .chunk_by(|a, b| a.code == b.code)
                .flat_map(|alike| alike.iter().take(SHOWN_OF_A_KIND))
                .copied()
                .collect();
        }
        list(heading, items);
    }
    let errors = left
        .iter()
        .filter(|(_, item)| item.severity == Severity::Error)
        .count();
    let rest = match left.len() {
        0 => message!("mend-nothing-left"),
        all => message!("mend-left", errors, warnings = all - errors),
    };
    let made = message!("mend-count", count = fixed.len());
    format!("{text}{made} {rest}\n")
}
