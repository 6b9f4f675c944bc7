//! What `view` serves to this computer's browser.

mod damage;
mod endpoints;
mod geometry;
mod guard;
mod http;
mod lines;
mod live;
mod numbers;
mod reply;
mod revision;
mod ride;
#[cfg(test)]
mod samples;
mod scope;
mod stage;
mod trial;
mod watch;

pub(crate) use http::Server;
pub(crate) use live::Live;
pub(crate) use reply::cannot_start;
