//! Lays JSON out for people and for `diff`: one member to a line, short arrays on one.

use std::io::Write;

use serde::Serialize;

use crate::error::Result;

pub(super) struct Printer<'a> {
    output: &'a mut dyn Write,
    buffer: Vec<u8>,
    depth: usize,
    /// Whether the innermost array or object has no member yet.
    is_empty: bool,
    /// The first failure to write, which the next `close` reports.
    failure: Option<std::io::Error>,
}

const FLUSH_AT: usize = 64 << 10;

impl<'a> Printer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, buffer: Vec::with_capacity(4096), depth: 0, is_empty: true, failure: None }
    }

    #[inline]
    pub fn raw(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    pub fn scalar(&mut self, value: &(impl Serialize + ?Sized)) {
        // Strings and numbers cannot fail to go into a vector.
        let _ = serde_json::to_writer(&mut self.buffer, value);
    }

    /// Prints `bytes` as a string if they are ASCII that needs no escapes, as nearly all are.
    #[inline]
    pub fn plain(&mut self, bytes: &[u8]) -> bool {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
        // With no early exit, this is vectorized.
        let all_plain = bytes.iter().fold(true, |all, &byte| all & is_plain(byte));
        if all_plain {
            self.buffer.push(b'"');
            self.in_pieces(bytes, Vec::extend_from_slice);
            self.buffer.push(b'"');
        }
        all_plain
    }

    /// Keeps the buffer small, however long a value is.
    #[inline]
    fn in_pieces(&mut self, bytes: &[u8], append: impl Fn(&mut Vec<u8>, &[u8])) {
        for piece in bytes.chunks(FLUSH_AT) {
            append(&mut self.buffer, piece);
            self.flush_if_full();
        }
    }

    pub fn text(&mut self, mut text: &str) {
        if self.plain(text.as_bytes()) {
            return;
        }
        self.raw("\"");
        while !text.is_empty() {
            let piece;
            (piece, text) = text.split_at(text.floor_char_boundary(FLUSH_AT));
            let quoted = serde_json::to_string(piece).unwrap_or_default();
            // JSON lets DEL and the C1 controls stand, but a terminal would obey them.
            for part in quoted[1..quoted.len() - 1].split_inclusive(char::is_control) {
                let shown = part.trim_end_matches(char::is_control);
                self.raw(shown);
                part[shown.len()..]
                    .chars()
                    .for_each(|control| self.raw(&format!("\\u{:04x}", u32::from(control))));
            }
            self.flush_if_full();
        }
        self.raw("\"");
    }

    pub fn hex(&mut self, bytes: &[u8]) {
        self.raw("{\"$hex\": \"");
        self.hex_digits(bytes);
        self.raw("\"}");
    }

    pub fn hex_digits(&mut self, bytes: &[u8]) {
        self.in_pieces(bytes, |buffer, piece| {
            let start = buffer.len();
            buffer.resize(start + 2 * piece.len(), 0);
            let _ = hex::encode_to_slice(piece, &mut buffer[start..]);
        });
    }

    #[inline]
    fn new_line(&mut self) {
        self.buffer.push(b'\n');
        self.buffer.resize(self.buffer.len() + 2 * self.depth, b' ');
    }

    pub fn open(&mut self, bracket: &str) {
        self.raw(bracket);
        (self.depth, self.is_empty) = (self.depth + 1, true);
    }

    /// Starts the next element of an array.
    #[inline]
    pub fn element(&mut self) {
        if !std::mem::take(&mut self.is_empty) {
            self.raw(",");
        }
        self.new_line();
    }

    #[inline]
    pub fn key(&mut self, key: &str) -> &mut Self {
        self.element();
        self.text(key);
        self.raw(": ");
        self
    }

    pub fn close(&mut self, bracket: &str) -> Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_empty) {
            self.new_line();
        }
        self.raw(bracket);
        self.flush_if_full();
        self.status()
    }

    pub fn status(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), |failure| Err(failure.into()))
    }

    #[inline]
    fn flush_if_full(&mut self) {
        if self.buffer.len() >= FLUSH_AT {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.failure = self.failure.take().or_else(|| self.output.write_all(&self.buffer).err());
        self.buffer.clear();
    }

    /// An array on one line.
    pub fn inline<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        self.raw("[");
        for (index, next) in items.enumerate() {
            self.raw(if index > 0 { ", " } else { "" });
            item(self, next);
            self.flush_if_full();
        }
        self.raw("]");
    }

    pub fn finish(mut self) -> Result<()> {
        self.raw("\n");
        self.flush();
        self.status()
    }
}
