//! Parses a manifest (the TOML file of `batch`) into tables of settings, keeping line numbers for errors.
//!
//! The keys come from the library's settings. Only those that are paths are listed here.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Result, anyhow, bail};
use octoviz::Color;
use octoviz::settings::{Key, Kind, ValueType};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::cli::font;
use crate::cli::request::COMPARE;

/// The version of the manifest format. A manifest may state it as `version = 1`.
const VERSION: &str = "1";
pub const INPUT: &str = "input";
pub const OUTPUT: &str = "output";
pub const FRAMES: &str = "frames";
/// The key that gives one job several fonts. A list under `font` makes one job for each font instead.
const FONTS: &str = "fonts";
const BACKSLASH_HELP: &str = "write a path with /, or in 'single quotes'";
/// The least Jaro-Winkler similarity at which a known key is suggested for an unknown one.
const LIKENESS: f64 = 0.75;

/// A key and its values, as they would be typed on the command line.
pub struct Setting {
    pub name: String,
    /// `None` for `input`, `output` and `frames`, which the library's settings do not hold.
    pub key: Option<Key>,
    /// The alternative values, each of which makes its own job. A value is one string, unless the flag repeats.
    pub values: Vec<Vec<String>>,
    pub line: usize,
    /// Whether it is directly under `[defaults]`. If so, it is dropped from jobs that cannot use it.
    pub is_for_all: bool,
}

/// A table such as `[[animate]]`, with the defaults that it does not override.
pub struct JobTable {
    pub kind: Kind,
    pub line: usize,
    pub settings: Vec<Rc<Setting>>,
}

/// Returns the tables in the order that they are written, and collects problems in `faults`.
/// Only a syntax error or an unknown version is returned as an error.
pub fn read(text: &str, faults: &mut Vec<String>, warn: impl Fn(String)) -> Result<Vec<JobTable>> {
    let document = DeTable::parse(text).map_err(|error| syntax_error(error, text))?;
    let document = document.get_ref();
    let line_ends = text.match_indices('\n').map(|(place, _)| place).collect();
    let mut reader = Reader { line_ends, faults };
    if let Some(version) = document.get("version")
        && scalar(version.get_ref(), false).as_deref() != Some(VERSION)
    {
        let line = reader.line(version);
        bail!("line {line}: this release reads manifests of version {VERSION} only");
    }
    let top_keys = [Kind::NAMES, &["defaults", "version"]].concat();
    for name in document.keys() {
        if !top_keys.contains(&name.get_ref().as_ref()) {
            reader.unknown_key(name, &top_keys, &[], "at the top of the manifest");
        }
    }

    let no_defaults = DeTable::new();
    let defaults = document.get("defaults").and_then(|table| reader.table(table, "[defaults]"));
    let defaults = defaults.unwrap_or(&no_defaults);
    let for_all = reader.settings_for_all(defaults);

    let mut tables = Vec::new();
    for (&kind, &name) in Kind::ALL.iter().zip(Kind::NAMES) {
        let keys = kind.keys();
        let mut inherited = for_all.clone();
        inherited
            .retain(|setting| keys.iter().any(|key| key.is_shared && key.name == setting.name));
        if let Some(table) = defaults.get(name)
            && let Some(table) = reader.table(table, &format!("[defaults.{name}]"))
        {
            inherited = with_defaults(&inherited, reader.settings(table, kind, &keys));
        }

        let Some(list) = document.get(name) else { continue };
        let Some(entries) = list.get_ref().as_array() else {
            reader.fault(list, format!("expected [[{name}]], with two brackets"));
            continue;
        };
        for entry in entries.iter() {
            if let Some(table) = reader.table(entry, &format!("[[{name}]]")) {
                let settings = with_defaults(&inherited, reader.settings(table, kind, &keys));
                tables.push(JobTable { kind, line: reader.line(entry), settings });
            }
        }
    }
    tables.sort_by_key(|table| table.line);
    for_all.iter().filter_map(|default| misplaced(default, &tables)).for_each(warn);
    Ok(tables)
}

/// A warning if a key under `[defaults]` reaches no job, but some job has an unrelated key of the same name.
/// For example, `scale` under `[defaults]` is pixels per point, but the `scale` of `animate` is pixels per cell.
fn misplaced(Setting { name, line, .. }: &Setting, tables: &[JobTable]) -> Option<String> {
    if tables.iter().flat_map(|table| &table.settings).any(|setting| setting.name == *name) {
        return None;
    }
    let mut kinds = Kind::ALL.iter().filter(|&&kind| tables.iter().any(|table| table.kind == kind));
    let kind = kinds.find(|kind| find(&kind.keys(), name).is_some_and(|key| !key.is_shared))?;
    Some(format!(
        "line {line}: `{name}` under [defaults] is for figures only; {kind} has its own, under [defaults.{kind}]"
    ))
}

