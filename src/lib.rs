//! Partition Planner. Each module uses only those listed before it, and only `web` knows the browser.

pub use engine::{group, keys, limits, parse, producer, text};

pub mod key_file;

pub mod client;

pub mod cluster;

pub mod live;

pub mod plan;

pub mod failover;

pub mod scenario;

pub mod link;

pub mod audit;

pub mod report;

pub mod worker;

pub mod chart;

pub mod document;

pub mod export;

pub mod session;

#[cfg(target_arch = "wasm32")]
pub mod web;
