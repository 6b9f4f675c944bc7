//! The words of the scenery language.

use crate::text::Word;
use crate::track::attributes;

/// A statement or node that is read up to a closing word.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    pub(super) opener: &'static str,
    pub(super) closer: &'static str,
}

impl Block {
    pub(super) const CONFIG: Self = Self::new("config", "endconfig");
    pub(super) const EVENT: Self = Self::new("event", "endevent");

    const fn new(opener: &'static str, closer: &'static str) -> Self {
        Self { opener, closer }
    }

    /// The node of a type other than `track`.
    pub(super) fn of_node(node_type: &Word) -> Option<Self> {
        let closer = match node_type.get() {
            b"triangles" | b"triangle_strip" | b"triangle_fan" => "endtri",
            b"lines" | b"line_strip" | b"line_loop" => "endline",
            b"model" => "endmodel",
            b"traction" => "endtraction",
            b"dynamic" => "enddynamic",
            b"memcell" => "endmemcell",
            b"sound" => "endsound",
            b"eventlauncher" | b"tractionpowersource" => "end",
            _ => return None,
        };
        Some(Self::new("node", closer))
    }
}

/// What a word starts, outside any entry.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Statement {
    Node,
    Origin,
    EndOrigin,
    Rotate,
    Scale,
    EndScale,
    Config,
    Event,
    FirstInit,
    Lua,
    Trainset,
    EndTrainset,
    /// Of no concern to tracks, and ended by a word.
    Foreign(Block),
    /// Of no concern to tracks, and one word.
    Group,
}

impl Statement {
    pub(super) fn of(word: &Word) -> Option<Self> {
        let foreign = |opener, closer| Self::Foreign(Block::new(opener, closer));
        Some(match word.get() {
            b"node" => Self::Node,
            b"origin" => Self::Origin,
            b"endorigin" => Self::EndOrigin,
            b"rotate" => Self::Rotate,
            b"scale" => Self::Scale,
            b"endscale" => Self::EndScale,
            b"config" => Self::Config,
            b"area" => foreign("area", "endarea"),
            b"assignment" => foreign("assignment", "endassignment"),
            b"atmo" => foreign("atmo", "endatmo"),
            b"camera" => foreign("camera", "endcamera"),
            b"description" => foreign("description", "enddescription"),
            b"editorterrain" => foreign("editorterrain", "endeditorterrain"),
            b"event" => Self::Event,
            b"isolated" => foreign("isolated", "endisolated"),
            b"light" => foreign("light", "endlight"),
            b"sky" => foreign("sky", "endsky"),
            b"terrain" => foreign("terrain", "endterrain"),
            b"test" => foreign("test", "endtest"),
            b"time" => foreign("time", "endtime"),
            b"firstinit" => Self::FirstInit,
            b"lua" => Self::Lua,
            b"trainset" => Self::Trainset,
            b"endtrainset" => Self::EndTrainset,
            b"group" | b"endgroup" => Self::Group,
            _ => return None,
        })
    }
}

/// What a word means after a track's paths.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attribute {
    End,
    /// One that a description reads by itself.
    Shaping(attributes::Attribute),
    Velocity,
    Overhead,
    Event,
    Trackbed,
    RailProfile,
    SleeperModel,
    /// One name that has no bearing on geometry.
    Name,
    /// One number that has no bearing on geometry.
    Number,
}

impl Attribute {
    pub(super) fn of(word: &Word) -> Option<Self> {
        Some(match word.get() {
            b"endtrack" => Self::End,
            b"overhead" => Self::Overhead,
            b"velocity" => Self::Velocity,
            b"trackbed" => Self::Trackbed,
            b"railprofile" => Self::RailProfile,
            b"sleepermodel" => Self::SleeperModel,
            b"event0" | b"event1" | b"event2" | b"eventall0" | b"eventall1" | b"eventall2" => {
                Self::Event
            }
            b"isolated" | b"fouling1" | b"fouling2" | b"friction" => Self::Name,
            b"angle1" | b"angle2" | b"vradius" => Self::Number,
            word => Self::Shaping(attributes::Attribute::of(word)?),
        })
    }
}
