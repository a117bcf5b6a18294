//! Statistics of the generated cases, so that a vacuous stress test cannot pass.

use super::generator::GeneratedCase;
use crate::{solution::helper::Helper, text::is_blank};
use std::collections::{BTreeSet, HashSet};
use std::{fmt, hash::BuildHasher};

#[derive(Default)]
pub struct Statistics {
    sizes: BTreeSet<u64>,
    input_hashes: HashSet<u64>,
    has_nonblank_input: bool,
    /// Also true without a brute force, since only a brute force can cause blank answers.
    has_nonblank_answer: bool,
}

impl Statistics {
    pub fn record_case(&mut self, GeneratedCase { case, size }: &GeneratedCase) {
        self.input_hashes.insert(self.input_hashes.hasher().hash_one(&case.input));
        self.sizes.insert(*size);
        self.has_nonblank_input |= !is_blank(&case.input);
        self.has_nonblank_answer |= case.answer.as_deref().is_none_or(|answer| !is_blank(answer));
    }

    /// Returns whether all recorded inputs are blank, or all recorded answers.
    pub fn is_all_blank(&self) -> bool {
        !self.has_nonblank_input || !self.has_nonblank_answer
    }

    /// Returns the helper that makes the stress test vacuous, and a description of its defect.
    pub fn find_defective_helper(&self) -> Option<(Helper, &'static str)> {
        if !self.has_nonblank_input {
            Some((Helper::Generator, "printed only blank output"))
        } else if self.input_hashes.len() == 1 {
            Some((Helper::Generator, "printed the same input for every SEED and SIZE"))
        } else if !self.has_nonblank_answer {
            Some((Helper::BruteForce, "printed only blank output"))
        } else {
            None
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (min, max) = (self.sizes.first().unwrap_or(&0), self.sizes.last().unwrap_or(&0));
        write!(formatter, "sizes {min} to {max}, {} distinct inputs", self.input_hashes.len())
    }
}
