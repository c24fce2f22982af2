//! The kinds of picture. To add one, write its settings file and add a line to `kinds!` below.

use octoviz_sim::Puzzle;
use serde::de::{Deserialize, Deserializer, Error as _};

use super::key::Slots;
use super::unused::Unused;
use super::{About, File, Key, Look};
use crate::named::named_enum;
use crate::{Format, Picture, Refusal};

/// The settings of one kind of picture.
pub(super) trait PictureSettings: Slots {
    /// The value that each setting has when it is left out, given the others.
    fn defaults(&self) -> Settings;

    /// Whether the picture is animated.
    fn moves(&self) -> bool {
        false
    }

    /// The settings that cannot have any effect, given the others. [`File::unused`] covers the file's settings.
    fn unused(&self) -> Vec<Unused> {
        Vec::new()
    }

    /// Runs the checks that do not depend on the input. This must be quick.
    fn check(&self) -> Result<(), Refusal>;

    /// Plans the picture of `input`, or of the puzzle that the settings supply.
    fn plan(&self, input: Option<&Puzzle>) -> Result<Picture, Refusal>;
}

impl Kind {
    /// Its settings, in the order that help lists them.
    pub fn keys(self) -> Vec<Key> {
        let about = self.about();
        let mut keys = Vec::new();
        for (mut key, mut default) in Settings::new(self).defaults().entries() {
            if self.is_retired(&key.name) {
                continue;
            }
            key.default = default.pop();
            if key.name == "format" {
                key.choices = about.formats.iter().map(Format::to_string).collect();
            }
            keys.push(key);
        }
        keys
    }

    /// Whether `name` was a setting of this kind in an earlier release, and has been removed. Readers of
    /// manifests and links skip such a key, so that old ones still open.
    pub fn is_retired(self, name: &str) -> bool {
        name == "careful"
            || !self.about().can_move() && ["delay", "fps", "hold", "plays"].contains(&name)
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal,)*) => {
        named_enum! {
            /// A kind of picture. Its name is that of its command, and of its table in a manifest.
            pub enum Kind {
                $($(#[$doc])* $kind = $name,)*
            }
        }

        /// The settings of any kind of picture.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Settings {
            $($(#[$doc])* $kind(super::$kind),)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its puzzle, formats, summary and examples.
            pub fn about(self) -> About {
                match self {
                    $(Self::$kind => super::$kind::ABOUT,)*
                }
            }
        }

        impl Settings {
            /// Settings with nothing set.
            pub fn new(kind: Kind) -> Self {
                match kind {
                    $(Kind::$kind => super::$kind::default().into(),)*
                }
            }

            /// The kind of picture that they make.
            pub fn kind(&self) -> Kind {
                match self {
                    $(Self::$kind(_) => Kind::$kind,)*
                }
            }

            /// Mutable access to the [`look`](Self::look).
            pub fn look_mut(&mut self) -> &mut Look {
                match self {
                    $(Self::$kind(settings) => &mut settings.look,)*
                }
            }

            /// The format and timing, which every kind has.
            pub fn file(&self) -> &File {
                match self {
                    $(Self::$kind(settings) => &settings.file,)*
                }
            }

            /// Mutable access to the [`file`](Self::file).
            pub fn file_mut(&mut self) -> &mut File {
                match self {
                    $(Self::$kind(settings) => &mut settings.file,)*
                }
            }

            pub(super) fn fields(&self) -> &dyn PictureSettings {
                match self {
                    $(Self::$kind(settings) => settings,)*
                }
            }

            pub(super) fn fields_mut(&mut self) -> &mut dyn PictureSettings {
                match self {
                    $(Self::$kind(settings) => settings,)*
                }
            }

            /// The look, which every kind has.
            pub fn look(&self) -> &Look {
                match self {
                    $(Self::$kind(settings) => &settings.look,)*
                }
            }
        }

        $(
            impl From<super::$kind> for Settings {
                fn from(settings: super::$kind) -> Self {
                    Self::$kind(settings)
                }
            }

            /// As [`Settings::from_map`].
            impl<'de> Deserialize<'de> for super::$kind {
                fn deserialize<D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
                    match Settings::from_map(Kind::$kind, map).map_err(D::Error::custom)? {
                        Settings::$kind(settings) => Ok(settings),
                        _ => unreachable!("settings are of the kind that was asked for"),
                    }
                }
            }
        )*
    };
}

kinds! {
    /// A cavern in motion.
    Animate = "animate",
    /// A cavern as a still of labelled panels.
    Filmstrip = "filmstrip",
    /// The flashes of each generation.
    Chart = "chart",
    /// A program's search, as a tree.
    Tree = "tree",
    /// One run of a program, a pass at a time.
    Trace = "trace",
}
