//! The two functions that JavaScript calls, and the two that it supplies.
//!
//! Importing or exporting a function is `unsafe` in itself. No pointer is dereferenced here: Rust owns
//! every buffer, and gives JavaScript its address. Four functions are too few to need wasm-bindgen.

#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::Engine;

thread_local! {
    static PARTS: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

// SAFETY: web/src/worker/engine.ts supplies these with the same signatures, and they only read.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Gives a call's result to JavaScript, which copies it.
    safe fn reply(json: *const u8, json_length: usize, bytes: *const u8, bytes_length: usize);
    /// Tells JavaScript what fraction of the work is done.
    safe fn progress(fraction: f64);
}

/// Allocates a buffer for the next part of a call (its JSON or a font), and returns where to write the part.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    PARTS.with_borrow_mut(|parts| parts.push_mut(vec![0; length]).as_mut_ptr())
}

/// Runs the call in the reserved buffers (its JSON, then any fonts), and passes the result to `reply`.
#[unsafe(no_mangle)]
extern "C" fn run() {
    let parts = PARTS.take();
    let (json, fonts) = parts.split_first().expect("a call has its JSON");
    let answer = ENGINE.with_borrow_mut(|engine| engine.answer(json, fonts, |done| progress(done)));
    let json = answer.json.to_string();
    reply(json.as_ptr(), json.len(), answer.bytes.as_ptr(), answer.bytes.len());
}
