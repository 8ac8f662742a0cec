use std::{sync::Arc, time::Duration};

use leptos::prelude::*;
use web_sys::{File, HtmlInputElement};

use super::layout::{Computed, element, status, text_node};
use crate::web::browser;

pub fn button(class: &'static str, label: impl Into<String>, press: impl Fn() + 'static) -> AnyView {
    button_with(class, vec![text_node(label)], Box::new(press))
}

pub fn button_with(class: &'static str, content: Vec<AnyView>, press: Box<dyn Fn()>) -> AnyView {
    view! { <button type="button" class=class on:click=move |_| press()>{content}</button> }.into_any()
}

/// One of several buttons, of which the chosen one stays pressed.
pub fn choice(content: Vec<AnyView>, is_chosen: Computed<bool>, choose: Box<dyn Fn()>) -> AnyView {
    view! { <button type="button" aria-pressed=move || is_chosen().to_string() on:click=move |_| choose()>{content}</button> }
        .into_any()
}

pub fn menu_option(value: String, label: AnyView, is_chosen: Computed<bool>) -> AnyView {
    view! { <option value=value prop:selected=move || is_chosen()>{label}</option> }.into_any()
}

/// What a copy button puts on the clipboard.
#[derive(Default)]
pub struct Copied {
    pub text: String,
    pub html: Option<String>,
    /// What to say in place of "Copied", where the user should know more.
    pub remark: Option<String>,
}

/// Says for a moment how it went.
pub fn copy_button(class: &'static str, label: &'static str, content: Box<dyn Fn() -> Copied>) -> AnyView {
    let outcome = RwSignal::new(String::new());
    let copy = move || {
        let Copied { text, html, remark } = content();
        let seconds = if remark.is_some() { 8 } else { 2 };
        outcome.set(if browser::copy(text, html) {
            remark.unwrap_or("Copied".into())
        } else {
            "Copying is blocked here.".into()
        });
        set_timeout(move || _ = outcome.try_set(String::new()), Duration::from_secs(seconds));
    };
    element("span", "copy", vec![button(class, label, copy), status("", Arc::new(move || outcome.get()))])
}

pub fn file_input(label: &'static str, take: Box<dyn Fn(File)>) -> AnyView {
    let picked = move |event| {
        let input: HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            take(file);
        }
        // So that picking the same file again, once it is corrected, is a change.
        input.set_value("");
    };
    view! { <label class="file">{label} <input type="file" on:change=picked /></label> }.into_any()
}
