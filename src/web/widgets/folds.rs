//! Parts that are drawn only once the user asks for them.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    group,
    layout::{Computed, memo},
    only_if,
};
use crate::web::app::App;

#[derive(Clone)]
pub struct Fold {
    id: &'static str,
    /// None hides the fold, as it has nothing to show.
    title: Computed<Option<String>>,
    content: Computed<Vec<AnyView>>,
}

impl Fold {
    pub fn new(title: &'static str, content: impl Fn() -> Vec<AnyView> + Send + Sync + 'static) -> Self {
        Self { id: title, title: Arc::new(move || Some(title.into())), content: Arc::new(content) }
    }

    /// With a title that follows the plan, or none while the fold does not apply.
    pub fn titled(self, title: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        Self { title: Arc::new(title), ..self }
    }

    pub fn only_if(self, applies: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let id = self.id;
        self.titled(move || applies().then(|| id.into()))
    }
}

/// A row of titles, with the one fold that is open beneath it.
pub fn folds(app: App, set: &'static str, folds: Vec<Fold>) -> AnyView {
    let (mut titles, mut contents) = (Vec::new(), Vec::new());
    for Fold { id, title, content } in folds {
        let title = memo(move || title());
        titles.push(toggle(app, "fold", set, id.into(), move || title.get()));
        let is_shown = move || app.is_open(set, id) && title.read().is_some();
        contents.push(only_if(is_shown, move || vec![group("unfolded", content())]));
    }
    group("folds", [group("titles", titles)].into_iter().chain(contents).collect())
}

/// The button that opens and closes one fold. It is hidden while it has no label.
pub fn toggle(
    app: App,
    class: &'static str,
    set: &'static str,
    id: String,
    label: impl Fn() -> Option<String> + Send + Sync + 'static,
) -> AnyView {
    toggle_button(app, class, set, id, memo(label))
}

fn toggle_button(app: App, class: &'static str, set: &'static str, id: String, label: Memo<Option<String>>) -> AnyView {
    let fold = id.clone();
    let is_open = memo(move || app.is_open(set, &fold));
    view! {
        <button
            type="button"
            class=class
            hidden=move || label.read().is_none()
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| app.set_open(set, &id, !is_open.get_untracked())
        >
            {move || label.get().unwrap_or_default()}
        </button>
    }
    .into_any()
}
