//! The octoviz library as a WebAssembly module, for the page in `web/`.
//!
//! The page sends a call as JSON, and gets JSON and perhaps bytes. `web/src/protocol.ts` gives the
//! shape of each. All that the page knows of puzzles, settings and pictures comes through here.

#![cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "only WebAssembly has the boundary that calls the rest")
)]

mod answers;
#[cfg(target_arch = "wasm32")]
mod boundary;
mod catalogue;
mod failure;
mod input;
mod limits;
mod request;
mod viewer;

use octoviz::Progress;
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
    /// `font` holds the contents of the file that a request's `fontName` names.
    fn answer(&mut self, call: &[u8], font: &[u8], progress: impl FnMut(Progress)) -> Reply {
        let call = serde_json::from_slice(call).expect("the page sends JSON");
        self.run(&call, font, progress).unwrap_or_else(|failure| failure.json().into())
    }

    fn run(
        &mut self,
        call: &Value,
        font: &[u8],
        progress: impl FnMut(Progress),
    ) -> Result<Reply, Failure> {
        Ok(match text(call, "method") {
            "catalogue" => catalogue::catalogue().into(),
            "read" => input::describe(text(call, "text"))?.into(),
            "solve" => answers::answers(&input::parse(text(call, "text"))?).into(),
            "charge" => {
                let by = call["by"].as_i64().expect("a charge is a number");
                input::charge(text(call, "text"), text(call, "cell"), by)?.into()
            }
            "command" => json!({"command": Request::new(call, font)?.command()}).into(),
            "open" => {
                self.viewer = None;
                let (viewer, description) = Viewer::open(&Request::new(call, font)?)?;
                self.viewer = Some(viewer);
                description.into()
            }
            "frame" => {
                self.viewer()?.frame(call["index"].as_u64().expect("an index is a number"))?
            }
            "write" => self.viewer()?.write(progress)?,
            other => unreachable!("the page has no method {other}"),
        })
    }

    fn viewer(&mut self) -> Result<&mut Viewer, Failure> {
        self.viewer.as_mut().ok_or_else(|| Failure::new("no picture is open"))
    }
}

/// A field of a call that the protocol says is text.
fn text<'a>(call: &'a Value, field: &str) -> &'a str {
    call[field].as_str().unwrap_or_else(|| panic!("a call's {field} is text"))
}
