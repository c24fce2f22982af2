//! The vector kernel: a generation as logic on bit planes, 256 cells to an AVX2 register.
//!
//! **Layout.** The rows are laid end to end, with one blank cell after each, and cut into eight equal bands.
//! Byte `i` holds cell `i` of every band, one band to a bit. A cell's neighbours are then in the same bit of
//! the adjacent bytes and of the bytes a row away, so the 3x3 stencil is nine unaligned loads and no
//! shuffles. The compiler vectorises the stencil for several instruction sets, and one is chosen at run time.
//!
//! **Arithmetic.** Four planes hold `energy + 6`. Adding 1 and the number of flashing neighbours
//! carries out of the fourth bit exactly when the energy passes 9. So one adder gives both the
//! cells that flash and the new energies of the rest.
//!
//! **Cascades.** The order of flashes does not change the outcome. So the set of flashing cells
//! grows in place, block by block, until it is stable, and energies are written once at the end.
//! A block is looked at again only when one beside it has changed.

use multiversion::multiversion;

/// The stored value of energy 0. Blank cells are reset to it every generation, so they never gain enough to flash.
const ZERO: u8 = 6;
/// The two block sizes, in bytes. With large blocks, a small cavern would be mostly padding.
const SMALL: usize = 32;
const LARGE: usize = 256;

/// The energies of a cavern, as four planes of bits.
pub(super) type Planes = [Vec<u8>; 4];

/// A cavern's shape in bit planes, and scratch space for a generation.
#[derive(Clone, Debug)]
pub(super) struct Kernel {
    rows: usize,
    pub columns: usize,
    /// The number of bytes in a plane, which equals the number of cells in a band.
    band: usize,
    block: usize,
    /// Set for real cells and clear for blank ones.
    real: Vec<u8>,
    /// The flashing cells. A margin on each side copies the edge of the previous or next band.
    flashing: Vec<u8>,
    margin: usize,
    /// The offsets, modulo the block count, of the blocks that hold a block's neighbouring cells.
    neighbour_blocks: Vec<usize>,
    /// A bit set of the blocks that must be recomputed, because they may hold new flashes.
    unsettled: Vec<u64>,
}

