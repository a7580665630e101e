//! File formats. Each lists the children of some bytes, and writes an object; none touches the
//! file system.

mod container;
mod kiwad;
mod output;
mod pak;
pub(crate) mod property;
pub(crate) mod quark;
pub(crate) mod text_files;
mod wad;
mod zip;

use std::sync::Arc;

pub(crate) use container::{entry_path, members};
pub(crate) use output::{Output, Writer};

use crate::error::{Result, error};
use crate::model::typed::TypeList;
use crate::model::{Fields, FormatTag, NameRules, Node, Table};
use crate::source::Extent;

pub(crate) trait FileFormat: Sync {
    /// Whether a file that starts with `head` is of this format.
    fn claims(&self, head: &[u8]) -> bool;

    fn load(&self, file: &Extent, loader: &Loader) -> Result<Loaded>;

    /// Writes a loaded file that is called `name`.
    fn write(&self, file: &Node, name: &[u8], writer: &mut dyn Writer) -> Result<Output>;

    /// `Some` for archives.
    fn container(&self) -> Option<&dyn container::Container> {
        None
    }
}

/// Enough of a file to tell its format.
pub(crate) const HEAD_LEN: usize = 16;

/// What a load needs to know besides the bytes.
pub(crate) struct Loader {
    /// The depth of the object that is being loaded.
    pub depth: usize,
    /// Whether all below it will be wanted too.
    pub all: bool,
    pub types: Arc<TypeList>,
    pub max_inflated: u64,
}

pub(crate) struct Loaded {
    pub table: Table,
    pub saved_by_interning: u64,
}

impl From<Table> for Loaded {
    fn from(table: Table) -> Self {
        Self { table, saved_by_interning: 0 }
    }
}

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $extensions:literal, $code:expr;)*) => {
        /// A file format that qkcore reads and writes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name on the command line and in JSON, such as `quark-text`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            fn extensions(self) -> &'static str {
                match self { $(Self::$variant => $extensions),* }
            }

            pub(crate) fn code(self) -> &'static dyn FileFormat {
                match self { $(Self::$variant => &$code),* }
            }
        }
    };
}

// Where formats share an extension, the first is what a new file gets.
formats! {
    /// QuArK's binary form.
    QuarkBinary = "quark-binary", ".qrk .qkm .qkl", quark::Binary;
    /// QuArK's text form.
    QuarkText = "quark-text", ".qrk .qkm .qkl", quark::Text;
    /// The PAK of Quake, Quake II, Hexen II and Half-Life.
    Pak = "pak", ".pak", pak::QUAKE;
    /// SiN's PAK, with longer paths.
    Sin = "sin", ".sin", pak::SIN;
    /// Daikatana's PAK, with compression.
    Daikatana = "daikatana", ".pak", pak::DAIKATANA;
    /// Quake's texture WAD.
    Wad2 = "wad2", ".wad", wad::WAD2;
    /// Half-Life's texture WAD.
    Wad3 = "wad3", ".wad", wad::WAD3;
    /// ZIP, and so PK3 and PK4.
    Zip = "zip", ".zip .pk3 .pk4 .iwd .vl2 .col .kpf", zip::Zip;
    /// KingsIsle's archive.
    Kiwad = "kiwad", ".wad", kiwad::Kiwad;
    /// KingsIsle's serialized object file.
    Bind = "bind", "", property::Bind;
}

/// The last dot of a name and what follows it.
pub(crate) fn extension(name: &[u8]) -> &[u8] {
    &name[memchr::memrchr(b'.', name).unwrap_or(name.len())..]
}

impl Format {
    /// Whether files called `name` are usually of this format.
    pub fn suits(self, name: impl AsRef<[u8]>) -> bool {
        let extension = extension(name.as_ref());
        self.extensions()
            .split_terminator(' ')
            .any(|known| known.as_bytes().eq_ignore_ascii_case(extension))
    }

