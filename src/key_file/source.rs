use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::{
    parse::{Blank, Format},
    producer::Serializer,
};

/// Something that the user said about a file. It always wins over a guess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Format(Format),
    Separator(String),
    Header(bool),
    KeyColumn(usize),
    WeightColumn(Option<usize>),
    PartitionColumn(Option<usize>),
    Blank(Blank),
    NullText(Option<String>),
    /// The blanks beside a table's separators are part of its cells.
    KeepPadding,
    /// Whether the blanks at the start and the end of every key are dropped.
    TrimKeys(bool),
    /// A row named “Total” is a key.
    KeepTotals,
    /// The source's serializer is used even if the file shows another.
    KeepSerializer,
    SkipBadLines(bool),
}

impl Setting {
    pub(super) fn is_same_kind(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
    }
}

/// Where the input comes from, and what the user said about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub serializer: Serializer,
    /// At most one of each kind.
    pub settings: Vec<Setting>,
}

impl Source {
    /// The same input, to be read with these settings too.
    pub fn with(&self, settings: &[Setting]) -> Self {
        let mut source = self.clone();
        for setting in settings {
            // What was chosen for one format means nothing in another.
            source.settings.retain(|old| !old.is_same_kind(setting) && !matches!(setting, Setting::Format(_)));
            source.settings.push(setting.clone());
        }
        source
    }

    pub(super) fn format(&self) -> Option<Format> {
        self.settings
            .iter()
            .find_map(|setting| if let Setting::Format(format) = setting { Some(*format) } else { None })
    }

    pub(super) fn separator(&self) -> Option<&[u8]> {
        self.settings.iter().find_map(|setting| match setting {
            Setting::Separator(text) if !text.is_empty() => Some(text.as_bytes()),
            _ => None,
        })
    }

    pub(super) fn has_header(&self) -> Option<bool> {
        self.settings.iter().find_map(|setting| if let Setting::Header(has) = setting { Some(*has) } else { None })
    }
}
