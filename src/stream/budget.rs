//! What one frame may order, and when each build is to be delivered.

/// Shares of a frame's budget: the most for one tile, for edits that are built at once, and for what
/// can wait.
pub(super) const TILE_SHARE: f32 = 0.25;
const EDIT_SHARE: f32 = 0.4;
const IDLE_SHARE: f32 = 0.25;

/// Why some tiles should be built again. The first reason is the most pressing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// Nothing of them is wanted any more.
    Gone,
    Edited,
    /// Track has left them, perhaps for edited tiles. So they wait for those, and no hole opens.
    Vacated,
    /// In the picture.
    Missing,
    TooCoarse,
    /// They hold more than they need, or are so small that they can be one.
    Wasteful,
    TooCoarseUnseen,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    Now,
    /// The next frame waits for it, so it goes before any backlog.
    NextFrame,
    OnceBuilt,
}

/// It is asked in the order of the reasons.
pub(super) struct Budget {
    frame_bytes: f32,
    /// What is built at once; what the next frame waits for; and all that is under way.
    now_bytes: f32,
    due_bytes: f32,
    ordered_bytes: f32,
    has_put_off_edit: bool,
}

impl Budget {
    pub(super) fn new(frame_bytes: f32, due_bytes: usize, ordered_bytes: usize) -> Self {
        Self {
            frame_bytes,
            now_bytes: 0.0,
            due_bytes: due_bytes as f32,
            ordered_bytes: ordered_bytes as f32,
            has_put_off_edit: false,
        }
    }

    /// `None` if a build must wait for a later frame. The first of a queue fits whatever its size.
    pub(super) fn when(&mut self, reason: Reason, bytes: f32) -> Option<When> {
        let fits = |ahead_bytes: f32, share: f32| {
            ahead_bytes == 0.0 || ahead_bytes + bytes <= share * self.frame_bytes
        };
        match reason {
            Reason::Gone | Reason::Edited | Reason::Vacated => {
                if self.now_bytes < EDIT_SHARE * self.frame_bytes {
                    return Some(When::Now);
                }
                self.has_put_off_edit |= !fits(self.due_bytes, 1.0 - EDIT_SHARE);
                (!self.has_put_off_edit).then_some(When::NextFrame)
            }
            Reason::Missing => fits(self.due_bytes, 1.0 + TILE_SHARE).then_some(When::NextFrame),
            Reason::TooCoarse | Reason::Wasteful => {
                fits(self.ordered_bytes, 1.0).then_some(When::OnceBuilt)
            }
            Reason::TooCoarseUnseen => {
                fits(self.ordered_bytes, IDLE_SHARE).then_some(When::OnceBuilt)
            }
        }
    }

    pub(super) fn spend(&mut self, when: When, bytes: usize) {
        let bytes = bytes as f32;
        match when {
            When::Now => self.now_bytes += bytes,
            When::NextFrame => {
                self.due_bytes += bytes;
                self.ordered_bytes += bytes;
            }
            When::OnceBuilt => self.ordered_bytes += bytes,
        }
    }
}
