//! A table of waves as a value, and as text.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::DVec3;

use super::table::{BUILT_IN, Table, WaveSet};
use crate::error::{Error, Result, outside};
use crate::limits::{MAX_WAVE_TABLE_BYTES, MAX_WAVES_IN_A_SET, MIN_WAVE_LENGTH_M};
use crate::phrase::{Phrase, Term, phrase};
use crate::text::{decode, shown};

/// The names of the sets, in the order of [`Table::sets`], and what each does.
const SETS: [(&str, &str); 5] = [
    ("x", "moves the track along x"),
    ("y", "moves it up and down"),
    ("z", "moves it along z"),
    ("tilt_x", "tilts it towards x"),
    ("tilt_z", "tilts it towards z"),
];
const ANGLES_RAD: RangeInclusive<f64> = -7.0..=7.0;
const LENGTHS_M: RangeInclusive<f64> = MIN_WAVE_LENGTH_M..=10_000.0;
const WEIGHTS: RangeInclusive<f64> = 0.0..=2.0;

/// The waves that make track uneven. The default is the built-in table, against which sceneries
/// were made; any other table bends each place in another way.
///
/// It is displayed in the form that [`parse`](Self::parse) reads.
///
/// ```
/// # use maszyna_track::*;
/// let text = Waves::default().to_string().replace("83.3 0.23", "110 0.5");
/// let mut network = Network::default();
/// network.set_waves(Waves::parse(text)?);
/// assert!(*network.waves() != Waves::default());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Waves(Option<Arc<Table>>);

impl Waves {
    /// Reads a table, or refuses it with the line and the cause.
    ///
    /// Each of the sets `x`, `y`, `z`, `tilt_x` and `tilt_z` starts with a line `set NAME ANGLE`,
    /// where the angle is the first wave's heading in radians. A line `LENGTH WEIGHT` follows for
    /// each of its one to eight waves. `//` starts a comment.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self> {
        let bytes = text.as_ref();
        if bytes.len() > MAX_WAVE_TABLE_BYTES {
            return Err(Error::Limit(phrase!(
                "waves-too-large",
                "the table of waves is past the limit of {limit} bytes",
                limit = MAX_WAVE_TABLE_BYTES
            )));
        }
        let mut reader = Reader::default();
        for (line, number) in decode(bytes)
            .replace("\r\n", "\n")
            .split(['\n', '\r'])
            .zip(1_usize..)
        {
            let words: Vec<_> = line
                .split("//")
                .take(1)
                .flat_map(str::split_whitespace)
                .collect();
            reader.read(&words).map_err(|cause| {
                Error::Invalid(phrase!(
                    "at-line",
                    "line {line}: {cause}",
                    line = number,
                    cause
                ))
            })?;
        }
        let table = reader.finish().map_err(Error::Invalid)?;
        Ok(Self((table != BUILT_IN).then(|| Arc::new(table))))
    }

    /// The unit displacement at a point of the plan, as [`Field`](crate::Field) gives it for the
    /// built-in table.
    pub fn displacement_at(&self, x_m: f64, z_m: f64) -> DVec3 {
        self.table().displacement(glam::DVec2::new(x_m, z_m))
    }

    #[inline(always)]
    pub(super) fn table(&self) -> &Table {
        self.0.as_deref().unwrap_or(&BUILT_IN)
    }
}

impl PartialEq for Waves {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table(), other.table()) || self.table() == other.table()
    }
}

impl fmt::Debug for Waves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(_) => write!(f, "Waves({:?})", self.to_string()),
            None => f.write_str("Waves(built in)"),
        }
    }
}

impl fmt::Display for Waves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "// Each set has its name and the heading of its first wave, in radians."
        )?;
        writeln!(f, "// Each wave has its length, in metres, and its weight.")?;
        for ((name, job), set) in SETS.into_iter().zip(self.table().sets()) {
            writeln!(f, "\nset {name} {}  // {job}", set.heading_rad)?;
            for (length_m, weight) in set.length_m.iter().zip(set.weight).take(set.count) {
                writeln!(f, "  {length_m} {weight}")?;
            }
        }
        Ok(())
    }
}

