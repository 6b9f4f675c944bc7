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
