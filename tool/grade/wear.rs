//! How worn a texture looks, by fragments of its name.

use serde::Deserialize;

use crate::messages::{Message, message};

/// The built-in table, which is also the pattern for a user's own.
pub(crate) const BUILT_IN: &str = include_str!("wear.toml");

/// A number from 0 to 1.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Share(f64);

impl TryFrom<f64> for Share {
    type Error = Message;

    fn try_from(value: f64) -> Result<Self, Message> {
        match value {
            0.0..=1.0 => Ok(Self(value)),
            _ => Err(message!("bad-wear", value)),
        }
    }
}

impl Default for Share {
    fn default() -> Self {
        Self(0.5)
    }
}

/// Parts of names, in lower case and with `/` between folders.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<String>")]
struct Fragments(Vec<String>);

impl From<Vec<String>> for Fragments {
    fn from(fragments: Vec<String>) -> Self {
        Self(
            fragments
                .iter()
                .map(|fragment| normal_form(fragment))
                .collect(),
        )
    }
}

impl Fragments {
    fn occur_in(&self, name: &str) -> bool {
        self.0.iter().any(|fragment| name.contains(fragment))
    }
}

fn normal_form(name: &str) -> String {
    name.to_lowercase().replace('\\', "/")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    wear: Share,
    fragments: Fragments,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WearTable {
    unknown: Share,
    timber: Fragments,
    ballast: Vec<Row>,
    rail: Vec<Row>,
}

/// What the table says of one texture.
#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    pub(crate) as_rail: Option<f64>,
    pub(crate) as_ballast: Option<f64>,
    pub(super) is_timber: bool,
}

impl WearTable {
    pub(crate) fn built_in() -> Self {
        toml::from_str(BUILT_IN).expect("the built-in table is well formed")
    }

    pub(crate) fn unknown(&self) -> f64 {
        self.unknown.0
    }

    pub(super) fn look_up(&self, texture: &str) -> Look {
        let name = normal_form(texture);
        let wear = |rows: &[Row]| {
            Some(
                rows.iter()
                    .find(|row| row.fragments.occur_in(&name))?
                    .wear
                    .0,
            )
        };
        Look {
            as_rail: wear(&self.rail),
            as_ballast: wear(&self.ballast),
            is_timber: self.timber.occur_in(&name),
        }
    }
}
