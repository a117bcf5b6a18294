//! Statistics of the generated cases, so that a vacuous stress test cannot pass.

use super::generator::GeneratedCase;
use crate::{solution::helper::Helper, text::is_blank};
use std::collections::{BTreeSet, HashSet};
use std::{fmt, hash::BuildHasher};

#[derive(Default)]
pub struct Statistics {
    sizes: BTreeSet<u64>,
    input_hashes: HashSet<u64>,
    /// The lowest number of a case whose input is not blank.
    first_nonblank_input: Option<u64>,
    /// Likewise for the answer. A missing one counts, since only a brute force prints blank ones.
    first_nonblank_answer: Option<u64>,
}

impl Statistics {
    /// Cases may be recorded in any order.
    pub fn record_case(&mut self, case_number: u64, GeneratedCase { case, size }: &GeneratedCase) {
        self.input_hashes.insert(self.input_hashes.hasher().hash_one(&case.input));
        self.sizes.insert(*size);
        let select_lower = |first: Option<u64>| first.unwrap_or(case_number).min(case_number);
        if !is_blank(&case.input) {
            self.first_nonblank_input = Some(select_lower(self.first_nonblank_input));
        }
        if case.answer.as_deref().is_none_or(|answer| !is_blank(answer)) {
            self.first_nonblank_answer = Some(select_lower(self.first_nonblank_answer));
        }
    }

    /// Returns whether all recorded inputs up to `last_case_number` are blank, or all such answers.
    pub fn is_all_blank(&self, last_case_number: u64) -> bool {
        [self.first_nonblank_input, self.first_nonblank_answer]
            .iter()
            .any(|first| first.is_none_or(|case_number| case_number > last_case_number))
    }

    /// Returns the helper that makes the stress test vacuous, and a description of its defect.
    pub fn find_defective_helper(&self) -> Option<(Helper, &'static str)> {
        if self.first_nonblank_input.is_none() {
            Some((Helper::Generator, "printed only blank output"))
        } else if self.input_hashes.len() == 1 {
            Some((Helper::Generator, "printed the same input for every SEED and SIZE"))
        } else if self.first_nonblank_answer.is_none() {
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
