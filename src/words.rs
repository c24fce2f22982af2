//! Numbers in sentences, and users' words made safe to set.

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 flash`, `2 flashes`, `1,008 candidates`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with(['h', 's']) => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// A user's text on one line, without the characters that XML forbids, or `None` if nothing is left.
pub fn one_line(text: &str) -> Option<String> {
    let is_gap = |character: char| {
        character.is_control()
            || character.is_whitespace()
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { None } else { Some(words.join(" ")) }
}
