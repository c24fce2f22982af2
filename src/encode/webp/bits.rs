//! Packs numbers of any width into bytes, lowest bit first.

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// The `count` bits that are not yet in `bytes`.
    pending: u64,
    count: u32,
}

impl BitWriter {
    /// Writes `value` in `width` bits. `width` must be at most 32.
    #[inline]
    pub fn put(&mut self, value: u32, width: u32) {
        debug_assert!(u64::from(value) >> width == 0);
        self.pending |= u64::from(value) << self.count;
        self.count += width;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.count -= 32;
        }
    }

    pub fn flag(&mut self, set: bool) {
        self.put(set.into(), 1);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let rest = self.count.div_ceil(8) as usize;
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..rest]);
        self.bytes
    }
}
