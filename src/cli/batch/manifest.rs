//! Reads a manifest into tables of settings, each with its line.
//!
//! The keys are not listed here: they are those of the library's settings.

use anyhow::{Result, anyhow, bail};
use octoviz::settings::{Key, Kind};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The only format so far. A manifest may state it as `version = 1`.
const VERSION: &str = "1";

/// A key and its values as the command line would spell them. Several values multiply the job.
#[derive(Clone)]
pub struct Setting {
    pub key: String,
    pub values: Vec<String>,
    pub line: usize,
}

/// An `[[animate]]` or `[[tree]]` table, with the defaults that it does not override.
pub struct Table {
    pub kind: Kind,
    pub line: usize,
    pub settings: Vec<Setting>,
}

/// The tables in the order that they are written. Every fault goes into `faults`.
pub fn tables(text: &str, faults: &mut Vec<String>) -> Result<Vec<Table>> {
    let document = DeTable::parse(text).map_err(|mut error| {
        error.set_input(Some(text));
        let is_escape = error.span().is_some_and(|span| {
            text.as_bytes()
                .get(..span.start)
                .is_some_and(|before| before.iter().rev().take(2).any(|&byte| byte == b'\\'))
        });
        let help = if is_escape { "; write a path with /, or in 'single quotes'" } else { "" };
        anyhow!("{}{help}", error.to_string().trim_end())
    })?;
    let mut reader =
        Reader { breaks: text.match_indices('\n').map(|(at, _)| at).collect(), faults };
    let document = document.get_ref();
    if let Some(version) = document
        .get("version")
        .filter(|version| scalar(version.get_ref()).as_deref() != Some(VERSION))
    {
        bail!(
            "line {}: this release reads manifests of version {VERSION} only",
            reader.line(version)
        );
    }
    reader.known_keys(
        document,
        &[Kind::NAMES, &["defaults", "version"]].concat(),
        "at the top of the manifest",
    );
    let defaults = document
        .get("defaults")
        .and_then(|defaults| reader.table(defaults, "[defaults.animate] or [defaults.tree]"));
    defaults.inspect(|defaults| reader.known_keys(defaults, Kind::NAMES, "under [defaults]"));

    let mut tables = Vec::new();
    for (&kind, &name) in Kind::ALL.iter().zip(Kind::NAMES) {
        let keys = kind.keys();
        let defaults = defaults
            .and_then(|defaults| reader.table(defaults.get(name)?, &format!("[defaults.{name}]")));
        let defaults =
            defaults.map(|defaults| reader.settings(defaults, kind, &keys)).unwrap_or_default();
        let Some(list) = document.get(name) else { continue };
        let Some(list) = list.get_ref().as_array() else {
            reader.fault(list, format!("expected [[{name}]], with two brackets"));
            continue;
        };
        for entry in list.iter() {
            let Some(table) = reader.table(entry, &format!("[[{name}]]")) else { continue };
            let own = reader.settings(table, kind, &keys);
            let inherited = defaults.iter().filter(|default| {
                !own.iter().any(|setting| overrides(&keys, &setting.key, &default.key))
            });
            tables.push(Table {
                kind,
                line: reader.line(entry),
                settings: inherited.chain(&own).cloned().collect(),
            });
        }
    }
    tables.sort_by_key(|table| table.line);
    Ok(tables)
}

/// A job's key replaces a default of the same name, or one that it could not be used with.
fn overrides(keys: &[Key], own: &str, default: &str) -> bool {
    let key = |name: &str| keys.iter().find(|key| key.name == name);
    let excludes = |one, other| key(one).is_some_and(|one| one.excludes.contains(&other));
    let is_source = |name| name == "input" || key(name).is_some_and(|key| key.is_source);
    let needs = key(default).and_then(|key| key.requires);
    own == default
        || excludes(own, default)
        || excludes(default, own)
        || is_source(own) && is_source(default)
        || needs.is_some_and(|needed| own != needed && overrides(keys, own, needed))
}

struct Reader<'a> {
    /// Where the lines end.
    breaks: Vec<usize>,
    faults: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn line<T>(&self, item: &Spanned<T>) -> usize {
        self.breaks.partition_point(|&at| at < item.span().start) + 1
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

    fn known_keys(&mut self, table: &DeTable, known: &[&str], place: &str) {
        for key in table.keys().filter(|key| !known.contains(&flag_name(key.get_ref()).as_str())) {
            let likeness = |name: &str| strsim::jaro_winkler(name, &key.get_ref().to_lowercase());
            let nearest = known
                .iter()
                .max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
                .filter(|name| likeness(name) > 0.75);
            let help = nearest.map_or_else(
                || format!("expected one of {}", known.join(", ")),
                |name| format!("did you mean `{name}`?"),
            );
            self.fault(key, format!("unknown key `{}` {place}; {help}", key.get_ref()));
        }
    }

    fn settings(&mut self, table: &DeTable, kind: Kind, keys: &[Key]) -> Vec<Setting> {
        let known: Vec<_> = ["input", "output"]
            .into_iter()
            .chain(keys.iter().map(|key| key.name.as_str()))
            .collect();
        self.known_keys(table, &known, &format!("for {kind}"));
        let mut settings = Vec::new();
        for (key, value) in table
            .iter()
            .map(|(key, value)| (flag_name(key.get_ref()), value))
            .filter(|(key, _)| known.contains(&key.as_str()))
        {
            let is_list = keys.iter().any(|known| known.name == key && known.is_list);
            match values(value.get_ref(), is_list) {
                Some(values) if !values.is_empty() => settings.push(Setting { key, values, line: self.line(value) }),
                _ => self.fault(value, format!("`{key}` must be text, a number, true or false, or a list of them that is not empty")),
            }
        }
        settings
    }
}

/// `max_bytes` is as good as `max-bytes`.
pub fn flag_name(key: &str) -> String {
    key.replace('_', "-")
}

/// Where one value is itself a list, an array of plain items is that one value.
fn values(value: &DeValue, takes_list: bool) -> Option<Vec<String>> {
    let Some(items) = value.as_array() else { return scalar(value).map(|value| vec![value]) };
    let each = |items: &[Spanned<DeValue>]| {
        items.iter().map(|item| scalar(item.get_ref())).collect::<Option<Vec<_>>>()
    };
    let is_list = |item: &String| item.trim().contains([',', ' ']);
    match each(items) {
        Some(items) if takes_list && !items.iter().any(is_list) => Some(vec![items.join(",")]),
        None if takes_list => {
            items.iter().map(|item| Some(each(item.get_ref().as_array()?)?.join(","))).collect()
        }
        items => items,
    }
}

fn scalar(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str().into()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}
