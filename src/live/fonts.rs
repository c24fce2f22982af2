//! Embeds the fonts of `--font` as style rules. Without that flag, a figure uses the web page's font.

use std::fmt::Write as _;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::Typeface;

/// The CSS rules for a typeface. Each font file is a family of its own, and each text style lists the
/// families in the order that the other formats try them. Family names include the figure's class, so two
/// figures on one web page cannot collide.
pub fn rules(typeface: &Typeface) -> String {
    let mut rules = String::new();
    for (is_mono, generic) in [(false, "sans-serif"), (true, "monospace")] {
        let files = typeface.ranked(is_mono, false);
        for (number, file) in files.iter().enumerate() {
            _ = write!(
                rules,
                "@font-face{{font-family:ov-figure-{generic}-{number};font-weight:{} {};\
                 src:url(data:application/octet-stream;base64,{})}}",
                file.nearest_weight(1.0),
                file.nearest_weight(1000.0),
                BASE64_STANDARD.encode(&*file.source),
            );
        }
        let selectors = if is_mono {
            [" [font-family=monospace]", " [font-family=monospace][font-weight]"]
        } else {
            ["", " [font-weight]:not([font-family])"]
        };
        for (is_bold, selector) in [false, true].into_iter().zip(selectors) {
            let mut families = String::new();
            for file in typeface.ranked(is_mono, is_bold) {
                let number = files.iter().take_while(|other| !std::ptr::eq(**other, file)).count();
                _ = write!(families, "ov-figure-{generic}-{number},");
            }
            if !families.is_empty() {
                _ = write!(rules, ".ov-figure{selector}{{font-family:{families}{generic}}}");
            }
        }
    }
    rules
}
