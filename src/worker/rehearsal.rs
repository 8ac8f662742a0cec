//! A browser compiles code when it first runs, and optimises it only once it is busy. Reading made-up keys while the
//! worker is idle has both done in time, which takes about 12 ms off the first file: a fifth for a small one.

use std::hint::black_box;

use crate::{
    key_file::{Reader, Source},
    keys::Analyst,
};

const KEYS: usize = 1_000;
const ROUNDS: usize = 40;

pub fn rehearse() {
    // Short keys and long ones are stored in different ways.
    let text: String = (0..KEYS).map(|key| format!("key-{key}{}\n", "x".repeat(key % 2 * 30))).collect();
    let mut reader = Reader::new(Source::default());
    for _ in 0..ROUNDS {
        reader.feed(text.as_bytes());
    }
    black_box(reader.finish().tally.map(Analyst::new).is_ok());
}
