//! The two functions that JavaScript calls, and the two that it supplies.
//!
//! Naming a function across the boundary is `unsafe` in itself. No pointer is followed here: Rust
//! owns every buffer, and lends JavaScript its address. So few functions need no generator of bindings.

#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::Engine;

thread_local! {
    static CALL: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

// SAFETY: web/src/worker/engine.ts supplies these with the same signatures, and they only read.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Takes a copy of a call's result.
    safe fn reply(json: *const u8, json_length: usize, bytes: *const u8, bytes_length: usize);
    /// Hears what fraction of a file is written.
    safe fn progress(fraction: f64);
}

/// Makes room for a call of `length` bytes, and returns where to write it.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    CALL.set(vec![0; length]);
    CALL.with_borrow_mut(|call| call.as_mut_ptr())
}

/// Answers, through `reply`, the call that was written: its JSON, then any font.
#[unsafe(no_mangle)]
extern "C" fn run(json_length: usize) {
    let call = CALL.take();
    let (json, font) = call.split_at(json_length);
    let answer = ENGINE.with_borrow_mut(|engine| {
        engine.answer(json, font, |now| progress(now.frames as f64 / now.frame_count as f64))
    });
    let json = answer.json.to_string();
    reply(json.as_ptr(), json.len(), answer.bytes.as_ptr(), answer.bytes.len());
}
