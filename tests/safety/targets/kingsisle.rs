//! Serialized objects, the JSON that describes them, and messages.

use qkcore::game::Game;
use qkcore::kinp::{Frame, Protocol, Splitter};
use qkcore::{Context, Object, TypeList, Wire};

use super::{SAMPLE_MESSAGES, context, dump};

/// The settings that an input's first two bytes stand for.
pub fn wire_of([flags, options]: [u8; 2]) -> Wire {
    let mode = [Wire::DEEP, Wire::SHALLOW, Wire::CORE, Wire::BIND][usize::from(options & 3)];
    Wire {
        flags: u32::from(flags & 31),
        mask: [mode.mask, 0, 28, 31][usize::from(flags >> 6)],
        envelope: options & 4 != 0,
        stored_envelope: options & 8 != 0,
        skip_deprecated: options & 16 != 0,
        strict: options & 32 != 0,
        ..mode
    }
}

/// What encodes must decode, and encode to the same bytes again.
fn encodes_stably(game: &Game, object: &Object, wire: Wire) {
    let Ok(bytes) = object.encode(wire) else { return };
    let again = game.decode(&bytes, Wire { strict: false, ..wire }).unwrap();
    assert!(again.encode(wire).unwrap() == bytes);
}

/// ObjectProperty in each mode, with and without a type list.
pub fn properties(data: &[u8]) {
    let Some((&settings, data)) = data.split_first_chunk() else { return };
    let context = if settings[1] & 64 == 0 { context() } else { Context::new() };
    context.set_max_inflated(1 << 16);
    let game = Game::new(&context);
    let Ok(object) = game.decode(data, wire_of(settings)) else { return };
    context.set_max_inflated(1 << 24);
    let Ok(Some(wire)) = object.wire() else { return };
    let (bytes, json) = (object.encode(wire).unwrap(), dump(&object).unwrap());
    encodes_stably(&game, &object, wire);
    let parsed = qkcore::json::parse_instance(&context, json.as_bytes(), wire).unwrap();
    assert!(parsed.encode(wire).unwrap() == bytes);
    let _ = object.encode(wire_of([settings[0].rotate_left(3), settings[1].wrapping_add(1)]));
}

/// The input as a type list, as tables, and as the dump of a file or an instance.
pub fn json(data: &[u8]) {
    if let Ok(types) = TypeList::from_json(data) {
        let context = Context::new();
        context.add_types(types);
        let game = Game::new(&context);
        for class in context.types().classes().take(4) {
            let Ok(object) = context.new_instance(class.name()) else { continue };
            dump(&object).unwrap();
            for wire in [Wire::BIND, Wire::SHALLOW] {
                let _ = object.encode(wire).and_then(|bytes| game.decode(&bytes, wire));
            }
        }
    }
    let (context, game) = (context(), Game::new(&context()));
    if game.add_tables(data).is_ok() {
        let _ = game.decode(&[2, 2, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], Wire::CORE);
    }
    if let Ok(object) = qkcore::json::parse_instance(&context, data, Wire::DEEP) {
        let json = dump(&object).unwrap();
        if let Ok(Some(wire)) = object.wire() {
            let again = qkcore::json::parse_instance(&context, json.as_bytes(), wire).unwrap();
            assert_eq!(dump(&again).unwrap(), json);
            let _ = object.encode(wire).and_then(|bytes| game.decode(&bytes, wire));
        }
    }
    if let Ok(archive) = qkcore::json::parse(&context, data)
        && let Ok(bytes) = archive.to_bytes(&Default::default())
    {
        let options = qkcore::OpenOptions { format: Some(archive.format()), ..Default::default() };
        qkcore::Archive::from_bytes(&context, bytes, &options).unwrap();
    }
}

/// Message XML, and after the first NUL a stream of frames.
pub fn kinp(data: &[u8]) {
    let mut parts = data.splitn(2, |&byte| byte == 0);
    let (xml, stream) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    let mut protocol = Protocol::new();
    protocol.add_xml(SAMPLE_MESSAGES.as_bytes()).unwrap();
    let _ = protocol.add_xml(xml);
    for definition in protocol.messages() {
        let message = protocol.new_message(&definition.name, Some(definition.service)).unwrap();
        let mut bytes = Vec::new();
        if message.write_frame(&mut bytes).is_ok() {
            let parsed = protocol.parse(&Frame::read(&bytes).unwrap().unwrap().0).unwrap();
            assert_eq!(parsed.record().unwrap(), message.record().unwrap());
        }
    }
    let mut splitter = Splitter::new();
    for chunk in stream.chunks(1 + xml.len() % 16) {
        splitter.feed(chunk).unwrap();
        while let Ok(Some(frame)) = splitter.next_frame() {
            let mut bytes = Vec::new();
            frame.write(&mut bytes).unwrap();
            assert_eq!(Frame::read(&bytes).unwrap(), Some((frame, bytes.len())));
            if let (Ok(message), Frame::Data { record, .. }) = (protocol.parse(&frame), frame) {
                assert_eq!(message.record().unwrap(), record);
            }
        }
    }
}
