//! Maps each colour of a drawing back to its *role*, such as `text` or `accent`, so that CSS can recolour it.
//!
//! A web page can switch theme without setting `color-scheme`, so `light-dark()` cannot be relied on. The
//! page's text colour always changes, though. The styles therefore use CSS relative colour syntax to choose a
//! light or a dark colour according to `currentColor`.

use std::fmt::Write as _;

use crate::Theme;
use crate::color::{Rgb, Scheme, WHITE, difference, mix};
use crate::look::{Inks, ResolvedLook};
use crate::page::PageOptions;

/// Inside `rgb(from currentColor ...)`, this is 1 if the page's text is light, and otherwise 0.
const IS_DARK: &str = "clamp(0,(r*.3 + g*.6 + b*.1 - 127)*99,1)";

/// The themes that a figure has on a light page, and on a dark one.
pub fn themes(options: &PageOptions) -> [Theme; 2] {
    [options.theme, if options.theme == Theme::Auto { Theme::Dark } else { options.theme }]
}

pub struct Colours {
    /// Whether the colours come from the host (the web page that embeds the figure), and not from flags.
    pub follow_the_host: bool,
    /// Which of the two [`themes`] was used to draw the items that are now being written.
    pub drawn_in: Scheme,
    /// Each role's name and colour, on a light page and on a dark one.
    roles: [Vec<(String, Rgb)>; 2],
    /// The property, colour and theme of each CSS class that `paint` has returned.
    classes: Vec<(&'static str, Rgb, Scheme)>,
}

impl Colours {
    pub fn new(options: &PageOptions) -> Self {
        let has_own_page = options.brand.background.is_some() || options.colors.is_some();
        Self {
            follow_the_host: options.theme == Theme::Auto && !has_own_page,
            drawn_in: Scheme::Light,
            roles: themes(options).map(|theme| roles(&options.look(theme))),
            classes: Vec::new(),
        }
    }

    /// The attributes that set `fill` or `stroke`: the colour as drawn, and a class that adapts it.
    pub fn paint(&mut self, property: &'static str, colour: Rgb) -> String {
        let class = (property, colour, self.drawn_in);
        let number = self.classes.iter().position(|&known| known == class).unwrap_or_else(|| {
            self.classes.push(class);
            self.classes.len() - 1
        });
        format!("class='ov-{number}' {property}='#{colour:x}'")
    }

    /// The style rules for the classes and the roles. `--ov-own-ROLE` is the figure's own colour for a role.
    /// `--ov-ROLE` is the colour in use, which later rules may take from the web page instead.
    pub fn rules(&self) -> String {
        let (mut plain, mut paired, mut classes) = (String::new(), String::new(), String::new());
        for ((name, light), (_, dark)) in self.roles[0].iter().zip(&self.roles[1]) {
            _ = write!(plain, "--ov-own-{name}:#{light:x};--ov-{name}:var(--ov-own-{name});");
            _ = write!(paired, "--ov-own-{name}:{};", by_host_theme(*light, *dark));
        }
        let is_fixed = self.roles[0] == self.roles[1];
        for (number, &(property, colour, scheme)) in self.classes.iter().enumerate() {
            let roles = &self.roles[usize::from(scheme == Scheme::Dark)];
            let value = if is_fixed { format!("#{colour:x}") } else { nearest_mix(colour, roles) };
            // `!important` overrides extensions, such as Dark Reader, that recolour attributes.
            _ = write!(classes, ".ov-figure .ov-{number}{{{property}:{value}!important}}");
        }
        format!(
            "{classes}.ov-figure{{{plain}}}\
             @supports (color:rgb(from red r g b)){{.ov-figure{{--ov-dark:{IS_DARK};{paired}}}}}"
        )
    }
}

/// The CSS for a colour: the variable of the role that has this colour, or else the closest mix. A mix blends
/// a role's colour with the background, or the flash's colour with white.
fn nearest_mix(colour: Rgb, roles: &[(String, Rgb)]) -> String {
    if let Some((name, _)) = roles.iter().find(|(_, ink)| *ink == colour) {
        return format!("var(--ov-{name})");
    }
    let (page, flash, white) = (&roles[0], &roles[2], &("white".to_string(), WHITE));
    let (mut least, mut nearest) = (f32::MAX, String::new());
    for ((base, from), (name, to)) in roles.iter().map(|ink| (page, ink)).chain([(flash, white)]) {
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

/// Each role's name and colour. `nearest_mix` expects `page` (the background) at index 0 and `flash` at index 2.
fn roles(look: &ResolvedLook) -> Vec<(String, Rgb)> {
    let Inks { page, band, text, muted, line, faint, accent, second, active } = look.inks;
    let inks = [
        ("page", page),
        ("accent", accent),
        ("flash", look.shades.of_energy(0)),
        ("text", text),
        ("band", band),
        ("faint", faint),
        ("line", line),
        ("muted", muted),
        ("second", second),
        ("active", active),
    ];
    let energies =
        (1..=9).map(|energy| (format!("energy-{energy}"), look.shades.of_energy(energy)));
    inks.into_iter().map(|(name, ink)| (name.into(), ink)).chain(energies).collect()
}

/// A CSS colour that is `light` where the page's text is dark, and otherwise `dark`.
fn by_host_theme(light: Rgb, dark: Rgb) -> String {
    let pairs = [(light.red, dark.red), (light.green, dark.green), (light.blue, dark.blue)];
    let channels = pairs.map(|(light, dark)| {
        format!("calc({light} + {}*var(--ov-dark))", i32::from(dark) - i32::from(light))
    });
    format!("rgb(from currentColor {} / 1)", channels.join(" "))
}
