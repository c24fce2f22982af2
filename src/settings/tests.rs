//! What holds for the settings of every kind, and the advice that they give.

use serde_json::json;

use super::*;
use crate::Typeface;

/// Reads a command line's words, as `words` gives them.
fn read_words(words: &[impl AsRef<str>]) -> Result<Settings, Refusal> {
    let mut words = words.iter().map(AsRef::as_ref);
    let mut settings = Settings::new(words.next().unwrap().parse().unwrap());
    for flag in words {
        let (name, value) = flag.split_once('=').unwrap_or((flag, "true"));
        settings.set(name.trim_start_matches('-'), value)?;
    }
    Ok(settings)
}

fn read(line: &str) -> Result<Settings, Refusal> {
    read_words(&Vec::from_iter(line.split(' ')))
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
            let example = key.example.map(String::from);
            for value in key.choices.iter().chain(&key.default).chain(&switch).chain(&example) {
                let mut settings = Settings::new(kind);
                settings.set(&key.name, value).unwrap();
                assert_ne!(settings, Settings::new(kind));
                assert_eq!(read_words(&settings.words()).unwrap(), settings);
            }
        }
    }
}

#[test]
fn json_fills_the_settings_that_flags_do() {
    let object = json!({
        "steps": 20, "fps": 12.5, "max_bytes": "2 MB", "colors": ["navy", "gold"],
        "preset": "blog", "caption": false, "seed": null, "mark": ["1:a,b", "2:c"],
    });
    let typed = "animate --generations=20 --fps=12.5 --max-bytes=2MB --colors=navy,gold --preset=blog --no-caption --mark=1:a,b --mark=2:c";
    let animate: Animate = serde_json::from_value(object).unwrap();
    assert_eq!(Settings::from(animate), read(typed).unwrap());

    for (object, name) in [(json!({"scale": -1}), "scale"), (json!({"sacle": 1}), "sacle")] {
        let refusal = Settings::from_map(Kind::Animate, object).unwrap_err();
        assert_eq!(refusal.setting.as_deref(), Some(name));
    }
}

#[test]
fn a_switch_can_be_turned_off_and_on_again() {
    assert_eq!(read("animate --caption=false").unwrap(), read("animate --no-caption").unwrap());
    assert_eq!(
        read("animate --caption=false --caption").unwrap(),
        read("animate --caption").unwrap()
    );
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
        ("chart --preset=card --scale=1", "scale"),
        ("chart --generations=1000 --max-generations=10", "max-generations"),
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
        ("chart --generations=1000 --max-generations=10", "larger --max-generations", "--scale"),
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
        ("animate --generations=1 --format=html --optimize", Some("--optimize")),
        ("animate --generations=20 --format=mp4 --plays=2", Some("--plays")),
        ("animate --generations=0 --format=png --hold=900", Some("no timing")),
        ("tree --depth=1 --delay=11", Some("no timing")),
    ];
    for (words, expected) in cases {
        let warnings = plan(words).unwrap().picture.warnings();
        assert_eq!(warnings.len(), usize::from(expected.is_some()), "{words}: {warnings:?}");
        assert!(expected.is_none_or(|part| warnings[0].contains(part)), "{words}: {warnings:?}");
    }
}

#[test]
fn the_value_in_force_is_the_given_one_or_else_the_presets() {
    let cases = [
        ("animate", "delay", Some("40")),
        ("animate --preset=blog", "delay", Some("120")),
        ("animate --preset=blog --delay=200", "delay", Some("200")),
        ("animate --preset=blog", "caption", Some("true")),
        ("animate --preset=blog --no-caption", "caption", None),
        ("tree --preset=phone", "width", Some("390")),
        ("chart --format=html", "theme", Some("auto")),
        ("trace", "register-a", None),
    ];
    for (words, name, value) in cases {
        assert_eq!(read(words).unwrap().in_force(name).as_deref(), value, "{words}: {name}");
    }
}

#[test]
fn a_setting_that_could_only_be_ignored_or_refused_cannot_affect_the_picture() {
    let cases = [
        ("tree --format=png", "tree --format=gif", "delay"),
        ("tree --format=gif", "tree --format=png", "transparent"),
        ("animate --preset=card", "animate --preset=blog", "waves"),
        ("animate --preset=blog", "animate", "upright"),
        ("chart --format=svg", "chart --format=png", "optimize"),
        ("chart --preset=card", "chart", "width"),
    ];
    for (cannot, can, name) in cases {
        assert!(!read(cannot).unwrap().can_affect(name), "{cannot}: {name}");
        assert!(read(can).unwrap().can_affect(name), "{can}: {name}");
    }
}

/// The file and the warnings that `settings` give, for a small puzzle.
fn written(settings: &Settings) -> Result<(Vec<u8>, Vec<String>), Refusal> {
    let text = match settings.kind().about().puzzle {
        PuzzleKind::Cavern => "11111\n19991\n19191\n19991\n11132",
        PuzzleKind::Computer => include_str!("../../examples/inputs/program.txt"),
    };
    let input = text.parse().unwrap();
    let planned = settings.plan(Some(&input).filter(|_| !settings.has_source()))?;
    let mut file = Vec::new();
    let report = planned.picture.write(&mut file).unwrap();
    Ok((file, planned.warnings_after(&report)))
}

