//! A value for each track, by its slot. Copies share all that they have in common.

use std::sync::Arc;

use super::id::SLOT_BITS;

const LEVEL_BITS: u32 = SLOT_BITS / 3;
const WIDTH: usize = 1 << LEVEL_BITS;
const _: () = assert!(crate::limits::MAX_TRACKS <= WIDTH * WIDTH * WIDTH);

#[derive(Debug)]
struct Level<T>([Option<Arc<T>>; WIDTH]);

impl<T> Default for Level<T> {
    fn default() -> Self {
        Self([const { None }; WIDTH])
    }
}

impl<T> Clone for Level<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Level<T> {
    fn children(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten().map(Arc::as_ref)
    }

    /// The children that two levels do not share, side by side.
    fn differences([a, b]: [Option<&Self>; 2]) -> impl Iterator<Item = [Option<&T>; 2]> {
        let pairs = (0..WIDTH).map(move |i| [a, b].map(|level| level?.0[i].as_deref()));
        pairs.filter(|[a, b]| a.map(std::ptr::from_ref) != b.map(std::ptr::from_ref))
    }
}

/// Three levels deep, so a look-up is three loads and a change copies three short arrays.
#[derive(Debug)]
pub(crate) struct Table<T>(Arc<Level<Level<Level<T>>>>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

fn digits(slot: usize) -> [usize; 3] {
    [2, 1, 0].map(|level| (slot >> (level * LEVEL_BITS)) % WIDTH)
}

impl<T> Table<T> {
    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&Arc<T>> {
        let [top, middle, leaf] = digits(slot);
        self.0.0[top].as_ref()?.0[middle].as_ref()?.0[leaf].as_ref()
    }

    pub(crate) fn replace(&mut self, slot: usize, value: Option<Arc<T>>) -> Option<Arc<T>> {
        std::mem::replace(self.slot_mut(slot), value)
    }

    pub(crate) fn slot_mut(&mut self, slot: usize) -> &mut Option<Arc<T>> {
        let [top, middle, leaf] = digits(slot);
        let level = Arc::make_mut(&mut self.0);
        let level = Arc::make_mut(level.0[top].get_or_insert_default());
        let level = Arc::make_mut(level.0[middle].get_or_insert_default());
        &mut level.0[leaf]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.0
            .children()
            .flat_map(Level::children)
            .flat_map(Level::children)
    }

    /// What each table holds in the slots that they do not share, without visiting the others.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = [Option<&'a T>; 2]> {
        Level::differences([Some(&*self.0), Some(&*other.0)])
            .flat_map(Level::differences)
            .flat_map(Level::differences)
    }
}
