//! Escapes users' text for a terminal, and quotes it for a shell.

use std::ffi::OsStr;
use std::path::Path;

/// Replaces each control character with its `\u` escape.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown += &format!("\\u{:04x}", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Quotes one word of a command. In `--flag=value`, only the value is quoted.
pub fn quote(word: &OsStr) -> String {
    let Some(text) = word.to_str().filter(|text| !text.contains(char::is_control)) else {
        return format!("$'{}'", word.as_encoded_bytes().escape_ascii());
    };
    let quoted = |text| shlex::try_quote(text).expect("only NUL cannot be quoted");
    match text.split_once('=') {
        Some((flag, value)) if flag.starts_with("--") => {
            format!("{}={}", quoted(flag), quoted(value))
        }
        _ => quoted(text).into(),
    }
}

/// Quotes a path, and adds `./` if it would look like a flag.
pub fn quote_path(path: &Path) -> String {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        return quote(Path::new(".").join(path).as_os_str());
    }
    quote(path.as_os_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_word_has_no_control_character_and_is_no_flag_by_accident() {
        assert_eq!(quote("--title=a b".as_ref()), "--title='a b'");
        assert_eq!(quote("it's\x1b[0m\n".as_ref()), r"$'it\'s\x1b[0m\n'");
        assert_eq!(quote_path("-x.txt".as_ref()), "./-x.txt");
        assert_eq!(visible("é\0\u{9b}"), r"é\u0000\u009b");
    }
}
