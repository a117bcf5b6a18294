//! A seeded pseudorandom number generator (SplitMix64), with the same output on every platform.
//! A generator includes this file with `#[path = "../rng.rs"] mod rng;`. The user's RUSTC then
//! compiles it, so it supports rustc 1.63 in any edition, and its public names must not change.

#[derive(Clone)]
pub struct Rng(pub u64);

impl Rng {
    /// Returns the next 64 random bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// Returns an integer in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    /// Returns an integer in `low..=high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let value_count = u128::from(high.abs_diff(low)) + 1;
        low.min(high).wrapping_add((u128::from(self.word()) % value_count) as i64)
    }

    /// Samples `count` of the `items` without replacement, in random order.
    pub fn sample<T>(&mut self, items: impl Iterator<Item = T>, count: usize) -> Vec<T> {
        let mut remaining: Vec<T> = items.collect();
        (0..count).map(|_| remaining.swap_remove(self.below(remaining.len()))).collect()
    }
}
