//! The words of the scenery language.

/// A short token in lower case, to match against keywords. A longer one is empty.
pub(super) struct Word {
    bytes: [u8; 24],
    len: usize,
}

impl Word {
    #[inline]
    pub(super) fn of(token: &[u8]) -> Self {
        let mut word = Self {
            bytes: [0; 24],
            len: 0,
        };
        if let Some(start) = word.bytes.get_mut(..token.len()) {
            start.copy_from_slice(token);
            word.bytes.make_ascii_lowercase();
            word.len = token.len();
        }
        word
    }

    #[inline]
    pub(super) fn get(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// A statement or node that is read up to a closing word.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    pub(super) opener: &'static str,
    pub(super) closer: &'static str,
}

impl Block {
    pub(super) const CONFIG: Self = Self::new("config", "endconfig");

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
    /// Of no concern to tracks, and ended by a word.
    Foreign(Block),
    /// Of no concern to tracks, with so many values.
    Fixed(usize),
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
            b"event" => foreign("event", "endevent"),
            b"isolated" => foreign("isolated", "endisolated"),
            b"light" => foreign("light", "endlight"),
            b"sky" => foreign("sky", "endsky"),
            b"terrain" => foreign("terrain", "endterrain"),
            b"test" => foreign("test", "endtest"),
            b"time" => foreign("time", "endtime"),
            b"firstinit" | b"group" | b"endgroup" | b"endtrainset" => Self::Fixed(0),
            b"lua" => Self::Fixed(1),
            b"trainset" => Self::Fixed(4),
            _ => return None,
        })
    }
}

/// What a word means after a track's paths.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attribute {
    End,
    Uneven,
    Velocity,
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
            b"uneven" => Self::Uneven,
            b"velocity" => Self::Velocity,
            b"trackbed" => Self::Trackbed,
            b"railprofile" => Self::RailProfile,
            b"sleepermodel" => Self::SleeperModel,
            b"event0" | b"event1" | b"event2" | b"eventall0" | b"eventall1" | b"eventall2"
            | b"isolated" | b"fouling1" | b"fouling2" | b"friction" => Self::Name,
            b"angle1" | b"angle2" | b"overhead" | b"vradius" => Self::Number,
            _ => return None,
        })
    }
}
