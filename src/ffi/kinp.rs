//! KiNP messages and frames.

use std::ffi::{c_char, c_void};

use super::boundary::{Outcome, bytes, call, found, free, handle, need, sized, text};
use super::bytes::{owned, qkc_bytes, qkc_value, qkc_view, view};
use super::instance::{qkc_buffer, qkc_wire};
use super::object::qkc_object;
use super::status::{qkc_error, qkc_status};
use super::types::qkc_property;
use crate::Value;
use crate::error::error;
use crate::kinp::{Frame, Message, MessageType, Protocol, Splitter};

/// The message definitions of any number of services.
pub struct qkc_protocol(Protocol);

/// A message with a value in each field. Views of its values end when it is next changed.
pub struct qkc_message(Message);

/// Finds frames in a stream that arrives in pieces of any size.
pub struct qkc_splitter(Splitter);

/// As a service ID: whichever service has the message.
pub const QKC_ANY_SERVICE: i32 = -1;

/// The definition of a message.
#[repr(C)]
pub struct qkc_message_type {
    /// Such as `MSG_NEWOBJECT`.
    pub name: qkc_view,
    /// How many fields are transmitted.
    pub field_count: usize,
    /// The service that it belongs to.
    pub service: u8,
    /// Its number in that service, which shifts between game revisions.
    pub number: u8,
}

impl qkc_message_type {
    fn of(definition: &MessageType) -> Self {
        Self {
            name: view(&definition.name),
            field_count: definition.fields.len(),
            service: definition.service,
            number: definition.number,
        }
    }
}

/// One frame.
#[repr(C)]
pub struct qkc_frame {
    /// A message's record, or all that follows the header of a control frame.
    pub body: qkc_view,
    /// 1 for a control frame, 0 for a message.
    pub is_control: u8,
    /// What a control frame is for.
    pub opcode: u8,
    /// A message's service ID.
    pub service: u8,
    /// A message's number in that service.
    pub number: u8,
}

impl qkc_frame {
    fn get(&self) -> Outcome<Frame<'_>> {
        let qkc_view { data, length } = self.body;
        Ok(match (self.is_control, bytes!(data, length)) {
            (0, record) => Frame::Data { service: self.service, number: self.number, record },
            (_, body) => Frame::Control { opcode: self.opcode, body },
        })
    }
}

/// Makes a protocol with no services.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_protocol_new(
    protocol: Option<&mut *mut qkc_protocol>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(protocol);
        *protocol = handle(qkc_protocol(Protocol::new()));
        Ok(())
    })
}

/// Frees a protocol. Its messages stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_protocol_free(protocol: Option<Box<qkc_protocol>>) {
    free(protocol);
}

/// Adds the service that one XML file defines, in the place of any with its ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_protocol_load(
    protocol: Option<&mut qkc_protocol>,
    path: *const c_char,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(protocol);
        protocol.0.load(text!(path))?;
        Ok(())
    })
}

/// As `qkc_protocol_load`, from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_protocol_add_xml(
    protocol: Option<&mut qkc_protocol>,
    xml: *const c_void,
    length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(protocol);
        protocol.0.add_xml(bytes!(xml, length))?;
        Ok(())
    })
}

/// As `qkc_protocol_load`, from an entry; or, given an archive's root, from each XML file in it that
/// has `Messages` in its name.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_protocol_add_from(
    protocol: Option<&mut qkc_protocol>,
    source: Option<&qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(protocol, source);
        protocol.0.add_from(&source.inner)?;
        Ok(())
    })
}

/// The definition at `index`, by service and number. Its view ends when a service is next added.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_protocol_message_type(
    protocol: Option<&qkc_protocol>,
    index: usize,
    info: Option<&mut qkc_message_type>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(protocol, info);
        *info = qkc_message_type::of(found(protocol.0.messages().nth(index))?);
        Ok(())
    })
}

/// Makes a message with its defaults. `service` may be `QKC_ANY_SERVICE` unless several have the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_protocol_new_message(
    protocol: Option<&qkc_protocol>,
    name: *const c_char,
    name_length: usize,
    service: i32,
    message: Option<&mut *mut qkc_message>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(protocol, message);
        let service = (service != QKC_ANY_SERVICE)
            .then(|| u8::try_from(service))
            .transpose()
            .map_err(|_| error!(OutOfRange, "{service} is no service ID"))?;
        *message = handle(qkc_message(protocol.0.new_message(text!(name, name_length), service)?));
        Ok(())
    })
}

