//! From orders to deliveries. New batches arrive in the same frame in which those that they replace go.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::bounds::Capsule;
use super::order::{Order, Workbench};
use crate::error::Result;
use crate::mesh::{Context, Layer, Merged, MeshOptions};

/// What one draw call draws.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// Never 0, and never given twice by one streamer.
    pub id: u64,
    /// A batch of [`Layer::Sleepers`] holds matrices, and any other holds triangles.
    pub layer: Layer,
    /// The id of its material; 0 for sleepers.
    pub material: u64,
    /// The key that the host gave all its tracks for this layer.
    pub key: u64,
    /// The point of the scenery from which its positions are given.
    pub origin: DVec3,
    /// Its contents.
    pub mesh: Merged,
}

/// One change to what a host draws.
#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    /// Draw this from now on.
    Show(Batch),
    /// Draw the batch with this id no more.
    Release(u64),
}

/// Batches that take the place of others.
pub(super) struct Job {
    pub(super) replaced: Vec<u64>,
    pub(super) orders: Vec<Arc<Order>>,
    /// An estimate; under a ceiling, a limit.
    pub(super) bytes: usize,
    /// Whether the next frame waits for it.
    pub(super) is_due: bool,
    /// Where its tiles had track of which nothing is drawn yet.
    pub(super) gaps: Vec<Capsule>,
}

impl Job {
    fn is_built(&self) -> bool {
        self.orders.iter().all(|order| order.built.get().is_some())
    }

    fn must_follow(&self, earlier: &Self) -> bool {
        (earlier.orders.iter()).any(|order| self.replaced.contains(&order.batch))
    }
}

pub(super) struct Pipeline {
    /// Oldest first.
    jobs: VecDeque<Job>,
    /// The orders that no worker has been told of.
    unsent: Vec<Weak<Order>>,
    /// The size of each batch that the host has, and their sum.
    held: FxHashMap<u64, usize>,
    pub(super) held_bytes: usize,
    pub(super) deliveries: VecDeque<Delivery>,
    pub(super) workbench: Workbench,
    form: MeshOptions,
    /// Last, so that its workers find their orders gone, and end at once.
    context: Context,
}

impl Pipeline {
    pub(super) fn new(form: MeshOptions, context: Context) -> Self {
        Self {
            jobs: VecDeque::new(),
            unsent: Vec::new(),
            held: FxHashMap::default(),
            held_bytes: 0,
            deliveries: VecDeque::new(),
            workbench: Workbench::new(form),
            form,
            context,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    pub(super) fn is_building(&self) -> bool {
        self.context.workers() > 0 && !self.jobs.iter().all(Job::is_built)
    }

    pub(super) fn batch_count(&self) -> usize {
        self.held.len()
    }

    pub(super) fn ordered_bytes(&self) -> usize {
        self.jobs.iter().map(|job| job.bytes).sum()
    }

    /// Makes those jobs due that fill a gap which has come into a picture. Returns their size.
    pub(super) fn hurry(&mut self, is_seen: impl Fn(&Capsule) -> bool) -> usize {
        let mut bytes = 0;
        for job in &mut self.jobs {
            job.is_due = job.gaps.iter().any(&is_seen);
            bytes += if job.is_due { job.bytes } else { 0 };
        }
        bytes
    }

    /// Takes a job for a later frame.
    pub(super) fn start(&mut self, job: Job) {
        self.unsent.extend(job.orders.iter().map(Arc::downgrade));
        self.jobs.push_back(job);
    }

    /// Sets the workers going on the jobs that were started.
    pub(super) fn wake_workers(&mut self) {
        if self.unsent.is_empty() {
            return;
        }
        let (orders, form): (Arc<[_]>, _) = (self.unsent.drain(..).collect(), self.form);
        self.context.spawn(orders.len(), move || {
            let mut workbench = Workbench::new(form);
            for order in orders.iter().filter_map(Weak::upgrade) {
                order.try_to_build(&mut workbench);
            }
        });
    }

    /// Delivers a job in this frame, after any whose batches it replaces.
    pub(super) fn finish(&mut self, job: Job) -> Result<()> {
        let mut outcome = Ok(());
        while let Some(index) = self
            .jobs
            .iter()
            .position(|earlier| job.must_follow(earlier))
        {
            let earlier = self.jobs.remove(index).expect("it was just found");
            outcome = outcome.and(self.finish(earlier));
        }
        // From the end, so as to meet the workers half way.
        for order in job.orders.iter().rev() {
            order.try_to_build(&mut self.workbench);
        }
        for batch in job.replaced {
            if let Some(bytes) = self.held.remove(&batch) {
                self.held_bytes -= bytes;
                self.deliveries.push_back(Delivery::Release(batch));
            }
        }
        for order in job.orders {
            let (id, kind, origin) = (order.batch, order.kind, order.origin);
            order.built.wait();
            let mesh = match Arc::try_unwrap(order) {
                Ok(order) => order.built.into_inner().expect("it was waited for"),
                // A worker may hold it for a moment longer.
                Err(order) => order.built.wait().clone(),
            };
            match mesh {
                Ok(mesh) if mesh.count == 0 => {}
                Ok(mesh) => {
                    self.held.insert(id, mesh.size_bytes());
                    self.held_bytes += mesh.size_bytes();
                    self.deliveries.push_back(Delivery::Show(Batch {
                        id,
                        layer: kind.layer,
                        material: kind.material,
                        key: kind.key,
                        origin,
                        mesh,
                    }));
                }
                Err(fault) => outcome = Err(fault),
            }
        }
        outcome
    }

    /// Delivers the jobs that are due, and then built ones until `budget_bytes` are spent.
    pub(super) fn collect(&mut self, budget_bytes: usize) -> Result<()> {
        let first = self.deliveries.len();
        // What is due and not begun is built here, while the workers go on from the other end.
        let due = self.jobs.iter().filter(|job| job.is_due);
        for order in due.flat_map(|job| &job.orders).rev() {
            order.try_to_build(&mut self.workbench);
        }
        while let Some(index) = self.jobs.iter().position(|job| job.is_due) {
            let job = self.jobs.remove(index).expect("it was just found");
            self.finish(job)?;
        }
        let mut spent_bytes = self.shown_bytes(first);
        while let Some(job) = self.jobs.pop_front() {
            let is_ready = job.is_built() || self.context.workers() == 0;
            if !is_ready || (spent_bytes > 0 && spent_bytes + job.bytes > budget_bytes) {
                self.jobs.push_front(job);
                break;
            }
            let first = self.deliveries.len();
            self.finish(job)?;
            spent_bytes += self.shown_bytes(first);
        }
        Ok(())
    }

    /// The size of the deliveries from one on.
    pub(super) fn shown_bytes(&self, first: usize) -> usize {
        let size = |delivery: &Delivery| match delivery {
            Delivery::Show(batch) => batch.mesh.size_bytes(),
            Delivery::Release(_) => 0,
        };
        self.deliveries.range(first..).map(size).sum()
    }
}