    /// The format that a new file called `name` would usually have.
    pub fn for_name(name: impl AsRef<[u8]>) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.suits(&name))
    }

    /// Whether it holds entries.
    pub fn is_archive(self) -> bool {
        self.code().container().is_some()
    }

    /// Whether it holds QuArK objects.
    pub fn is_quark(self) -> bool {
        matches!(self, Self::QuarkBinary | Self::QuarkText)
    }

    /// Whether a file of this format can be saved in `other`.
    pub fn converts_to(self, other: Self) -> bool {
        (self.is_archive(), self.is_quark()) == (other.is_archive(), other.is_quark())
    }

    pub(crate) fn name_rules(self) -> Option<NameRules> {
        self.code().container().map(|container| container.rules())
    }

    /// `fields` with one changed, for an entry or else for the archive itself.
    pub(crate) fn with_field(
        self,
        of_entry: bool,
        fields: &Fields,
        name: &[u8],
        value: &[u8],
    ) -> Result<Fields> {
        let container =
            self.code().container().ok_or_else(|| error!(Misuse, "this is not an archive"))?;
        container::with_field(container, of_entry, fields, name, value)
    }

    /// New first bytes for an entry that repeats its name in its contents.
    pub(crate) fn renamed_head(
        self,
        fields: &Fields,
        head: &[u8],
        old: &[u8],
        new: &[u8],
    ) -> Option<Vec<u8>> {
        self.code().container()?.renamed_head(fields, head, old, new)
    }

    /// What an entry of this format's archives would not get past the game's engine for.
    pub(crate) fn engine_warnings(self, paths: &[&[u8]]) -> Vec<String> {
        self.code()
            .container()
            .map(|container| container.engine_warnings(paths))
            .unwrap_or_default()
    }

    /// The format of a file that starts with `head`. `file` settles what the magic leaves open.
    pub(crate) fn detect(
        head: &[u8],
        file: impl FnOnce() -> Result<Extent>,
    ) -> Result<Option<(Self, Extent)>> {
        let Some(format) = Self::ALL.iter().copied().find(|format| format.code().claims(head))
        else {
            return Ok(None);
        };
        let file = file()?;
        Ok(Some((
            if format == Self::Pak && pak::is_daikatana(&file)? { Self::Daikatana } else { format },
            file,
        )))
    }

    /// A ZIP may have anything in front of it, so it is looked for last, and from the end.
    pub(crate) fn ends_like_zip(file: &Extent) -> Result<bool> {
        zip::has_end_record(file)
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl std::str::FromStr for Format {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().copied().find(|format| format.name() == name);
        found.ok_or_else(|| error!(Unsupported, "there is no format called `{name}`"))
    }
}

impl From<Format> for FormatTag {
    fn from(format: Format) -> Self {
        Self(format as u8)
    }
}

impl From<FormatTag> for Format {
    fn from(tag: FormatTag) -> Self {
        Self::ALL[usize::from(tag.0)]
    }
}

/// Why a file that starts with `head` is in none of the formats.
pub(crate) fn unrecognized(head: &[u8]) -> crate::Error {
    let error = match head {
        [] => error!(Corrupt, "the file is empty"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [b'Q', 0, b'Q', 0, ..] | [0, b'Q', 0, b'Q', ..] => {
            error!(
                Unsupported,
                "this is UTF-16 text, which QuArK does not read: save it as ANSI or UTF-8"
            )
        }
        [b'Q', b'Q', b'R', b'K', ..] if head.len() >= 8 => {
            error!(
                Unsupported,
                "QuArK file version `{}` is not known",
                crate::Printable(&head[4..8])
            )
        }
        [b'I' | b'P', b'W', b'A', b'D', ..] => error!(Unsupported, "Doom WADs are not supported"),
        _ => error!(
            Unsupported,
            "not a QuArK file or a known archive: it starts with `{}`",
            crate::Printable(&head[..head.len().min(8)])
        ),
    };
    error.at_offset(0)
}

/// The `N` bytes at `at`, for `from_le_bytes`. The caller has checked the length.
#[inline]
fn array<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[at..][..N][index])
}

#[inline]
fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes(array(bytes, at))
}

#[inline]
fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(array(bytes, at))
}

#[inline]
fn u64_at(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(array(bytes, at))
}

/// Stores the low 32 bits of a number whose range has been checked.
#[inline]
fn put_u32(bytes: &mut [u8], at: usize, value: u64) {
    bytes[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
}

/// The bytes before the first NUL.
#[inline]
fn until_nul(field: &[u8]) -> &[u8] {
    &field[..memchr::memchr(0, field).unwrap_or(field.len())]
}
