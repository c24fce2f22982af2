//! Maps each colour of a drawing back to its role in the look, and gives each role a value in CSS.
//!
//! A page that switches theme need not set `color-scheme`, so `light-dark()` cannot be relied on. Its
//! text colour always changes, though, so relative colour syntax picks from a pair by `currentColor`.

use std::fmt::Write as _;

use crate::Theme;
use crate::color::{Rgb, difference, mix};
use crate::look::{Inks, ResolvedLook};
use crate::page::PageOptions;

/// Inside `rgb(from currentColor ...)`, this is 1 if the page's text is light, and otherwise 0.
const IS_DARK: &str = "clamp(0,(r*.3 + g*.6 + b*.1 - 127)*99,1)";
/// A browser that fails this test shows the light theme's inks on any page.
const HAS_RELATIVE_COLOURS: &str = "@supports (color:rgb(from currentColor r g b))";

/// The themes that a figure has on a light page, and on a dark one.
pub fn themes(options: &PageOptions) -> [Theme; 2] {
    [options.theme, if options.theme == Theme::Auto { Theme::Dark } else { options.theme }]
}

pub struct Colours {
    /// Whether the colours come from the page that holds the figure, and not from flags.
    pub follow_the_host: bool,
    has_own_accent: bool,
    /// Each role's name, and its colour on a light page and on a dark one. Drawings use the light one.
    roles: Vec<(String, [Rgb; 2])>,
    /// The property and the colour of each class that `paint` has handed out.
    used: Vec<(&'static str, Rgb)>,
}

impl Colours {
    pub fn new(options: &PageOptions) -> Self {
        let is_auto = options.theme == Theme::Auto;
        let [light, dark] = themes(options).map(|theme| roles(&options.look(theme)));
        let pairs = light.into_iter().zip(dark);
        Self {
            follow_the_host: is_auto
                && options.brand.background.is_none()
                && options.colors.is_none(),
            has_own_accent: options.brand.accent.is_some(),
            roles: pairs.map(|((name, light), (_, dark))| (name, [light, dark])).collect(),
            used: Vec::new(),
        }
    }

    pub fn add_glow(&mut self, [light, dark]: [[Rgb; 3]; 2]) {
        for (place, name) in ["halo", "rim", "core"].into_iter().enumerate() {
            self.roles.push((name.into(), [light[place], dark[place]]));
        }
    }

    /// The attributes that set `fill` or `stroke`: the colour as drawn, and a class that adapts it.
    pub fn paint(&mut self, property: &'static str, colour: Rgb) -> String {
        let known = self.used.iter().position(|&used| used == (property, colour));
        let number = known.unwrap_or_else(|| {
            self.used.push((property, colour));
            self.used.len() - 1
        });
        format!("class='ov-{number}' {property}='#{colour:x}'")
    }

    /// The style rules that define the roles, and each class that [`paint`](Self::paint) handed out.
    pub fn rules(&self) -> String {
        let (mut plain, mut relative, mut classes) = (String::new(), String::new(), String::new());
        for (name, [light, dark]) in &self.roles {
            let value = self.value(name, &format!("#{light:x}"));
            let following = self.value(name, &by_host_theme(*light, *dark));
            _ = write!(plain, "--ov-{name}:{value};");
            if light != dark && following != value {
                _ = write!(relative, "--ov-{name}:{following};");
            }
        }
        let is_fixed = self.roles.iter().all(|(_, [light, dark])| light == dark);
        for (number, &(property, colour)) in self.used.iter().enumerate() {
            let value = if is_fixed { format!("#{colour:x}") } else { self.nearest_mix(colour) };
            // It is important so as to beat extensions, such as Dark Reader, that recolour attributes.
            _ = write!(classes, ".ov-figure .ov-{number}{{{property}:{value}!important}}");
        }
        format!(
            ".ov-figure{{{plain}}}{classes}\
             {HAS_RELATIVE_COLOURS}{{.ov-figure{{--ov-dark:{IS_DARK};{relative}}}}}"
        )
    }

    /// A role's value in CSS. `own` is the look's colour for it. The player sets `--ov-behind`, and
    /// the `--ov-brand-` variables are derived from `--octoviz-accent` by it and by `still.css`.
    fn value(&self, role: &str, own: &str) -> String {
        let of_text = |percent: u32, rest: &str| {
            format!("color-mix(in oklab,currentColor {percent}%,{rest})")
        };
        let branded =
            if self.has_own_accent { own.into() } else { format!("var(--ov-brand-{role},{own})") };
        match role {
            _ if !self.follow_the_host => own.into(),
            "text" => "currentColor".into(),
            "page" => format!("var(--ov-behind,{own})"),
            "band" => of_text(5, "transparent"),
            "faint" => of_text(26, "var(--ov-page)"),
            "line" => of_text(58, "var(--ov-page)"),
            "muted" => of_text(80, "var(--ov-page)"),
            "second" => format!("var(--octoviz-accent-2,{branded})"),
            "energy-9" => branded,
            _ => match role.strip_prefix("energy-").and_then(|energy| energy.parse::<u32>().ok()) {
                Some(energy) => {
                    format!(
                        "color-mix(in oklab,var(--ov-energy-9) {}0%,var(--ov-page))",
                        energy + 1
                    )
                }
                None => branded,
            },
        }
    }

    /// The role whose colour this is, or else the closest mix of two roles: a tint of one on the page,
    /// or a step from a flash's rim to its core.
    fn nearest_mix(&self, colour: Rgb) -> String {
        let role = |wanted: &str| self.roles.iter().find(|(name, _)| name == wanted);
        let is_tinted =
            |(name, _): &&(String, _)| !["halo", "rim", "core"].contains(&name.as_str());
        if let Some((name, _)) = self.roles.iter().find(|(_, [ink, _])| *ink == colour) {
            return format!("var(--ov-{name})");
        }
        let tints = self.roles.iter().filter(is_tinted).map(|ink| (&self.roles[1], ink));
        let (mut least, mut nearest) = (f32::MAX, String::new());
        for ((base, [from, _]), (name, [to, _])) in tints.chain(role("rim").zip(role("core"))) {
            for percent in 1..=100 {
                let miss = difference(mix(*from, *to, percent as f32 / 100.0), colour);
                if miss < least {
                    least = miss;
                    nearest =
                        format!("color-mix(in oklab,var(--ov-{name}) {percent}%,var(--ov-{base}))");
                }
            }
        }
        nearest
    }
}

/// `nearest_mix` relies on the page being second.
fn roles(look: &ResolvedLook) -> Vec<(String, Rgb)> {
    let Inks { page, band, text, muted, line, faint, accent, second, active } = look.inks;
    let inks = [
        ("text", text),
        ("page", page),
        ("band", band),
        ("faint", faint),
        ("line", line),
        ("muted", muted),
        ("accent", accent),
        ("second", second),
        ("active", active),
    ];
    let energies =
        (1..=9).map(|energy| (format!("energy-{energy}"), look.shades.of_energy(energy)));
    inks.into_iter().map(|(name, ink)| (name.into(), ink)).chain(energies).collect()
}

fn by_host_theme(light: Rgb, dark: Rgb) -> String {
    let channel = |light: u8, dark: u8| {
        format!("calc({light} + {}*var(--ov-dark))", i32::from(dark) - i32::from(light))
    };
    let [red, green, blue] = [
        channel(light.red, dark.red),
        channel(light.green, dark.green),
        channel(light.blue, dark.blue),
    ];
    format!("rgb(from currentColor {red} {green} {blue} / 1)")
}