fn syntax_error(mut error: toml::de::Error, text: &str) -> anyhow::Error {
    error.set_input(Some(text));
    let before =
        error.span().and_then(|span| text.as_bytes().get(..span.start)).unwrap_or_default();
    let is_escape = before.iter().rev().take(2).any(|&byte| byte == b'\\');
    let help = if is_escape { format!("; {BACKSLASH_HELP}") } else { String::new() };
    anyhow!("{}{help}", error.to_string().trim_end())
}

/// The `defaults` that are not overridden, and then `own`.
fn with_defaults(defaults: &[Rc<Setting>], own: Vec<Rc<Setting>>) -> Vec<Rc<Setting>> {
    let is_replaced = |default: &Setting| own.iter().any(|setting| setting.replaces(default));
    // If a table's `input` replaces a default `random`, the default `seed` must go too.
    let is_orphaned = |default: &Setting| {
        let Some(needed) = default.key.as_ref().and_then(|key| key.requires) else { return false };
        own.iter().any(|setting| setting.is_source() && setting.name != needed)
    };
    let mut settings = defaults.to_vec();
    settings.retain(|default| !is_replaced(default) && !is_orphaned(default));
    settings.extend(own);
    settings
}

impl Setting {
    /// Its line, as the prefix of an error message.
    pub fn place(&self) -> String {
        format!("line {}", self.line)
    }

    /// Whether this setting overrides `default`: they have the same name, or they cannot be used together.
    fn replaces(&self, default: &Self) -> bool {
        self.name == default.name
            || self.excludes(default)
            || default.excludes(self)
            || self.is_source() && default.is_source()
    }

    fn excludes(&self, other: &Self) -> bool {
        self.key.as_ref().is_some_and(|key| key.excludes.contains(&other.name.as_str()))
    }

    fn is_source(&self) -> bool {
        self.name == INPUT || self.key.as_ref().is_some_and(|key| key.is_source)
    }

    /// Whether `name` is one of the ways to write its key.
    pub fn is_named(&self, name: &str) -> bool {
        let name = hyphenated(name);
        self.name == name || self.key.as_ref().is_some_and(|key| is_name_of(key, &name))
    }
}

/// A key may be written with underscores, as in `max_bytes`.
fn hyphenated(name: &str) -> String {
    name.replace('_', "-")
}

/// The keys that are paths, and so are not among the library's settings.
fn path_keys(kind: Kind) -> &'static [&'static str] {
    if kind.about().can_move() { &[INPUT, OUTPUT, FRAMES] } else { &[INPUT, OUTPUT] }
}

/// The first kind of picture that has the key `name`.
fn kind_with(name: &str) -> Option<Kind> {
    let has_it =
        |kind: &Kind| path_keys(*kind).contains(&name) || find(&kind.keys(), name).is_some();
    Kind::ALL.iter().copied().find(has_it)
}

fn find<'k>(keys: &'k [Key], name: &str) -> Option<&'k Key> {
    keys.iter().find(|key| is_name_of(key, name))
}

fn is_name_of(key: &Key, name: &str) -> bool {
    key.name == name || key.alias == Some(name) || key.name == font::KEY && name == FONTS
}

