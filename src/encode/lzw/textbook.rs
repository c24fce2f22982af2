//! Textbook LZW, a pixel at a time: the reference for what the fast encoders must write.

use std::collections::HashMap;

use super::bits::{CODES, Packer, first_free};

/// The longest known phrase each time, and a clear code when the table is full.
pub fn compress(pixels: &[u8], code_size: u32) -> Vec<u8> {
    let mut packer = Packer::new(code_size);
    let mut table = HashMap::new();
    let mut phrase = u16::from(pixels[0]);
    for &pixel in &pixels[1..] {
        if let Some(&longer) = table.get(&(phrase, pixel)) {
            phrase = longer;
            continue;
        }
        packer.write(&[phrase]);
        let code = first_free(code_size) + table.len();
        table.insert((phrase, pixel), code as u16);
        if code + 1 == CODES {
            packer.clear();
            table.clear();
        }
        phrase = pixel.into();
    }
    packer.write(&[phrase]);
    packer.finish()
}
