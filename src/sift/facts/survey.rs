//! Estimates, from a sample, how long the lists of an index would be.

use super::{Facts, Shape};

const SAMPLE: usize = 200;
/// How much each attribute of a key is taken to narrow a list when there is too little to sample.
const ASSUMED_NARROWING: f64 = 4.0;

impl Facts {
    /// The length of the list that a typical lookup in this shape would find. It does not build that index.
    pub fn survey(&mut self, shape: &Shape) -> f64 {
        let Some((_, index, key)) = self.indexes.narrowest(shape, &self.arena) else {
            return self.entity_count() as f64 + 1.0;
        };
        let list = self.lookup(index, &key);
        let sampled = list.len().min(SAMPLE);
        let stride = list.len() as f64 / sampled.max(1) as f64;
        let mut keys = Vec::new();
        for i in 0..sampled {
            // The offset keeps the sample from falling in step with a log that repeats itself.
            let offset = (i as f64 * 0.618_034).fract();
            let at = if sampled == list.len() { i } else { ((i as f64 + offset) * stride) as usize };
            shape.keys(self.entity(list[at.min(list.len() - 1)]), |key| keys.push(key));
        }
        // Facts may yet arrive, so no list is taken to be empty for good.
        let rows = (keys.len() as f64 + 0.5) * stride.max(1.0);
        if shape.key.is_empty() {
            return rows;
        }
        if keys.len() < 4 {
            return rows / ASSUMED_NARROWING.powi(shape.key.len() as i32);
        }
        keys.sort_unstable();
        let pairs = |n: usize| (n * (n - 1)) as f64;
        let alike: f64 = keys.chunk_by(|a, b| a == b).map(|run| pairs(run.len())).sum();
        // A longer key is likelier to find nothing at all.
        let least = 0.9_f64.powi(shape.key.len() as i32);
        (rows * alike / pairs(keys.len())).max(least)
    }
}
