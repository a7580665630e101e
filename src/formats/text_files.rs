//! What reading JSON and XML files has in common.

use std::borrow::Cow;

use serde::Deserialize;

use crate::error::{Error, Position, error};

/// A JSON string, which is copied only if it has escapes.
#[derive(Deserialize)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Text as editors and PowerShell save it: UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn json_error(error: &serde_json::Error) -> Error {
    json_error_after(b"", error)
}

/// For a parser that was given only what follows `before` in the file.
pub(crate) fn json_error_after(before: &[u8], error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |parts| parts.0);
    let same_line = before.rsplit(|&byte| byte == b'\n').next().filter(|_| error.line() == 1);
    let column = error.column() + same_line.map_or(0, <[u8]>::len);
    let line = error.line() + memchr::memchr_iter(b'\n', before).count();
    error!(Corrupt, "{cause} (column {column})").at(Position::Line(line as u64))
}