/// `base` with the setting of `key` changed from its value in force.
fn changed(base: &Settings, key: &Key, size: usize) -> Settings {
    let mut changed = base.clone();
    let in_force = base.in_force(&key.name);
    let value = match key.value_type {
        ValueType::Font => {
            changed.look_mut().add_font(Typeface::new(dejavu::serif::regular().to_vec()).unwrap());
            return changed;
        }
        ValueType::Cavern => {
            changed.add_cavern(NamedCavern::new("other", Default::default()));
            return changed;
        }
        ValueType::Switch => "true".into(),
        _ if key.name == "max-bytes" => (size - 1).to_string(),
        _ => {
            let mut values = key.choices.iter().rev().map(String::as_str).chain(key.example);
            // Most pictures refuse the first of these, and the others are large.
            let is_avoided = |value| ["auto", "card", "square"].contains(&value);
            let other =
                values.find(|&value| Some(value) != in_force.as_deref() && !is_avoided(value));
            other.unwrap_or_else(|| panic!("--{} needs another example", key.name)).into()
        }
    };
    changed.set(&key.name, &value).unwrap();
    changed
}

/// Each flag changes the file of each of `bases`, or is warned of, or is refused with a setting at
/// fault. One that is said to have no effect has none.
fn assert_every_flag_has_an_effect(bases: &[&str]) {
    // These change no bytes: they set how long the work takes or may take.
    let exempt = ["format", "threads", "max-generations", "max-candidates"];
    // These ask for what may be so already, so each needs an effect on one of the bases only.
    let assurances =
        ["no-answer", "bare", "transparent", "caption", "no-caption", "upright", "repeats"];
    let keys = read(bases[0]).unwrap().kind().keys();
    let mut faults = Vec::new();
    let mut effective = Vec::new();
    for words in bases {
        let plain = read(words).unwrap();
        let plain_result = written(&plain).unwrap();
        for key in keys.iter().filter(|key| !exempt.contains(&key.name.as_str())) {
            let name = key.name.as_str();
            let (base, (file, warnings)) =
                match keys.iter().find(|needed| key.requires == Some(&needed.name)) {
                    Some(needed) => {
                        let base = changed(&plain, needed, 0);
                        let result = written(&base).unwrap();
                        (base, result)
                    }
                    None => (plain.clone(), plain_result.clone()),
                };
            let settings = changed(&base, key, file.len());
            let is_unused = settings.unused().iter().any(|unused| unused.setting == name);
            let fault = match written(&settings) {
                Err(Refusal { setting: Some(_), .. }) => continue,
                Err(refusal) => format!("no setting is blamed for: {refusal}"),
                Ok((new, _)) if new != file && is_unused => "it does have an effect".into(),
                Ok((new, _)) if new != file => {
                    effective.push(name);
                    continue;
                }
                Ok((_, new))
                    if new != warnings || settings == base || assurances.contains(&name) =>
                {
                    continue;
                }
                Ok(_) => "it does nothing, in silence".into(),
            };
            faults.push(format!("{words} with --{name}: {fault}"));
        }
    }
    for name in assurances.iter().filter(|name| keys.iter().any(|key| key.name == **name)) {
        if !effective.contains(name) {
            faults.push(format!("--{name} never has an effect"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_flag_of_animate_has_an_effect_or_says_why_not() {
    assert_every_flag_has_an_effect(&[
        "animate --generations=8",
        "animate --generations=2 --caption --scale=6 --style=round",
        "animate --generations=0 --numbers --scale=30 --format=png",
        "animate --start=28 --generations=3 --style=square --format=html",
    ]);
}

#[test]
fn every_flag_of_filmstrip_has_an_effect_or_says_why_not() {
    assert_every_flag_has_an_effect(&["filmstrip --format=svg", "filmstrip --waves --format=html"]);
}

#[test]
fn every_flag_of_chart_has_an_effect_or_says_why_not() {
    assert_every_flag_has_an_effect(&["chart --format=html", "chart --scale=0.5"]);
}

#[test]
fn every_flag_of_tree_has_an_effect_or_says_why_not() {
    assert_every_flag_has_an_effect(&[
        "tree --program=2,4,1,0,7,5,4,1,0,3,1,5,5,5,3,0 --format=svg",
        "tree --depth=3 --format=html",
        "tree --depth=3 --scale=0.25 --format=gif",
    ]);
}

#[test]
fn every_flag_of_trace_has_an_effect_or_says_why_not() {
    assert_every_flag_has_an_effect(&[
        "trace --format=svg",
        "trace --register-a=9 --scale=0.25 --format=gif",
    ]);
}

#[test]
fn words_name_each_font() {
    let mut settings = Settings::new(Kind::Chart);
    for file in [dejavu::serif::regular(), dejavu::sans::bold()] {
        settings.look_mut().add_font(Typeface::new(file.to_vec()).unwrap());
    }
    assert_eq!(settings.words(), ["chart", "--font=DejaVuSerif.ttf", "--font=DejaVuSans-Bold.ttf"]);
}
