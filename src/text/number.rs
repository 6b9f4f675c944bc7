//! Numbers as the simulator reads them.

/// The longest start of `token` that spells a decimal number: `12` of `12abc`, `18` of `18,5`.
/// Words such as `nan` and `inf` spell none.
pub(crate) fn numeric_prefix(token: &[u8]) -> Option<&str> {
    let sign = |at: usize| usize::from(matches!(token.get(at), Some(b'+' | b'-')));
    let digits = |at: usize| {
        token[at..]
            .iter()
            .take_while(|b| b.is_ascii_digit())
            .count()
    };

    let mut end = sign(0);
    let mut mantissa = digits(end);
    end += mantissa;
    if token.get(end) == Some(&b'.') {
        let fraction = digits(end + 1);
        mantissa += fraction;
        end += 1 + fraction;
    }
    if mantissa == 0 {
        return None;
    }
    if matches!(token.get(end), Some(b'e' | b'E')) {
        let first = end + 1 + sign(end + 1);
        if digits(first) > 0 {
            end = first + digits(first);
        }
    }
    std::str::from_utf8(&token[..end]).ok()
}

/// The value of a token like `-123.45`, the usual form, several times faster than `str::parse`.
///
/// Up to fifteen digits and their power of ten are both exact, so one division rounds correctly.
#[inline]
pub(crate) fn plain_number(token: &[u8]) -> Option<f64> {
    const POWERS: [f64; 15] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
    ];
    let (sign, body) = token
        .strip_prefix(b"-")
        .map_or((1.0, token), |body| (-1.0, body));
    if body.len() > POWERS.len() || !body.first()?.is_ascii_digit() {
        return None;
    }
    let (mut digits, mut decimals) = (0_i64, None);
    for (at, &byte) in body.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = 10 * digits + i64::from(byte - b'0'),
            b'.' if decimals.is_none() => decimals = Some(body.len() - at - 1),
            _ => return None,
        }
    }
    Some(sign * digits as f64 / POWERS[decimals.unwrap_or(0)])
}
