//! All that moves one path off its design.

use arrayvec::ArrayVec;
use glam::DVec4;

use super::fade::Fade;
use super::features::{BuckleShape, Feature, Joints, Offset};
use super::waves::Waves;

/// The waves, how strong they are along the path, and the local features on top of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Displacement {
    pub(super) waves: Waves,
    pub(crate) fade: Fade,
    pub(crate) features: ArrayVec<Feature, { Feature::KINDS }>,
}

/// What one unit of each part of the field moves a place by, and what the features add there, all
/// in metres; or the slopes of these.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strength {
    pub(super) up: f64,
    pub(super) side: f64,
    pub(super) cross: f64,
    pub(super) local: Offset,
}

impl Displacement {
    pub(crate) fn new(
        waves: Waves,
        fade: Fade,
        features: impl IntoIterator<Item = Feature>,
    ) -> Self {
        Self {
            waves,
            fade,
            features: features.into_iter().collect(),
        }
    }

    /// The strength at a distance along the path, and its slope.
    #[inline(always)]
    pub(super) fn strength(&self, s_m: f64) -> [Strength; 2] {
        let [values, slopes] = self.fade.at(s_m);
        let mut local = [Offset::default(); 2];
        for feature in &self.features {
            let [offset, slope] = feature.offset(s_m, [values.w, slopes.w]);
            local = [local[0].plus(offset), local[1].plus(slope)];
        }
        let strength = |faded: DVec4, local| Strength {
            up: faded.x,
            side: faded.y,
            cross: faded.z,
            local,
        };
        [strength(values, local[0]), strength(slopes, local[1])]
    }

    /// How deep the dip is at a distance along the path.
    pub(crate) fn dip_m(&self, s_m: f64) -> f64 {
        self.strength(s_m)[0].local.down
    }

    /// The joints at which the path dips.
    #[inline]
    pub(crate) fn joints(&self) -> Option<Joints> {
        self.features.iter().find_map(|feature| match feature {
            Feature::Dips(joints) => Some(*joints),
            _ => None,
        })
    }

    pub(crate) fn buckle(&self) -> Option<BuckleShape> {
        self.features.iter().find_map(|feature| match feature {
            Feature::Buckle(buckle) => Some(*buckle),
            _ => None,
        })
    }
}
