//! The gauge lines that one commit needs. Each stretch is sampled once, however many tracks meet it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::encounter::BEYOND_M;
use super::line::{GaugeLines, NEAR_M, fine_piece_m, only_continues};
use super::shape::RailSizes;
use crate::track::{BareTrack, TrackId, TrackKind, TrackPath};
use crate::turnouts::trace::{Trace, beside};

/// A track, and the index of one of its paths.
pub(super) type PathId = (TrackId, usize);

/// Where the rails of a path may come near those of another track's path.
pub(in crate::turnouts) struct Contact {
    /// Our path and theirs, and the stretch of each.
    pub(super) paths: [PathId; 2],
    pub(super) spans_m: [[f64; 2]; 2],
    /// Those of their rails.
    pub(super) sizes: RailSizes,
}

pub(crate) type Spans = SmallVec<[[f64; 2]; 2]>;

/// Joins those that overlap, and puts them in order.
pub(super) fn merge(spans_m: &mut Spans) {
    spans_m.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    spans_m.dedup_by(|later, kept| {
        let overlaps = later[0] <= kept[1];
        if overlaps {
            kept[1] = kept[1].max(later[1]);
        }
        overlaps
    });
}

/// The stretches that are asked for.
#[derive(Default)]
pub(in crate::turnouts) struct Gauging<'a>(FxHashMap<PathId, (&'a TrackPath, Spans)>);

impl<'a> Gauging<'a> {
    /// Finds a track's contacts with some others, and asks for all that its survey needs.
    pub(in crate::turnouts) fn order(
        &mut self,
        (track, trace): (&'a BareTrack, &Trace),
        others: impl Iterator<Item = (&'a BareTrack, &'a Trace)> + Clone,
    ) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for ours in trace.paths() {
            let own = &track.paths[ours[0].path];
            if track.desc.kind == TrackKind::Switch {
                self.ask(track, ours[0].path, [0.0, own.length_m()]);
            }
            for (other, trace) in others.clone() {
                for theirs in trace.paths() {
                    let path = &other.paths[theirs[0].path];
                    let aside_m = (own.sizes[0].width_m + path.sizes[0].width_m) / 2.0 + NEAR_M;
                    let spans_m = (!only_continues(own, path))
                        .then(|| beside([ours, theirs], aside_m, BEYOND_M + 0.5));
                    if let Some(spans_m) = spans_m.flatten() {
                        let paths = [
                            self.ask(track, ours[0].path, spans_m[0]),
                            self.ask(other, theirs[0].path, spans_m[1]),
                        ];
                        let sizes = RailSizes::of(other.desc.outlines());
                        contacts.push(Contact {
                            paths,
                            spans_m,
                            sizes,
                        });
                    }
                }
            }
        }
        contacts
    }

    fn ask(&mut self, track: &'a BareTrack, path: usize, span_m: [f64; 2]) -> PathId {
        let asked = self.0.entry((track.id, path));
        let (_, spans_m) = asked.or_insert_with(|| (&track.paths[path], Spans::new()));
        if !spans_m
            .iter()
            .any(|known_m| known_m[0] <= span_m[0] && span_m[1] <= known_m[1])
        {
            spans_m.push(span_m);
            merge(spans_m);
        }
        (track.id, path)
    }

    pub(in crate::turnouts) fn sample(self) -> Gauged {
        let sample = |(id, (path, spans_m)): (_, (_, Spans))| {
            let piece_m = fine_piece_m(path);
            let lines =
                |span_m: [f64; 2]| (span_m[1], Arc::new(GaugeLines::new(path, span_m, piece_m)));
            let stretches = spans_m.into_iter().map(lines).collect();
            (id, GaugedPath { piece_m, stretches })
        };
        Gauged(self.0.into_iter().map(sample).collect())
    }
}

struct GaugedPath {
    piece_m: f64,
    /// In order, each with the distance at which it ends.
    stretches: SmallVec<[(f64, Arc<GaugeLines>); 2]>,
}

/// The lines that were asked for.
pub(in crate::turnouts) struct Gauged(FxHashMap<PathId, GaugedPath>);

impl Gauged {
    /// Lines that hold one of the spans that were asked for.
    pub(super) fn lines(&self, path: PathId, span_m: [f64; 2]) -> &Arc<GaugeLines> {
        let stretches = &self.0[&path].stretches;
        &stretches[stretches.partition_point(|stretch| stretch.0 < span_m[1])].1
    }

    /// The [`fine_piece_m`] of a path that was asked for.
    pub(super) fn piece_m(&self, path: PathId) -> f64 {
        self.0[&path].piece_m
    }
}
