//! A series of samples as short text.
//!
//! The samples are smooth, so their second differences are small. Each is written with its sign in
//! the lowest bit, five bits to a digit and the low ones first; 32 is added to a digit if another
//! follows. Most samples take one digit.

pub(super) const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
pub(super) const UNITS_PER_MM: f32 = 10.0;

/// The zeros at the end are left out.
pub(super) fn encode(samples_mm: impl Iterator<Item = f32>) -> String {
    let (mut text, mut kept) = (String::new(), 0);
    let (mut value, mut slope) = (0, 0);
    for mm in samples_mm {
        let bend = i32::from((mm * UNITS_PER_MM).round() as i16) - value - slope;
        slope += bend;
        value += slope;
        let mut bits = ((bend << 1) ^ (bend >> 31)) as usize;
        while bits >= 32 {
            text.push(DIGITS.as_bytes()[32 + bits % 32].into());
            bits /= 32;
        }
        text.push(DIGITS.as_bytes()[bits].into());
        if value != 0 {
            kept = text.len();
        }
    }
    text.truncate(kept);
    text
}