/// Reads the message in a frame. `QKC_UNKNOWN_TYPE` if it is not defined; `QKC_WRONG_TYPE` for a
/// control frame.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_protocol_parse(
    protocol: Option<&qkc_protocol>,
    frame: Option<&qkc_frame>,
    message: Option<&mut *mut qkc_message>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(protocol, frame, message);
        *message = handle(qkc_message(protocol.0.parse(&frame.get()?)?));
        Ok(())
    })
}

/// Frees a message.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_message_free(message: Option<Box<qkc_message>>) {
    free(message);
}

/// Its definition.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_message_definition(
    message: Option<&qkc_message>,
    info: Option<&mut qkc_message_type>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(message, info);
        *info = qkc_message_type::of(message.0.definition());
        Ok(())
    })
}

/// The field at `index`, and its value. `QKC_NOT_FOUND` beyond the last.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_message_field(
    message: Option<&qkc_message>,
    index: usize,
    info: Option<&mut qkc_property>,
    value: Option<&mut qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(message, info, value);
        *value = qkc_value::of(found(message.0.value(index))?);
        *info = qkc_property::of(&message.0.definition().fields[index]);
        Ok(())
    })
}

/// The value of a field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_message_get(
    message: Option<&qkc_message>,
    field: *const c_char,
    field_length: usize,
    value: Option<&mut qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(message, value);
        *value = qkc_value::of(found(message.0.get(text!(field, field_length)))?);
        Ok(())
    })
}

/// Sets a field, checking the value against its type and range. Text is parsed as the type needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_message_set(
    message: Option<&mut qkc_message>,
    field: *const c_char,
    field_length: usize,
    value: Option<&qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(message, value);
        message.0.set(text!(field, field_length), value.get()?)?;
        Ok(())
    })
}

/// Fills `buffer` from a `STR` field that holds an object in the settings `wire`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_message_get_buffer(
    message: Option<&qkc_message>,
    field: *const c_char,
    field_length: usize,
    wire: *const qkc_wire,
    buffer: Option<&mut qkc_buffer>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(message, buffer);
        let Value::Bytes(data) = found(message.0.get(text!(field, field_length)))? else {
            return Err(error!(WrongType, "this field is not a STR").into());
        };
        buffer.0.assign(data, sized!(wire).get()?)?;
        Ok(())
    })
}

/// Sets a `STR` field to what is in `buffer`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_message_set_buffer(
    message: Option<&mut qkc_message>,
    field: *const c_char,
    field_length: usize,
    buffer: Option<&qkc_buffer>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(message, buffer);
        message.0.set(text!(field, field_length), buffer.0.bytes())?;
        Ok(())
    })
}

/// The message as one frame. `QKC_DOES_NOT_FIT` if its record is too long for the length field.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_message_to_frame(
    message: Option<&qkc_message>,
    bytes: Option<&mut *mut qkc_bytes>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(message, bytes);
        let mut frame = Vec::new();
        message.0.write_frame(&mut frame)?;
        *bytes = owned(frame);
        Ok(())
    })
}

/// The bytes of a frame of either kind.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_frame_to_bytes(
    frame: Option<&qkc_frame>,
    bytes: Option<&mut *mut qkc_bytes>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(frame, bytes);
        let mut written = Vec::new();
        frame.get()?.write(&mut written)?;
        *bytes = owned(written);
        Ok(())
    })
}

/// Makes a splitter at the start of a stream.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_splitter_new(
    splitter: Option<&mut *mut qkc_splitter>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(splitter);
        *splitter = handle(qkc_splitter(Splitter::new()));
        Ok(())
    })
}

/// Frees a splitter.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_splitter_free(splitter: Option<Box<qkc_splitter>>) {
    free(splitter);
}

/// Adds the next bytes of the stream. The bodies of earlier frames end here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_splitter_feed(
    splitter: Option<&mut qkc_splitter>,
    data: *const c_void,
    length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(splitter);
        splitter.0.feed(bytes!(data, length))?;
        Ok(())
    })
}

/// The next frame; `QKC_NOT_FOUND` until more is fed. After a malformed frame (`QKC_CORRUPT`) the next
/// one follows, but a stream that is out of step stays so.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_splitter_next(
    splitter: Option<&mut qkc_splitter>,
    frame: Option<&mut qkc_frame>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(splitter, frame);
        *frame = match found(splitter.0.next_frame()?)? {
            Frame::Control { opcode, body } => {
                qkc_frame { body: view(body), is_control: 1, opcode, service: 0, number: 0 }
            }
            Frame::Data { service, number, record } => {
                qkc_frame { body: view(record), is_control: 0, opcode: 0, service, number }
            }
        };
        Ok(())
    })
}
