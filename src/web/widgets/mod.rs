//! The parts that views are made of. Text enters the page only as text nodes, so nothing here escapes anything.

mod blocks;
mod cards;
mod controls;
mod field;
mod figure;
mod folds;
mod layout;
mod table;

pub use blocks::blocks;
pub use controls::{Copied, button, button_with, choice, copy_button, file_input, menu_option};
pub use field::{field, fields, question};
pub use folds::{Fold, folds, toggle};
pub use layout::{alert, dynamic, element, group, heading, memo, only_if, plain, status, text, text_node, when};
pub use table::table;