struct Reader<'a> {
    line_ends: Vec<usize>,
    faults: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn line<T>(&self, item: &Spanned<T>) -> usize {
        self.line_ends.partition_point(|&end| end < item.span().start) + 1
    }

    fn fault<T>(&mut self, item: &Spanned<T>, fault: String) {
        self.faults.push(format!("line {}: {fault}", self.line(item)));
    }

    fn table<'t, 'i>(
        &mut self,
        value: &'t Spanned<DeValue<'i>>,
        expected: &str,
    ) -> Option<&'t DeTable<'i>> {
        let table = value.get_ref().as_table();
        if table.is_none() {
            self.fault(value, format!("expected a table such as {expected}"));
        }
        table
    }

    /// Reports an unknown key. The message suggests the most similar of `names` and `keys`, or lists them all.
    fn unknown_key(&mut self, name: &Spanned<DeString>, names: &[&str], keys: &[Key], place: &str) {
        let keys = keys.iter().map(|key| key.name.as_str());
        let known = Vec::from_iter(names.iter().copied().chain(keys).collect::<BTreeSet<_>>());
        let likeness = |known| strsim::jaro_winkler(known, &name.get_ref().to_lowercase());
        let help = match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) if likeness(nearest) > LIKENESS => format!("did you mean `{nearest}`?"),
            _ => format!("expected one of {}", known.join(", ")),
        };
        self.fault(name, format!("unknown key `{}` {place}; {help}", name.get_ref()));
    }

    /// The keys that stand directly under `[defaults]`.
    fn settings_for_all(&mut self, defaults: &DeTable) -> Vec<Rc<Setting>> {
        let all_keys = Kind::ALL.iter().flat_map(|kind| kind.keys());
        let shared: Vec<_> = all_keys.filter(|key| key.is_shared).collect();
        let mut settings = Vec::new();
        for (written, value) in defaults {
            let name = hyphenated(written.get_ref());
            let is_retired = Kind::ALL.iter().all(|kind| kind.is_retired(&name));
            if is_retired || Kind::NAMES.contains(&name.as_str()) {
                continue;
            }
            if let Some(key) = find(&shared, &name) {
                self.add(&mut settings, &name, Some(key), value, true);
            } else if let Some(kind) = kind_with(&name) {
                let help = format!("put it under a table such as [defaults.{kind}]");
                self.fault(written, format!("`{name}` cannot be set for every picture: {help}"));
            } else {
                self.unknown_key(written, Kind::NAMES, &shared, "under [defaults]");
            }
        }
        settings
    }

    fn settings(&mut self, table: &DeTable, kind: Kind, keys: &[Key]) -> Vec<Rc<Setting>> {
        let mut settings = Vec::new();
        for (written, value) in table {
            let name = hyphenated(written.get_ref());
            if kind.is_retired(&name) {
                continue;
            }
            let key = find(keys, &name);
            if key.is_some() || path_keys(kind).contains(&name.as_str()) {
                self.add(&mut settings, &name, key, value, false);
            } else if let Some(other) = kind_with(&name) {
                self.fault(written, format!("`{name}` is a key of {other}, not of {kind}"));
            } else {
                self.unknown_key(written, path_keys(kind), keys, &format!("for {kind}"));
            }
        }
        settings
    }

    fn add(
        &mut self,
        settings: &mut Vec<Rc<Setting>>,
        name: &str,
        key: Option<&Key>,
        value: &Spanned<DeValue>,
        is_for_all: bool,
    ) {
        let is_repeated = key.is_some_and(|key| key.is_repeatable) && name != font::KEY;
        let values = values(value.get_ref(), key, is_repeated).unwrap_or_default();
        let name = key.map_or(name, |key| &key.name).to_string();
        let is_path = key.is_none() || name == font::KEY || name == COMPARE;
        // A control character suggests a Windows path: in TOML, the `\t` of "out\tree.png" is a tab.
        if is_path && values.iter().flatten().any(|path| path.contains(char::is_control)) {
            self.fault(value, format!("a backslash in `{name}` is an escape; {BACKSLASH_HELP}"));
        } else if values.is_empty() {
            let expected = "text, a number, true or false, or a list of them that is not empty";
            self.fault(value, format!("`{name}` must be {expected}"));
        } else if settings.iter().any(|earlier| earlier.name == name) {
            self.fault(value, format!("`{name}` is given twice, under two spellings"));
        } else {
            let line = self.line(value);
            settings.push(Rc::new(Setting { name, key: key.cloned(), values, line, is_for_all }));
        }
    }
}

/// A key's alternative values as text. Each makes its own job. If the key takes a list, or if `is_repeated`,
/// a flat array is one value. Several then need nested arrays or, for a list, strings such as `["1,2", "3,4"]`.
fn values(value: &DeValue, key: Option<&Key>, is_repeated: bool) -> Option<Vec<Vec<String>>> {
    // For a key that takes text, an integer keeps its base: `from = 0o17` is not 15, nor `title = 0x10` 16.
    let is_text = key.is_none_or(|key| key.value_type != ValueType::Number);
    let scalars = |items: &[Spanned<DeValue>]| -> Option<Vec<String>> {
        items.iter().map(|item| scalar(item.get_ref(), is_text)).collect()
    };
    let takes_list = key.is_some_and(|key| key.is_list);
    let one_value = |items: Vec<String>| if is_repeated { items } else { vec![items.join(",")] };

    let Some(items) = value.as_array() else { return Some(vec![vec![scalar(value, is_text)?]]) };
    match scalars(items) {
        Some(items) if is_repeated || takes_list && !items.iter().any(|item| is_list(item)) => {
            Some(vec![one_value(items)])
        }
        Some(items) => Some(items.into_iter().map(|item| vec![item]).collect()),
        None if is_repeated || takes_list => {
            let lists = items.iter().map(|item| scalars(item.get_ref().as_array()?));
            lists.map(|list| list.map(one_value)).collect()
        }
        None => None,
    }
}

/// Whether commas or spaces divide the text into items. Those in a colour such as `rgb(0, 0, 80)` do not.
fn is_list(text: &str) -> bool {
    text.trim().contains([',', ' ']) && text.parse::<Color>().is_err()
}

/// The value as text. An integer is converted to decimal, unless the key takes text.
fn scalar(value: &DeValue, is_text: bool) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str().into()),
        DeValue::Integer(number) => match u128::from_str_radix(number.as_str(), number.radix()) {
            Ok(decimal) if !is_text => Some(decimal.to_string()),
            _ => Some(number.to_string()),
        },
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}
