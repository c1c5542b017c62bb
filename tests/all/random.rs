//! Seeded random numbers for the tests.

pub struct Random(pub u64);

impl Random {
    /// A number in `low..=high`, from the high bits of a linear congruential generator.
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        low + ((u128::from(self.0) * u128::from(high - low + 1)) >> 64) as u64
    }
}
