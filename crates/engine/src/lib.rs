//! The code that runs once for each record, key or partition. It is a crate of its own so that it can be built for
//! speed, while the rest of the page is built for size. Each module uses only those listed before it.

pub mod limits;

pub mod text;

pub mod producer;

pub mod group;

pub mod keys;

pub mod parse;
