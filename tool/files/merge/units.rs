//! A file of any encoding as a string, and back again without loss.

/// Surrogates are no characters, so they stand this much higher in the string.
const LIFT: u32 = 0x1_0000;

/// Each byte, or each unit of UTF-16, is one character. So all that is ASCII reads as it should.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Units {
    Bytes,
    LittleEndian,
    BigEndian,
}

impl Units {
    pub(super) fn of(bytes: &[u8]) -> Self {
        match bytes {
            _ if bytes.len() % 2 == 1 => Self::Bytes,
            [0xff, 0xfe, ..] | [_, 0, ..] => Self::LittleEndian,
            [0xfe, 0xff, ..] | [0, _, ..] => Self::BigEndian,
            _ => Self::Bytes,
        }
    }

    pub(super) fn text(self, bytes: &[u8]) -> String {
        let unit = match self {
            Self::Bytes => return bytes.iter().copied().map(char::from).collect(),
            Self::LittleEndian => u16::from_le_bytes,
            Self::BigEndian => u16::from_be_bytes,
        };
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair).into());
        let letter = |unit| char::from_u32(unit).or(char::from_u32(unit + LIFT));
        units.filter_map(letter).collect()
    }

    pub(super) fn bytes(self, text: &str) -> Vec<u8> {
        let units = text.chars().map(|letter| letter as u16);
        match self {
            Self::Bytes => units.map(|unit| unit as u8).collect(),
            Self::LittleEndian => units.flat_map(u16::to_le_bytes).collect(),
            Self::BigEndian => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}
