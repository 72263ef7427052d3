//! Chance. Each draw is seeded from the story's seed, its time and its purpose, so none uses anything up.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy)]
pub enum Purpose {
    Casting,
    Backstory,
    Ranking,
    Wording,
    Offscreen,
    Staging,
    Moving,
    Picking,
    Judging,
    Plotting,
}

pub struct Chance(ChaCha8Rng);

impl Chance {
    pub fn new(seed: u64, time: i64, purpose: Purpose) -> Chance {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&time.to_le_bytes());
        key[16] = purpose as u8;
        Chance(ChaCha8Rng::from_seed(key))
    }

    /// A number to [`mix`] others with, where each of many things needs a draw that does not depend on their order.
    pub fn salt(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }

    /// A place in `weights`, each as likely as it is heavy.
    pub fn weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let mut left = self.below(weights.iter().sum());
        weights.iter().position(|&weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
    }
}

/// Scrambles two numbers into one, alike on every platform.
pub fn mix(a: u64, b: u64) -> u64 {
    let wide = u128::from(a ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from(b.wrapping_mul(0xbf58_476d_1ce4_e5b9) ^ 0x94d0_49bb_1331_11eb);
    (wide >> 64) as u64 ^ wide as u64
}

pub fn name_hash(name: &str) -> u64 {
    name.bytes().fold(0, |hash, byte| mix(hash, byte.into()))
}