/// A set as it is read: its heading, and each wave's length and weight.
type Draft = (f64, Vec<(f64, f64)>);

#[derive(Default)]
struct Reader {
    sets: [Option<Draft>; SETS.len()],
    current: Option<usize>,
}

impl Reader {
    fn read(&mut self, words: &[&str]) -> Result<(), Phrase> {
        match *words {
            [] => {}
            [keyword, ref rest @ ..] if keyword.eq_ignore_ascii_case("set") => {
                let [name, angle] = *rest else {
                    return Err(phrase!("set-start", "a set starts with `set NAME ANGLE`"));
                };
                let index = SETS.iter().position(|set| set.0.eq_ignore_ascii_case(name));
                let index = index.ok_or_else(|| {
                    let known = SETS.map(|set| set.0).join(", ");
                    phrase!(
                        "unknown-set",
                        "there is no set `{name}`; the sets are {known}",
                        name = shown(name.as_bytes()),
                        known
                    )
                })?;
                let angle_rad = number(
                    angle,
                    Term("wave-angle", "the angle in radians"),
                    ANGLES_RAD,
                )?;
                if self.sets[index].replace((angle_rad, Vec::new())).is_some() {
                    return Err(phrase!(
                        "set-twice",
                        "the set {name} is given twice",
                        name = SETS[index].0
                    ));
                }
                self.current = Some(index);
            }
            [length, weight] => {
                let set = self.current.and_then(|index| self.sets[index].as_mut());
                let (_, waves) = set.ok_or(Term(
                    "early-wave",
                    "a wave comes before the first `set NAME ANGLE`",
                ))?;
                if waves.len() == MAX_WAVES_IN_A_SET {
                    return Err(phrase!(
                        "many-waves",
                        "a set may have {limit} waves, and this is one more",
                        limit = MAX_WAVES_IN_A_SET
                    ));
                }
                if length
                    .parse()
                    .is_ok_and(|length_m: f64| length_m < MIN_WAVE_LENGTH_M)
                {
                    return Err(phrase!(
                        "short-wave",
                        "the wave is shorter than {limit} m, which rings 2 m apart cannot follow",
                        limit = MIN_WAVE_LENGTH_M
                    ));
                }
                let length_m = number(
                    length,
                    Term("wave-length", "the length in metres"),
                    LENGTHS_M,
                )?;
                waves.push((
                    length_m,
                    number(weight, Term("wave-weight", "the weight"), WEIGHTS)?,
                ));
            }
            _ => {
                return Err(phrase!(
                    "wave-line",
                    "a line is either `set NAME ANGLE` or a wave's `LENGTH WEIGHT`"
                ));
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Table, Phrase> {
        let set = |index: usize| match &self.sets[index] {
            Some((heading_rad, waves)) if !waves.is_empty() => {
                Ok(WaveSet::new(*heading_rad, waves))
            }
            Some(_) => Err(phrase!(
                "empty-set",
                "the set {name} has no wave; to silence it, give one of weight 0",
                name = SETS[index].0
            )),
            None => Err(phrase!(
                "missing-set",
                "the set {name} is missing",
                name = SETS[index].0
            )),
        };
        Ok(Table {
            x: set(0)?,
            y: set(1)?,
            z: set(2)?,
            tilt_x: set(3)?,
            tilt_z: set(4)?,
        })
    }
}

fn number(word: &str, what: Term, range: RangeInclusive<f64>) -> Result<f64, Phrase> {
    let value = format!("`{}`", shown(word.as_bytes()));
    let (least, most) = range.clone().into_inner();
    match word.parse() {
        Ok(value) if range.contains(&value) => Ok(value),
        Ok(_) => Err(outside(what, value, least, most)),
        Err(_) if word.contains(',') => Err(phrase!(
            "wave-comma",
            "{what} is {value}; write a decimal point, not a comma",
            what,
            value
        )),
        Err(_) => Err(phrase!(
            "wave-word",
            "{what} is {value}, which is no number",
            what,
            value
        )),
    }
}
