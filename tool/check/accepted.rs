//! The findings that an author has looked at and wants to keep.

use std::collections::{BTreeMap, BTreeSet};

use super::finding::{Group, codes};

/// The key of each, with its line in the author's file.
#[derive(Default)]
pub(crate) struct Accepted(BTreeMap<String, usize>);

/// What became of the accepted findings in one check.
#[derive(Default)]
pub(crate) struct Sifted {
    pub(crate) accepted: usize,
    /// The lines that match no finding.
    pub(crate) idle_lines: Vec<usize>,
}

impl Accepted {
    /// One key on each line; `#` starts a comment. An error is the number of a line that is no key.
    pub(crate) fn parse(text: &str) -> Result<Self, usize> {
        let mut keys = BTreeMap::new();
        for (line, number) in text.lines().zip(1..) {
            let key = line.split('#').next().unwrap_or_default();
            let words: Vec<&str> = key.split_whitespace().collect();
            match words[..] {
                [] => {}
                ["error" | "warning", code, _, ..] if codes().any(|known| known == code) => {
                    keys.insert(words.join(" "), number);
                }
                _ => return Err(number),
            }
        }
        Ok(Self(keys))
    }

    /// Drops the keys of a kind that is not looked for, so that they do not count as idle.
    pub(crate) fn forget(&mut self, code: &str) {
        self.0.retain(|key, _| key.split(' ').nth(1) != Some(code));
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// Takes the accepted findings out of their groups.
    pub(crate) fn sift(&self, groups: &mut Vec<Group>) -> Sifted {
        let mut idle_lines: BTreeSet<usize> = self.0.values().copied().collect();
        let mut accepted = 0;
        for group in groups.iter_mut() {
            for finding in group
                .findings
                .extract_if(.., |finding| self.has(&finding.key))
            {
                idle_lines.remove(&self.0[&finding.key]);
                accepted += 1;
            }
        }
        groups.retain(|group| !group.findings.is_empty());
        Sifted {
            accepted,
            idle_lines: idle_lines.into_iter().collect(),
        }
    }
}
