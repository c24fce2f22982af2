//! Formats numbers and plurals for sentences, and cleans and escapes users' text.

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 flash`, `2 flashes`, `1,008 candidates`.
pub fn counted(number: u64, noun: &str) -> String {
    let noun = if number == 1 { noun.into() } else { plural(noun) };
    format!("{} {noun}", grouped(number))
}

/// The regular English plural: `steps`, `flashes`, `tries`.
pub fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        return format!("{stem}ies");
    }
    // Not every noun that ends in "ch" takes "es": the plural of "epoch" is "epochs".
    let takes_es =
        ["s", "x", "z", "sh", "tch", "nch", "rch"].iter().any(|ending| noun.ends_with(ending));
    format!("{noun}{}", if takes_es { "es" } else { "s" })
}

/// `words` with its first letter in upper case.
pub fn capitalised(words: &str) -> String {
    let mut characters = words.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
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

/// `text` with a backslash before each character that Markdown, or a site builder's templates, would
/// read as markup inside a line. It suits the description of an image: `![text](address)`.
pub fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if r"\`*_[]<>&~|${}%".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
