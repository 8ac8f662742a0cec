//! The parts of a layout that the user can set.

use super::describe::SEPARATORS;
use crate::{
    key_file::{
        reading::{Control, Offer},
        source::Setting,
    },
    parse::{Blank, Format, Layout},
    text::{Choice, printable, quoted},
};

/// How tools write a null key: kafka-console-consumer, `kcat -Z`, and the exports of databases.
const NULL_TEXTS: [&str; 3] = ["null", "NULL", "\\N"];

pub fn controls(layout: &Layout) -> Vec<Control> {
    let format = layout.format;
    let mut controls = vec![control("Read the file as", &Setting::Format(format), choices(Setting::Format))];
    if matches!(format, Format::Table | Format::Dump) {
        let name = |name: &str| name[..1].to_ascii_uppercase() + &name[1..];
        let mut options = SEPARATORS.map(|(text, it)| Offer::new(&name(it), Setting::Separator(text.into()))).to_vec();
        let current = Setting::Separator(String::from_utf8_lossy(&layout.separator).into());
        options.push(Offer::new(&quoted(&layout.separator), current.clone()));
        controls.push(control("Separator", &current, options));
    }
    if matches!(format, Format::Table | Format::List) {
        controls.push(yes_or_no("The file has a header", layout.has_header, Setting::Header));
    }
    if layout.columns.len() > 1 {
        controls.extend(column_controls(layout));
    }
    if format != Format::Json {
        controls.push(control("An empty key means", &Setting::Blank(layout.blank), choices::<Blank>(Setting::Blank)));
        let texts = NULL_TEXTS.into_iter().chain(layout.null_text.as_deref());
        let mut options = vec![Offer::new("None", Setting::NullText(None))];
        options.extend(texts.map(|text| Offer::new(text, Setting::NullText(Some(text.into())))));
        controls.push(control("Text that means no key", &Setting::NullText(layout.null_text.clone()), options));
    }
    if layout.skips_bad_lines {
        controls.push(yes_or_no("Skip lines that cannot be read", true, Setting::SkipBadLines));
    }
    controls
}

fn column_controls(layout: &Layout) -> [Control; 3] {
    let name = |column: usize| match &layout.columns[column] {
        name if name.is_empty() => format!("Column {}", column + 1),
        name => printable(name.as_bytes(), 40),
    };
    let columns = || 0..layout.columns.len();
    let optional = |label: &str, none: &str, current: Option<usize>, setting: fn(Option<usize>) -> Setting| {
        let others = columns().filter(|&column| column != layout.roles.key);
        let options = others.map(|column| Offer::new(&name(column), setting(Some(column))));
        control(label, &setting(current), [Offer::new(none, setting(None))].into_iter().chain(options).collect())
    };
    let keys = columns().map(|column| Offer::new(&name(column), Setting::KeyColumn(column))).collect();
    [
        control("Key column", &Setting::KeyColumn(layout.roles.key), keys),
        optional("Number of records", "One for each row", layout.roles.weight, Setting::WeightColumn),
        optional("Partition column", "None", layout.roles.partition, Setting::PartitionColumn),
    ]
}

fn choices<T: Choice>(setting: fn(T) -> Setting) -> Vec<Offer> {
    T::ALL.iter().map(|&choice| Offer::new(choice.label(), setting(choice))).collect()
}

fn yes_or_no(label: &str, current: bool, setting: fn(bool) -> Setting) -> Control {
    control(label, &setting(current), vec![Offer::new("Yes", setting(true)), Offer::new("No", setting(false))])
}

/// An option that repeats an earlier one is left out.
fn control(label: &str, current: &Setting, offers: Vec<Offer>) -> Control {
    let mut options: Vec<Offer> = Vec::new();
    for offer in offers {
        if options.iter().all(|option| option.settings != offer.settings) {
            options.push(offer);
        }
    }
    let chosen = options.iter().position(|option| option.settings.contains(current)).unwrap_or(0);
    Control { label: label.into(), options, chosen }
}
