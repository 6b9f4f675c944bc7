//! `grade --table`: one row for each track, in reading order.

use std::io::{self, Write};

use crate::grade::Graded;
use crate::railway::speeds::Source;
use crate::support::sheet::{Dialect, Sheet};

const COLUMNS: &str = "line name kind speed_kmh speed_source state attribute";

pub(super) fn write(out: &mut dyn Write, dialect: Dialect, graded: &Graded) -> io::Result<()> {
    let grading = &graded.grading;
    if dialect == Dialect::Tsv {
        let plains = grading
            .tracks
            .iter()
            .filter_map(|track| track.plain_steps());
        writeln!(
            out,
            "# product={} moved_near_limit={} worst_gap_mm={:.3}",
            grading.ceiling.product,
            plains.filter(|steps| steps.near_limit.is_some()).count(),
            1000.0 * graded.worst_gap_m
        )?;
    }
    let mut sheet = Sheet::new(out, dialect, COLUMNS)?;
    for track in &grading.tracks {
        let source = match track.speed.source {
            Source::Entry => "entry",
            Source::Stated => "stated",
            Source::Neighbour(_) => "neighbour",
            Source::Guess => "none",
        };
        let written = &grading.entries[track.entry];
        let kept = || match grading.options.compat || track.source.uneven_sources.is_empty() {
            true => String::new(),
            false => Some(track.source.desc.uneven.to_token(written.value.layout))
                .filter(|token| !token.is_empty())
                .unwrap_or("0".into()),
        };
        let token = grading.token(written).unwrap_or_else(kept);
        let keyword = if token.is_empty() { "" } else { "uneven " };
        let (entry, state) = (track.source, track.state.share * track.gain);
        sheet
            .cell(entry.place.line())
            .text(&grading.scenery.file(entry.place).decode(&entry.name_bytes))
            .cell(entry.desc.kind.keyword())
            .number(track.speed.kmh)
            .cell(source)
            .number(format_args!("{state:.6}"))
            .cell(format_args!("{keyword}{token}"))
            .end_row()?;
    }
    sheet.finish()
}
