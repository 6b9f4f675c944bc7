//! The findings that an author has looked at and wants to keep.

use std::collections::BTreeMap;

use super::finding::{Finding, Group, codes};
use super::key::Key;

#[derive(Default)]
pub(crate) struct Accepted {
    /// The key of each, with its line in the author's file.
    keys: BTreeMap<String, usize>,
    /// The codes of the kinds that are left out altogether.
    ignored: Vec<String>,
}

/// What became of the accepted findings in one check.
#[derive(Default)]
pub(crate) struct Sifted {
    pub(crate) accepted: usize,
    /// The lines that match no finding.
    pub(crate) idle_lines: Vec<usize>,
    /// The lines that match several, with how many.
    pub(crate) shared_lines: Vec<(usize, usize)>,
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
        Ok(Self {
            keys,
            ignored: Vec::new(),
        })
    }

    /// Drops the keys of a kind that is not looked for, so that they do not count as idle.
    pub(crate) fn forget(&mut self, code: &str) {
        self.keys
            .retain(|key, _| key.split(' ').nth(1) != Some(code));
    }

    pub(crate) fn ignore(&mut self, codes: &[String]) {
        codes.iter().for_each(|code| self.forget(code));
        self.ignored.extend_from_slice(codes);
    }

    fn ignores(&self, group: &Group) -> bool {
        self.ignored.iter().any(|code| code == group.code)
    }

    pub(crate) fn has(&self, group: &Group, finding: &Finding) -> bool {
        self.ignores(group) || self.lines(&finding.key).next().is_some()
    }

    /// Those that accept a finding: by its key or its place alone, and also as an error.
    fn lines(&self, key: &Key) -> impl Iterator<Item = usize> {
        let mut forms = vec![key.to_string(), key.place.clone()];
        let as_error = |form: &String| Some(format!("error{}", form.strip_prefix("warning")?));
        forms.extend(Vec::from_iter(forms.iter().filter_map(as_error)));
        forms
            .into_iter()
            .filter_map(|form| self.keys.get(&form).copied())
    }

    /// Takes the accepted findings out of their groups.
    pub(crate) fn sift(&self, groups: &mut Vec<Group>) -> Sifted {
        let mut fits: BTreeMap<usize, usize> = self.keys.values().map(|&line| (line, 0)).collect();
        let mut accepted = 0;
        groups.retain(|group| !self.ignores(group));
        for group in groups.iter_mut() {
            for finding in group
                .findings
                .extract_if(.., |finding| self.lines(&finding.key).next().is_some())
            {
                self.lines(&finding.key)
                    .for_each(|line| *fits.entry(line).or_default() += 1);
                accepted += 1;
            }
        }
        groups.retain(|group| !group.findings.is_empty());
        let idle = fits.iter().filter(|(_, count)| **count == 0);
        Sifted {
            accepted,
            idle_lines: idle.map(|(&line, _)| line).collect(),
            shared_lines: fits.into_iter().filter(|&(_, count)| count > 1).collect(),
        }
    }
}
