//! How worn a texture looks, by fragments of its name.

use std::path::Path;

use crate::files::settings::number_in;
use crate::files::toml_file::{Item, TomlFile};
use crate::messages::message;
use crate::support::failure::Outcome;

/// The built-in table, which is also the pattern for a user's own.
pub(crate) const BUILT_IN: &str = include_str!("wear.toml");
/// The wear of unknown textures, in a table that does not give it.
const HALF_WORN: f64 = 0.5;

fn share(item: Item) -> Outcome<f64> {
    item.number(number_in(0.0..=1.0))
}

/// Parts of names, in lower case and with `/` between folders.
#[derive(Default)]
struct Fragments(Vec<String>);

impl Fragments {
    fn read(list: Item) -> Outcome<Self> {
        list.list(|item| item.text().map(normal_form)).map(Self)
    }

    fn occur_in(&self, name: &str) -> bool {
        self.0.iter().any(|fragment| name.contains(fragment))
    }
}

fn normal_form(name: &str) -> String {
    name.to_lowercase().replace('\\', "/")
}

struct Row {
    wear: f64,
    fragments: Fragments,
}

impl Row {
    fn read(item: Item) -> Outcome<Self> {
        let mut row = item.row(&["wear", "fragments"])?;
        Ok(Self {
            wear: share(row.required("wear")?)?,
            fragments: Fragments::read(row.required("fragments")?)?,
        })
    }
}

pub(crate) struct WearTable {
    unknown: f64,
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
        let file = TomlFile::new(Path::new(""), BUILT_IN.into());
        Self::read(&file).expect("the built-in table is well formed")
    }

    pub(crate) fn read(file: &TomlFile) -> Outcome<Self> {
        let mut table = file.table(&["unknown", "timber", "ballast", "rail"])?;
        let unknown = table.optional("unknown", share)?;
        let wear = Self {
            unknown: unknown.unwrap_or(HALF_WORN),
            timber: (table.optional("timber", Fragments::read)?).unwrap_or_default(),
            ballast: table.list("ballast", Row::read)?,
            rail: table.list("rail", Row::read)?,
        };
        let rows = wear.timber.0.len() + wear.ballast.len() + wear.rail.len();
        match unknown.is_none() && rows == 0 {
            true => Err(table.refusal(message!("wear-is-empty"))),
            false => Ok(wear),
        }
    }

    pub(crate) fn unknown(&self) -> f64 {
        self.unknown
    }

    pub(super) fn look_up(&self, texture: &str) -> Look {
        let name = normal_form(texture);
        let wear = |rows: &[Row]| Some(rows.iter().find(|row| row.fragments.occur_in(&name))?.wear);
        Look {
            as_rail: wear(&self.rail),
            as_ballast: wear(&self.ballast),
            is_timber: self.timber.occur_in(&name),
        }
    }
}