impl Kernel {
    pub fn new(columns: usize, energies: &[u8]) -> (Self, Planes) {
        let (rows, stride) = (energies.len() / columns, columns + 1);
        let least = (rows * stride).div_ceil(8).max(stride + 1);
        let block = if least > 2 * LARGE { LARGE } else { SMALL };
        let band = least.next_multiple_of(block);
        let (blocks, margin) = (band / block, (stride + 1).next_multiple_of(block));

        let mut neighbour_blocks: Vec<usize> = [band - stride, band, band + stride]
            .into_iter()
            .flat_map(|start| (start - 1) / block..=(start + block) / block)
            .map(|ahead| ahead % blocks)
            .collect();
        neighbour_blocks.sort_unstable();
        neighbour_blocks.dedup();

        let mut padded = vec![u8::MAX; 8 * band];
        for (to, from) in padded.chunks_mut(stride).zip(energies.chunks(columns)) {
            to[..columns].copy_from_slice(from);
        }
        let real = gather(&padded, |cell| u8::from(cell != u8::MAX));
        let stored = |cell| if cell == u8::MAX { ZERO } else { cell + ZERO };
        let planes = std::array::from_fn(|plane| gather(&padded, |cell| stored(cell) >> plane & 1));
        let (flashing, unsettled) = (vec![0; band + 2 * margin], vec![0; blocks.div_ceil(64)]);
        let kernel = Self {
            rows,
            columns,
            band,
            block,
            real,
            flashing,
            margin,
            neighbour_blocks,
            unsettled,
        };
        (kernel, planes)
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// Runs one generation and returns the number of flashes.
    pub fn advance(&mut self, planes: &mut Planes) -> usize {
        match self.block {
            SMALL => advance::<SMALL>(self, planes),
            _ => advance::<LARGE>(self, planes),
        }
    }

    /// The energies as bytes, row by row.
    pub fn energies(&self, planes: &Planes) -> Vec<u8> {
        let stride = self.columns + 1;
        let mut cells = scatter(planes, (self.rows * stride).div_ceil(self.band));
        for row in 1..self.rows {
            cells.copy_within(row * stride..row * stride + self.columns, row * self.columns);
        }
        cells.truncate(self.cells());
        cells
    }

    /// Grows the set of flashing cells until no block changes.
    #[inline(always)]
    fn cascade<const N: usize>(&mut self, planes: &Planes) {
        let blocks = self.band / N;
        self.flashing.fill(0);
        for block in 0..blocks {
            self.unsettled[block / 64] |= 1 << (block % 64);
        }
        while self.unsettled.iter().any(|&word| word != 0) {
            for word in 0..self.unsettled.len() {
                let mut waiting = self.unsettled[word];
                while waiting != 0 {
                    let bit = waiting & waiting.wrapping_neg();
                    let block = word * 64 + bit.trailing_zeros() as usize;
                    waiting ^= bit;
                    self.unsettled[word] &= !bit;
                    if self.ignite::<N>(planes, block * N) {
                        for ahead in &self.neighbour_blocks {
                            let near = (block + ahead).min((block + ahead).wrapping_sub(blocks));
                            self.unsettled[near / 64] |= 1 << (near % 64);
                        }
                    }
                }
            }
        }
    }

    /// Recomputes the flashing cells of the block at `at`, and returns whether they changed.
    #[inline(always)]
    fn ignite<const N: usize>(&mut self, planes: &Planes, at: usize) -> bool {
        let (around, planes) =
            (self.around::<N>(at), planes.each_ref().map(|plane| block::<N>(plane, at)));
        let (mut flashes, mut changed) = ([0; N], 0);
        for i in 0..N {
            flashes[i] = charge(&planes, &around, i).1;
            changed |= flashes[i] ^ around[4][i];
        }
        if changed == 0 {
            return false;
        }
        let mut store =
            |at: usize, bytes: [u8; N]| self.flashing[at..at + N].copy_from_slice(&bytes);
        store(self.margin + at, flashes);
        if at < self.margin {
            store(self.margin + self.band + at, flashes.map(|byte| byte >> 1));
        }
        if at + self.margin >= self.band {
            store(at + self.margin - self.band, flashes.map(|byte| byte << 1));
        }
        true
    }

    /// Writes the new energies of the block at `at`, and counts its flashes.
    #[inline(always)]
    fn settle<const N: usize>(&self, planes: &mut Planes, at: usize) -> usize {
        let (around, real) = (self.around::<N>(at), block::<N>(&self.real, at));
        let old = planes.each_ref().map(|plane| block::<N>(plane, at));
        let mut new = [[0; N]; 4];
        for i in 0..N {
            let (sum, flashed) = charge(&old, &around, i);
            let reset = flashed | !real[i];
            for plane in 0..4 {
                new[plane][i] =
                    if ZERO >> plane & 1 == 1 { sum[plane] | reset } else { sum[plane] & !reset };
            }
        }
        for (plane, new) in planes.iter_mut().zip(&new) {
            plane[at..at + N].copy_from_slice(new);
        }
        around[4]
            .as_chunks()
            .0
            .iter()
            .map(|&word| u64::from_ne_bytes(word).count_ones() as usize)
            .sum()
    }

    /// The flashing bits of the block at `at`, shifted to each place of the 3x3 stencil.
    #[inline(always)]
    fn around<const N: usize>(&self, at: usize) -> [&[u8; N]; 9] {
        let stride = self.columns + 1;
        let corner = self.margin + at - stride - 1;
        std::array::from_fn(|place| block(&self.flashing, corner + place / 3 * stride + place % 3))
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+popcnt", "x86_64+avx2+popcnt"))]
fn advance<const N: usize>(kernel: &mut Kernel, planes: &mut Planes) -> usize {
    kernel.cascade::<N>(planes);
    let mut flashes = 0;
    for at in (0..kernel.band).step_by(N) {
        flashes += kernel.settle::<N>(planes, at);
    }
    flashes
}

/// Adds 1 and the number of flashing neighbours to the eight stored energies in byte `i` of a block. Returns
/// the sums and the flashing cells. The arrays are indexed by hand because `array::map` is not always
/// inlined, and a call that is not inlined stops the callers' loops from being vectorised.
#[inline(always)]
fn charge<const N: usize>(
    stored: &[&[u8; N]; 4],
    around: &[&[u8; N]; 9],
    i: usize,
) -> ([u8; 4], u8) {
    let [a, b, c, d, _, e, f, g, h] = around;
    let (above, two_a) = add(a[i], b[i], c[i]);
    let (below, two_b) = add(f[i], g[i], h[i]);
    let (beside, two_c) = add(d[i], e[i], 0);
    let (ones, two_d) = add(above, below, beside);
    let (twos, four_a) = add(two_a, two_b, two_c);
    let (twos, four_b) = add(twos, two_d, 0);
    let (fours, eights) = add(four_a, four_b, 0);

    let (bit0, carry) = add(stored[0][i], ones, !0);
    let (bit1, carry) = add(stored[1][i], twos, carry);
    let (bit2, carry) = add(stored[2][i], fours, carry);
    let (bit3, carry) = add(stored[3][i], eights, carry);
    ([bit0, bit1, bit2, bit3], carry)
}

/// Eight full adders: the sums and the carries.
#[inline(always)]
fn add(a: u8, b: u8, c: u8) -> (u8, u8) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

#[inline(always)]
fn block<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    bytes[at..].first_chunk().expect("planes and margins are whole blocks")
}

/// Packs one bit of each cell into a plane.
fn gather(cells: &[u8], bit_of: impl Fn(u8) -> u8) -> Vec<u8> {
    let mut plane = vec![0; cells.len() / 8];
    for (bit, band) in cells.chunks(plane.len()).enumerate() {
        for (byte, &cell) in plane.iter_mut().zip(band) {
            *byte |= bit_of(cell) << bit;
        }
    }
    plane
}

/// Unpacks the first `bands` bands into one byte for each energy.
#[multiversion(targets("x86_64+avx2"))]
fn scatter(planes: &Planes, bands: usize) -> Vec<u8> {
    let [a, b, c, d] = planes;
    let mut cells = vec![0; bands * a.len()];
    for (bit, band) in cells.chunks_exact_mut(a.len()).enumerate() {
        let worth = |byte: u8, worth: u8| if byte & (1 << bit) == 0 { 0 } else { worth };
        for ((((cell, &a), &b), &c), &d) in band.iter_mut().zip(a).zip(b).zip(c).zip(d) {
            *cell = (worth(a, 1) | worth(b, 2) | worth(c, 4) | worth(d, 8)) - ZERO;
        }
    }
    cells
}
