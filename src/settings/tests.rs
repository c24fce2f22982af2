//! What holds for the settings of every kind, and the advice that they give.

use serde_json::json;

use super::*;

/// Reads a command line's words, as `words` gives them.
fn read(words: &str) -> Result<Settings, Refusal> {
    let mut words = words.split(' ');
    let mut settings = Settings::new(words.next().unwrap().parse().unwrap());
    for flag in words {
        let (name, value) = flag.split_once('=').unwrap_or((flag, "true"));
        settings.set(name.trim_start_matches('-'), value)?;
    }
    Ok(settings)
}

fn plan(words: &str) -> Result<Planned, Refusal> {
    read(words)?.plan(None)
}

#[test]
fn every_default_and_choice_reads_back_from_its_words() {
    for &kind in Kind::ALL {
        let keys = kind.keys();
        for key in &keys {
            assert_eq!(keys.iter().filter(|other| other.name == key.name).count(), 1, "{key:?}");
            assert!(!key.help.is_empty(), "{key:?}");
            for other in key.excludes.iter().chain(&key.requires) {
                assert!(keys.iter().any(|key| key.name == *other), "{key:?}");
            }
            let switch = key.value_name.is_none().then(|| "true".to_string());
            for value in key.choices.iter().chain(&key.default).chain(&switch) {
                let mut settings = Settings::new(kind);
                settings.set(&key.name, value).unwrap();
                assert_ne!(settings, Settings::new(kind));
                assert_eq!(read(&settings.words().join(" ")).unwrap(), settings);
            }
        }
    }
}

#[test]
fn json_fills_the_settings_that_flags_do() {
    let object = json!({
        "steps": 20, "fps": 12.5, "max_bytes": "2 MB", "colors": ["navy", "gold"],
        "preset": "blog", "caption": false, "seed": null,
    });
    let typed = "animate --generations=20 --fps=12.5 --max-bytes=2MB --colors=navy,gold --preset=blog --no-caption";
    let animate: Animate = serde_json::from_value(object).unwrap();
    assert_eq!(Settings::from(animate), read(typed).unwrap());

    for (object, name) in [(json!({"scale": -1}), "scale"), (json!({"sacle": 1}), "sacle")] {
        let refusal = Settings::from_map(Kind::Animate, object).unwrap_err();
        assert_eq!(refusal.setting.as_deref(), Some(name));
    }
}

#[test]
fn a_refusal_names_the_setting_at_fault() {
    let cases = [
        ("animate --waves --delay=100 --hold=1005", "hold"),
        ("animate --fps=30", "fps"),
        ("animate --fps=10 --delay=100", "fps"),
        ("animate --seed=1", "seed"),
        ("animate --scale=7000", "scale"),
        ("animate --start=18446744073709551615", "start"),
        ("tree --listing --width=1 --scale=1", "width"),
        ("tree --listing --from=9", "from"),
        ("chart --format=gif", "format"),
    ];
    for (words, name) in cases {
        assert_eq!(plan(words).unwrap_err().setting.as_deref(), Some(name), "{words}");
    }
}

#[test]
fn advice_names_only_what_can_help() {
    let cases = [
        ("animate --random=70000x1", "only a smaller grid", "--scale"),
        ("animate --random=20000x1 --format=webp", "write .gif", "--scale"),
        ("animate --start=18446744073709551615", "smaller --start", "--generations"),
        ("animate --delay=10", "--every", "--hold"),
        ("animate --delay=10 --waves", "--delay", "--every"),
        ("tree --fps=100 --format=gif", "--fps", "--every"),
        ("animate --max-bytes=9 --generations=1 --optimize", ".webp", "--optimize"),
        ("tree --from=58 --labels=decimal", "--from 72", "--scale"),
        ("tree --from=60 --labels=decimal", "--from 74", "--scale"),
    ];
    for (words, helps, cannot_help) in cases {
        let message = plan(words).unwrap_err().to_string();
        assert!(message.contains(helps) && !message.contains(cannot_help), "{words}: {message}");
    }
}

#[test]
fn a_setting_that_will_not_do_what_it_says_is_warned_of() {
    let cases = [
        ("animate --generations=1 --format=apng --delay=11", Some("11 ms")),
        ("animate --generations=1 --format=png --delay=12", None),
        ("animate --generations=1 --format=png --careful", Some("--careful")),
        ("animate --generations=1 --format=mp4 --plays=2", Some("--plays")),
        ("animate --generations=0 --format=png --hold=900", Some("no timing")),
        ("chart --generations=1 --delay=11", Some("no timing")),
    ];
    for (words, expected) in cases {
        let warnings = plan(words).unwrap().warnings();
        assert_eq!(warnings.len(), usize::from(expected.is_some()), "{words}: {warnings:?}");
        assert!(expected.is_none_or(|part| warnings[0].contains(part)), "{words}: {warnings:?}");
    }
}
