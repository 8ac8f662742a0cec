//! The page's end of the line to its worker, with the files that it may have to send.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, Worker};

use super::protocol::{decode, encode};
use crate::worker::{FileId, Reply, Request};

#[wasm_bindgen]
extern "C" {
    /// From the page's loader, which holds the script that a worker needs.
    #[wasm_bindgen(catch, js_name = startWorker)]
    fn start_worker() -> Result<Worker, JsValue>;
}

#[derive(Default)]
pub struct WorkerLink {
    worker: Option<Worker>,
    files: Vec<(FileId, Blob)>,
    files_seen: u32,
}

impl WorkerLink {
    /// Starts a worker, and gives whether that worked.
    pub fn connect(&mut self, on_reply: impl Fn(Reply) + 'static, on_death: impl Fn() + 'static) -> bool {
        self.worker = start_worker().ok();
        let Some(worker) = &self.worker else { return false };
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            if let Some(reply) = decode(&event.data()) {
                on_reply(reply);
            }
        });
        let dying = worker.clone();
        let on_error = Closure::<dyn Fn(MessageEvent)>::new(move |_| {
            dying.set_onerror(None);
            dying.set_onmessage(None);
            dying.terminate();
            on_death();
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        true
    }

    pub fn hold(&mut self, file: Blob) -> FileId {
        self.files_seen += 1;
        self.files.push((FileId(self.files_seen), file));
        FileId(self.files_seen)
    }

    pub fn send(&self, request: &Request) {
        let files = match request {
            Request::Load { file, .. } => std::slice::from_ref(file),
            Request::Audit(pastes) => &pastes.files,
            _ => &[],
        };
        let message = Array::of1(&encode(request));
        for (_, blob) in files.iter().filter_map(|file| self.files.iter().find(|(id, _)| id == file)) {
            message.push(blob);
        }
        if let Some(worker) = &self.worker {
            let _ = worker.post_message(&message);
        }
    }

    pub fn keep_only(&mut self, is_needed: impl Fn(FileId) -> bool) {
        self.files.retain(|&(file, _)| is_needed(file));
    }
}
