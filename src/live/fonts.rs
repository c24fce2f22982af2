//! The fonts of `--font`, as style rules that hold them. Without that flag a figure has the page's font.

use std::fmt::Write as _;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::Typeface;

/// The families are named after the figure's class, so that they cannot collide either.
pub fn rules(typeface: &Typeface) -> String {
    let mut rules = String::new();
    for (is_mono, family) in [(false, "octoviz-figure-sans"), (true, "octoviz-figure-mono")] {
        let files = typeface.ranked(is_mono, false);
        // Of a family's faces, a browser tries the last first.
        for file in files.iter().rev() {
            _ = writeln!(
                rules,
                "@font-face{{font-family:{family};font-weight:{} {};src:url(data:font/sfnt;base64,{})}}",
                file.nearest_weight(1.0),
                file.nearest_weight(1000.0),
                BASE64_STANDARD.encode(&*file.bytes),
            );
        }
        match (files.is_empty(), is_mono) {
            (true, _) => {}
            (false, false) => _ = writeln!(rules, ".octoviz{{font-family:{family},sans-serif}}"),
            (false, true) => _ = writeln!(rules, ".octoviz{{--ov-mono:{family}}}"),
        }
    }
    rules
}
