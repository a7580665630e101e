//! Messages and frames.

use qkcore::kinp::{Frame, Protocol, Splitter};
use qkcore::{ErrorKind, Format, Value};

use crate::archives::with_entries;
use crate::common::sample;
use crate::support::*;

fn protocol() -> Protocol {
    let mut protocol = Protocol::new();
    protocol.load(sample("GameMessages.xml")).unwrap();
    protocol
}

#[test]
fn fields_have_defaults_and_are_checked() {
    let (mut emote, mut frame) = (protocol().new_message("MSG_EMOTE", None).unwrap(), Vec::new());
    emote
        .set("GlobalID", 7)
        .and_then(|()| emote.set("Text", "é"))
        .and_then(|()| emote.write_frame(&mut frame))
        .unwrap();
    assert_eq!(
        hex::encode(&frame),
        [
            "0df01a00",
            "00000000",
            "05011500",
            "0700000000000000",
            "ff",
            "0000003f",
            "0100e900",
            "00"
        ]
        .concat()
    );
    let parsed = protocol().parse(&Frame::read(&frame).unwrap().unwrap().0).unwrap();
    assert_eq!(
        (parsed.get("Mood"), parsed.get("Text").unwrap().to_text()),
        (Some(Value::Int(-1)), "é".as_bytes().into())
    );
    refused(emote.set("Mood", 128), ErrorKind::OutOfRange, &["MSG_EMOTE/Mood"]);
    refused(
        protocol().parse(&Frame::Data { service: 5, number: 1, record: &[0; 9] }),
        ErrorKind::Corrupt,
        &["MSG_EMOTE/Volume", "offset 9"],
    );
    refused(
        protocol().parse(&Frame::Data { service: 5, number: 9, record: &[] }),
        ErrorKind::UnknownType,
        &["message 9 of service 5"],
    );
}

#[test]
fn a_stream_splits_the_same_in_chunks_of_any_size() {
    let (long, mut stream) = (vec![7; 65_531], Vec::new());
    let frames = [
        Frame::Control { opcode: 3, body: b"alive" },
        Frame::Data { service: 5, number: 2, record: &long },
        Frame::Data { service: 1, number: 1, record: &[] },
    ];
    frames.iter().for_each(|frame| frame.write(&mut stream).unwrap());
    assert_eq!(stream[13..21], [0x0D, 0xF0, 0, 0x80, 4, 0, 1, 0]);
    for size in [1, 2, 7, 4096, stream.len()] {
        let (mut splitter, mut expected) = (Splitter::new(), frames.iter());
        for chunk in stream.chunks(size) {
            splitter.feed(chunk).unwrap();
            while let Some(frame) = splitter.next_frame().unwrap() {
                assert!(Some(&frame) == expected.next());
            }
        }
        assert_eq!((expected.len(), splitter.pending()), (0, 0));
        splitter.feed(b"GET /").unwrap();
        refused(
            splitter.next_frame(),
            ErrorKind::Corrupt,
            &[&format!("offset {}", stream.len()), "out of step"],
        );
    }
}

#[test]
fn a_record_too_long_for_its_length_is_refused() {
    let (mut message, mut output) =
        (protocol().new_message("MSG_NEWOBJECT", None).unwrap(), Vec::new());
    for len in [65_530, 65_536] {
        message.set("Data", &vec![0; len]).unwrap();
        refused(message.write_frame(&mut output), ErrorKind::DoesNotFit, &["MSG_NEWOBJECT"]);
    }
    assert!(
        output.is_empty()
            && message
                .set("Data", &vec![0; 65_529])
                .and_then(|()| message.write_frame(&mut output))
                .is_ok()
    );
}

#[test]
fn definitions_come_from_an_archive_with_the_games_own_faults() {
    let xml = "\u{FEFF}<M><_ProtocolInfo><RECORD><ServiceID>9</ServiceID></RECORD></_ProtocolInfo><MSG_RAW_TEXT><RECORD><A TPYE=\"INT\"/><GlobalID/></RECORD></MSG_RAW_TEXT>
        <MSG_RAWRECORD><RECORD/></MSG_RAWRECORD><MSG_RAWRECORD><RECORD/></MSG_RAWRECORD><MSG_EMOTE><RECORD/></MSG_EMOTE></M>";
    let (wad, mut protocol) = (
        with_entries(
            Format::Kiwad,
            &[("Net/RawMessages2.xml", xml), ("ChatMessages.xml", "<Objects/>")],
        ),
        protocol(),
    );
    protocol.add_from(&wad.root()).unwrap();
    let added: Vec<_> = protocol
        .messages()
        .filter(|message| message.service == 9)
        .map(|message| (message.number, &*message.name, message.fields.len()))
        .collect();
    assert_eq!(added, [(1, "MSG_EMOTE", 0), (2, "MSG_RAWRECORD", 0), (3, "MSG_RAW_TEXT", 2)]);
    refused(protocol.new_message("MSG_EMOTE", None), ErrorKind::Misuse, &["5 and 9"]);
    refused(
        protocol.add_xml(xml.replace("INT", "LONG").as_bytes()),
        ErrorKind::Corrupt,
        &["line 1", "LONG"],
    );
}
