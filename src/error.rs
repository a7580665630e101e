//! The one error type: a kind to branch on, and a message that says where and why.

use std::fmt;

/// The result of a fallible call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for programs. People read the [`Error`] itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No such object, specific or file.
    NotFound,
    /// The call makes no sense here, such as moving an object into itself.
    Misuse,
    /// The operating system or a host callback failed.
    Io,
    /// The data is damaged.
    Corrupt,
    /// The data is in a format, or uses a feature, that qkcore does not read.
    Unsupported,
    /// The target format cannot hold a name or a value.
    DoesNotFit,
    /// The file was changed by someone else after it was opened.
    SourceChanged,
    /// The value is not of the type asked for.
    WrongType,
    /// An index or a number is out of range.
    OutOfRange,
    /// A limit on depth or size was reached.
    Limit,
    /// A large buffer could not be allocated.
    OutOfMemory,
    /// The progress callback asked to stop.
    Cancelled,
    /// The game has not downloaded this entry yet.
    NotDownloaded,
    /// A link, an include or a template could not be resolved.
    Unresolved,
    /// A class, property or core ID is not in the type list or the tables.
    UnknownType,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// A byte offset, from 0.
    Offset(u64),
    /// A line of text, from 1.
    Line(u64),
}

/// A failure. Its text reads `file: path: position: cause`, without the parts that do not apply.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, thiserror::Error)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    path: Option<String>,
    position: Option<Position>,
    cause: String,
}

impl Error {
    /// An error that does not say where yet.
    #[cold]
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details { kind, file: None, path: None, position: None, cause }))
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file on disk, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The path of the object inside the file.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// The byte offset or line.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The cause, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Puts `parent` in front of the path. Once the file is named, the path is complete.
    pub fn under(mut self, parent: impl fmt::Display) -> Self {
        let parent = parent.to_string();
        if self.0.file.is_none() && !parent.is_empty() {
            self.0.path = Some(match self.0.path.take() {
                Some(rest) => format!("{parent}/{rest}"),
                None => parent,
            });
        }
        self
    }

    /// Names the position, unless one is named already.
    pub fn at(mut self, position: Position) -> Self {
        self.0.position.get_or_insert(position);
        self
    }

    /// For an error in an entry that was opened as a file of its own.
    pub(crate) fn without_file(mut self) -> Self {
        self.0.file = None;
        self
    }

    /// Adds what to try.
    pub(crate) fn with_advice(mut self, advice: &str) -> Self {
        self.0.cause = format!("{}; {advice}", self.0.cause);
        self
    }

    pub(crate) fn at_offset(self, offset: u64) -> Self {
        self.at(Position::Offset(offset))
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in [&self.file, &self.path].into_iter().flatten() {
            write!(f, "{}: ", Printable(place.as_bytes()))?;
        }
        match self.position {
            Some(Position::Offset(offset)) => write!(f, "offset {offset}: ")?,
            Some(Position::Line(line)) => write!(f, "line {line}: ")?,
            None => {}
        }
        write!(f, "{}", Printable(self.cause.as_bytes()))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error: std::io::Error| {
            let kind = match error.kind() {
                std::io::ErrorKind::NotFound => ErrorKind::NotFound,
                std::io::ErrorKind::OutOfMemory => ErrorKind::OutOfMemory,
                _ => ErrorKind::Io,
            };
            Self::new(kind, error.to_string())
        })
    }
}

impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::new(ErrorKind::OutOfMemory, "not enough memory")
    }
}

/// For a look at data that may be unsound: `None` if it is. A failure to read it is no such verdict,
/// and stays an error.
pub(crate) fn if_sound<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::OutOfMemory) => Err(error),
        other => Ok(other.ok()),
    }
}

/// Displays bytes from a file so that they cannot drive a terminal: control characters and
/// invalid UTF-8 become `\xNN`.
pub struct Printable<'a>(pub &'a [u8]);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for part in chunk.valid().split_inclusive(char::is_control) {
                let shown = part.trim_end_matches(char::is_control);
                f.write_str(shown)?;
                part[shown.len()..]
                    .chars()
                    .try_for_each(|control| write!(f, "\\x{:02x}", u32::from(control)))?;
            }
            for byte in chunk.invalid() {
                write!(f, "\\x{byte:02x}")?;
            }
        }
        Ok(())
    }
}

/// `error!(Corrupt, "…{x}")` makes an [`Error`] of that kind.
macro_rules! error {
    ($kind:ident, $($cause:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($cause)+))
    };
}

/// Returns an [`error!`].
macro_rules! fail {
    ($($error:tt)+) => {
        return Err($crate::error::error!($($error)+))
    };
}

pub(crate) use {error, fail};
