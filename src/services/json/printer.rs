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
}

const FLUSH_AT: usize = 64 << 10;

impl<'a> Printer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, buffer: Vec::with_capacity(4096), depth: 0, is_empty: true }
    }

    pub fn raw(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    pub fn scalar(&mut self, value: &(impl Serialize + ?Sized)) {
        // Strings and numbers cannot fail to go into a vector.
        let _ = serde_json::to_writer(&mut self.buffer, value);
    }

    /// A string. JSON lets DEL and the C1 controls stand, but a terminal would obey them.
    pub fn text(&mut self, text: &str) {
        if memchr::memchr2(0x7F, 0xC2, text.as_bytes()).is_none() {
            return self.scalar(text);
        }
        for character in serde_json::Value::from(text).to_string().chars() {
            let _ = match character.is_control() {
                true => write!(self.buffer, "\\u{:04x}", u32::from(character)),
                false => write!(self.buffer, "{character}"),
            };
        }
    }

    pub fn hex(&mut self, bytes: &[u8]) {
        self.raw("{\"$hex\": \"");
        self.hex_digits(bytes);
        self.raw("\"}");
    }

    pub fn hex_digits(&mut self, bytes: &[u8]) {
        let start = self.buffer.len();
        self.buffer.resize(start + 2 * bytes.len(), 0);
        let _ = hex::encode_to_slice(bytes, &mut self.buffer[start..]);
    }

    fn new_line(&mut self) {
        self.buffer.push(b'\n');
        self.buffer.resize(self.buffer.len() + 2 * self.depth, b' ');
    }

    pub fn open(&mut self, bracket: &str) {
        self.raw(bracket);
        (self.depth, self.is_empty) = (self.depth + 1, true);
    }

    /// Starts the next element of an array.
    pub fn element(&mut self) {
        if !std::mem::take(&mut self.is_empty) {
            self.raw(",");
        }
        self.new_line();
    }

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
        self.flush_if_full()
    }

    pub fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() >= FLUSH_AT {
            self.output.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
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
        }
        self.raw("]");
    }

    pub fn finish(mut self) -> Result<()> {
        self.raw("\n");
        Ok(self.output.write_all(&self.buffer)?)
    }
}
