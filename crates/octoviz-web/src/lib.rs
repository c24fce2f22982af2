//! The octoviz library as a WebAssembly module, for the page in `web/`.
//!
//! The page sends a call as JSON, and gets JSON and perhaps bytes. `web/src/protocol.ts` gives the
//! shape of each. The page gets all its knowledge of puzzles, settings and pictures from this crate.

#![cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "the exported functions exist only in WebAssembly")
)]

mod answers;
#[cfg(target_arch = "wasm32")]
mod boundary;
mod catalogue;
mod failure;
mod input;
mod limits;
mod offer;
mod request;
mod viewer;

use octoviz::Typeface;
use serde_json::{Value, json};

use failure::Failure;
use request::Request;
use viewer::Viewer;

/// What a call gives back.
struct Reply {
    json: Value,
    /// A file, or a frame's pixels.
    bytes: Vec<u8>,
}

impl From<Value> for Reply {
    fn from(json: Value) -> Self {
        Self { json, bytes: Vec::new() }
    }
}

/// What is kept from one call to the next.
#[derive(Default)]
struct Engine {
    viewer: Option<Viewer>,
}

impl Engine {
    /// Answers a call. `fonts` holds the files named in its `fonts` field. `progress` gets the fraction done.
    fn answer(&mut self, call: &[u8], fonts: &[Vec<u8>], progress: impl FnMut(f64)) -> Reply {
        let call = serde_json::from_slice(call).expect("the page sends JSON");
        self.run(&call, fonts, progress)
            .unwrap_or_else(|failure| json!({"failure": failure}).into())
    }

    fn run(
        &mut self,
        call: &Value,
        fonts: &[Vec<u8>],
        progress: impl FnMut(f64),
    ) -> Result<Reply, Failure> {
        let number = |field| call[field].as_u64().expect("the protocol says that it is a number");
        Ok(match text(call, "method") {
            "catalogue" => catalogue::catalogue().into(),
            "read" => input::describe(text(call, "text"))?.into(),
            "solve" => answers::answer(&text(call, "text").parse()?, number("part")).into(),
            "charge" => {
                let by = call["by"].as_i64().expect("a charge is a number");
                input::charge(text(call, "text"), text(call, "cell"), by)?.into()
            }
            "offer" => offer::offer(call)?.into(),
            "fallback" => {
                Typeface::set_last_fallback(fonts.concat()).map_err(Failure::new)?;
                json!({}).into()
            }
            "open" => {
                self.viewer = None;
                let (viewer, description) = Viewer::open(&Request::new(call, fonts)?)?;
                self.viewer = Some(viewer);
                description.into()
            }
            "frame" => self.viewer()?.frame(number("index"), progress)?,
            "write" => self.viewer()?.write(progress)?,
            other => unreachable!("the page has no method {other}"),
        })
    }

    fn viewer(&mut self) -> Result<&mut Viewer, Failure> {
        self.viewer.as_mut().ok_or_else(|| Failure::new("no picture is open"))
    }
}

/// A string field of a call. Panics if the field is not a string, since the protocol requires one.
fn text<'a>(call: &'a Value, field: &str) -> &'a str {
    call[field].as_str().unwrap_or_else(|| panic!("a call's {field} is text"))
}
