//! KiNP frames. Nothing that can be installed reads them, so the peer is the same fields as JSON.

use qkcore::kinp::{Protocol, Splitter};

use crate::table::{Ours, Table};
use crate::timing::{Runs, source};

const MANY: Runs = Runs { runs: 75, batch: 50_000 };
const TEXT: &str = "Well met, young wizard";

#[derive(serde::Serialize, serde::Deserialize)]
struct Emote {
    global_id: u64,
    mood: i8,
    volume: f32,
    text: String,
}

pub fn all(table: &mut Table) {
    let (xml, mut protocol) = (source("examples-c/sample/GameMessages.xml"), Protocol::new());
    protocol.load(&xml).unwrap();
    let (mut frame, mut json) = (Vec::new(), Vec::new());
    let rust = MANY.rust(|| {
        let mut message = protocol.new_message("MSG_EMOTE", None).unwrap();
        message.set("GlobalID", 1u64 << 60).and_then(|()| message.set("Text", TEXT)).unwrap();
        frame.clear();
        message.write_frame(&mut frame).unwrap()
    });
    let serde = MANY.rust(|| {
        let emote = Emote { global_id: 1 << 60, mood: -1, volume: 0.5, text: TEXT.into() };
        json.clear();
        serde_json::to_writer(&mut json, &emote).unwrap()
    });
    table.row(
        "Make a KiNP message and frame it",
        Ours::new(rust, MANY.c("write-message", &[&xml, &TEXT]), None),
        &[("serde_json struct", Some(serde), None)],
    );

    let mut splitter = Splitter::new();
    let rust = MANY.rust(|| {
        splitter.feed(&frame).unwrap();
        let message = protocol.parse(&splitter.next_frame().unwrap().unwrap()).unwrap();
        message.get("Text").unwrap().bytes().unwrap().len()
    });
    let serde = MANY.rust(|| serde_json::from_slice::<Emote>(&json).unwrap().text.len());
    table.row(
        "Split a KiNP frame and parse it",
        Ours::new(rust, MANY.c("read-message", &[&xml, &TEXT]), None),
        &[("serde_json struct", Some(serde), None)],
    );
}
