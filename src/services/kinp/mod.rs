//! KingsIsle's network protocol as a codec: message definitions, records and frames. There are no
//! sockets, handshake or encryption here.

mod frame;
mod message;
mod protocol;
mod xml_depth;

pub use frame::{Frame, Splitter};
pub use message::Message;
pub use protocol::{MessageType, Protocol};
