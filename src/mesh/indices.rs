//! The indices of a plan's triangle lists.
//!
//! Indices count from a chunk's own first vertex, so a short chunk's are the start of a longer
//! one's. A plan holds each pattern once, at the length of its longest chunk.

use super::parts::Form;

/// The same two triangles as a strip's, from a quad's first corner, if a ring has so many points.
#[inline]
pub(super) fn quad_corners(ring: usize) -> [usize; 6] {
    [0, ring, 1, 1, ring, ring + 1]
}

pub(super) fn fan_corners(triangle: usize) -> [usize; 3] {
    [0, triangle + 1, triangle + 2]
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pattern {
    Rings { points: usize, sheets: usize },
    Fan,
}

impl Pattern {
    /// The pattern of a chunk, and how many of its indices the chunk uses.
    fn of(form: Form) -> Option<(Self, usize)> {
        match form {
            Form::Rings {
                pieces,
                points,
                sheets,
                ..
            } => Some((
                Self::Rings { points, sheets },
                6 * pieces * sheets * (points - 1),
            )),
            Form::Fan { vertices } => Some((Self::Fan, 3 * (vertices - 2))),
            Form::Instances { .. } => None,
        }
    }

    fn index(self, place: usize) -> usize {
        match self {
            Self::Rings { points, sheets } => {
                let (quad, ring) = (place / 6, points * sheets);
                let corner = quad / (points - 1) * points + quad % (points - 1);
                corner + quad_corners(ring)[place % 6]
            }
            Self::Fan => fan_corners(place / 3)[place % 3],
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Indices {
    patterns: Vec<(Pattern, usize)>,
}

impl Indices {
    pub(super) fn new(forms: impl Iterator<Item = Form>) -> Self {
        let mut patterns: Vec<(Pattern, usize)> = Vec::new();
        for (pattern, count) in forms.filter_map(Pattern::of) {
            match patterns.iter_mut().find(|known| known.0 == pattern) {
                Some(known) => known.1 = known.1.max(count),
                None => patterns.push((pattern, count)),
            }
        }
        Self { patterns }
    }

    pub(super) fn len(&self) -> usize {
        self.patterns.iter().map(|(_, count)| count).sum()
    }

    /// The first index of a chunk, and how many it has.
    pub(super) fn range(&self, form: Form) -> (usize, usize) {
        let Some((pattern, count)) = Pattern::of(form) else {
            return (0, 0);
        };
        let before = self.patterns.iter().take_while(|known| known.0 != pattern);
        (before.map(|(_, count)| count).sum(), count)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u32> {
        let list = |&(pattern, count): &(Pattern, usize)| {
            (0..count).map(move |place| pattern.index(place) as u32)
        };
        self.patterns.iter().flat_map(list)
    }
}
