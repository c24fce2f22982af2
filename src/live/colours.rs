//! Maps each colour of a drawing back to its role in the look, and gives each role a value in CSS.
//!
//! A page that switches theme need not set `color-scheme`, so `light-dark()` cannot be relied on. But its
//! text colour always changes. So pairs are chosen by relative colour syntax, from `currentColor`.

use std::fmt::Write as _;

use crate::Theme;
use crate::color::{Rgb, difference, mix};
use crate::look::{Inks, ResolvedLook};
use crate::page::PageOptions;

/// Within `rgb(from currentColor ...)`: 1 if the page's text is light, and else 0.
const IS_DARK: &str = "clamp(0,(r*.3 + g*.6 + b*.1 - 127)*99,1)";
/// With no script, a browser that lacks this shows the light inks.
const HAS_RELATIVE_COLOURS: &str = "@supports (color:rgb(from currentColor r g b))";

/// The light of a flash, in the hue of whatever the accent turns out to be. It suits either scheme.
const GLOW: &str = "--ov-halo:oklch(from var(--ov-accent) .76 min(.17,c*2) h);\
                    --ov-rim:oklch(from var(--ov-accent) .72 min(.19,c*2) h);\
                    --ov-core:oklch(from var(--ov-accent) .985 min(.02,c) h);";

/// The themes that a figure has on a light page, and on a dark one.
pub fn themes(options: &PageOptions) -> [Theme; 2] {
    [options.theme, if options.theme == Theme::Auto { Theme::Dark } else { options.theme }]
}

pub struct Colours {
    /// Whether the host page gives the look. If not, flags do.
    pub follow_the_host: bool,
    has_own_accent: bool,
    /// The name of each role, with its colour on a light page and on a dark one. Drawings have the first.
    roles: Vec<(String, [Rgb; 2])>,
    used: Vec<Rgb>,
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

    /// The value of a `fill` or a `stroke`. Where styles are stripped, it falls back on the colour as drawn.
    pub fn css(&mut self, colour: Rgb) -> String {
        if self.is_fixed() {
            return format!("#{colour:x}");
        }
        if self.follow_the_host && colour == self.roles[0].1[0] {
            return "currentColor".into();
        }
        let known = self.used.iter().position(|&used| used == colour);
        let number = known.unwrap_or_else(|| {
            self.used.push(colour);
            self.used.len() - 1
        });
        format!("var(--ov-{number},#{colour:x})")
    }

    /// The style rules that define the roles, and each colour that [`css`](Self::css) was asked for.
    pub fn rules(&self) -> String {
        let (mut plain, mut relative) = (String::new(), String::new());
        for (name, [light, dark]) in &self.roles {
            let value = self.value(name, &format!("#{light:x}"));
            let following = self.value(name, &by_host_theme(*light, *dark));
            _ = write!(plain, "--ov-{name}:{value};");
            if light != dark && following != value {
                _ = write!(relative, "--ov-{name}:{following};");
            }
        }
        for (number, &colour) in self.used.iter().enumerate() {
            _ = write!(plain, "--ov-{number}:{};", self.nearest_mix(colour));
        }
        if self.follow_the_host {
            relative += GLOW;
        }
        // These hues are as far from the host's accent as the usual ones are from the usual accent.
        for (name, turn) in [("second", 135), ("active", 215)] {
            _ = write!(
                relative,
                "--ov-{name}-hue:oklch(from var(--octoviz-accent) l .11 calc(h + {turn}));"
            );
        }
        format!(
            ".octoviz{{{plain}}}\n{HAS_RELATIVE_COLOURS}{{\n.octoviz{{--ov-dark:{IS_DARK};{relative}}}\n}}"
        )
    }

    fn is_fixed(&self) -> bool {
        self.roles.iter().all(|(_, [light, dark])| light == dark)
    }

    /// A role's value, given the colour that the look has for it.
    fn value(&self, role: &str, own: &str) -> String {
        let of_text = |percent: u32, rest: &str| {
            format!("color-mix(in oklab,currentColor {percent}%,{rest})")
        };
        match role {
            _ if !self.follow_the_host => own.into(),
            "text" => "currentColor".into(),
            "page" => format!("var(--ov-behind,{own})"),
            "band" => of_text(5, "transparent"),
            "faint" => of_text(26, "var(--ov-page)"),
            "line" => of_text(58, "var(--ov-page)"),
            "muted" => of_text(80, "var(--ov-page)"),
            "accent" | "second" | "active" if self.has_own_accent => own.into(),
            "accent" => format!("var(--octoviz-accent,{own})"),
            "second" | "active" => format!("var(--ov-{role}-hue,{own})"),
            _ => match role.strip_prefix("energy-").and_then(|energy| energy.parse::<u32>().ok()) {
                // A tint of the text, with a little of the accent's hue.
                Some(energy) => {
                    let ink = of_text(75, "var(--ov-accent)");
                    format!("color-mix(in oklab,{ink} {}%,var(--ov-page))", 2 + 4 * energy)
                }
                None => own.into(),
            },
        }
    }

    /// The role that `colour` is, or else the mix of two that is most like it: a tint of a role, or a
    /// step from a flash's rim to its core.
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

/// The text and the page come first.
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
