//! One entry's central record and local header.

use crate::error::{Result, fail};
use crate::formats::container::Data;
use crate::formats::{put_u32, u16_at, u32_at, u64_at};
use crate::source::Codec;

pub(super) const CENTRAL_MAGIC: &[u8; 4] = b"PK\x01\x02";
pub(super) const CENTRAL_LEN: usize = 46;
pub(super) const LOCAL_MAGIC: &[u8] = b"PK\x03\x04";
pub(super) const LOCAL_LEN: usize = 30;
const DESCRIPTOR_MAGIC: &[u8] = b"PK\x07\x08";

const VERSION_AT: usize = 6;
const FLAGS_AT: usize = 8;
const METHOD_AT: usize = 10;
const TIME_AT: usize = 12;
const CRC_AT: usize = 16;
/// The lengths of the path, the extra fields and the comment.
const LENGTHS_AT: usize = 28;
const ATTRIBUTES_AT: usize = 38;
/// The size, the stored size and the offset, in the order that the ZIP64 field has them.
const NUMBERS_AT: [usize; 3] = [24, 20, 42];

const ENCRYPTED: u16 = 1;
const HAS_DESCRIPTOR: u16 = 8;
const UTF8_PATH: u16 = 1 << 11;

const ZIP64_FIELD: u16 = 1;
const UNICODE_PATH_FIELD: u16 = 0x7075;
const TIME_FIELDS: [u16; 3] = [0x000A, 0x5455, 0x5855];
const AES_FIELD: u16 = 0x9901;

/// A central record, and whatever follows it.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(&'a [u8]);

impl<'a> Record<'a> {
    /// The lengths of the path and of the whole, if `bytes` start with a whole record.
    #[inline]
    pub fn measure(bytes: &[u8]) -> Option<(usize, usize)> {
        let fixed =
            bytes.first_chunk::<CENTRAL_LEN>().filter(|fixed| fixed.starts_with(CENTRAL_MAGIC))?;
        let [path, extra, comment] = Record(fixed).lengths();
        Some((path, CENTRAL_LEN + path + extra + comment))
            .filter(|lengths| lengths.1 <= bytes.len())
    }

    #[inline]
    pub fn at(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    #[inline]
    pub fn lengths(self) -> [usize; 3] {
        [0, 2, 4].map(|step| u16_at(self.0, LENGTHS_AT + step).into())
    }

    /// The path, the extra fields and the comment.
    fn parts(self) -> [&'a [u8]; 3] {
        let mut rest = &self.0[CENTRAL_LEN..];
        self.lengths().map(|len| rest.split_off(..len).unwrap_or_default())
    }

    pub fn comment(self) -> &'a [u8] {
        self.parts()[2]
    }

    /// Each extra field's ID and all its bytes.
    fn extra_fields(self) -> impl Iterator<Item = (u16, &'a [u8])> {
        let mut rest = self.parts()[1];
        std::iter::from_fn(move || {
            let head = rest.first_chunk::<4>()?;
            Some((u16_at(head, 0), rest.split_off(..4 + usize::from(u16_at(head, 2)))?))
        })
    }

    /// The size, the stored size and the offset.
    #[inline]
    pub fn numbers(self) -> [u64; 3] {
        let narrow = NUMBERS_AT.map(|at| u32_at(self.0, at));
        if !narrow.contains(&u32::MAX) {
            return narrow.map(u64::from);
        }
        let mut wide = self
            .extra_fields()
            .find(|field| field.0 == ZIP64_FIELD)
            .map_or(&[][..], |field| &field.1[4..]);
        narrow.map(|number| {
            (number == u32::MAX)
                .then(|| wide.split_off(..8))
                .flatten()
                .map_or(number.into(), |wide| u64_at(wide, 0))
        })
    }

    /// Whether a number is in its ZIP64 field.
    pub fn is_wide(self) -> bool {
        NUMBERS_AT.iter().any(|&at| u32_at(self.0, at) == u32::MAX)
    }

    fn flags(self) -> u16 {
        u16_at(self.0, FLAGS_AT)
    }

    pub fn codec(self) -> Codec {
        match u16_at(self.0, METHOD_AT) {
            _ if self.flags() & ENCRYPTED != 0 => Codec::Encrypted,
            0 => Codec::Store,
            8 => Codec::Deflate,
            method => Codec::Unknown(method),
        }
    }

    pub fn crc(self) -> u32 {
        u32_at(self.0, CRC_AT)
    }

    pub fn time(self) -> u32 {
        u32_at(self.0, TIME_AT)
    }

    pub fn has_descriptor(self) -> bool {
        self.flags() & HAS_DESCRIPTOR != 0
    }

    /// The length of the data descriptor that `after` starts with. It has four forms.
    pub fn descriptor_len(self, after: &[u8]) -> u64 {
        let ([size, stored_len, _], crc) =
            (self.numbers().map(u64::to_le_bytes), self.crc().to_le_bytes());
        let forms = [8, 4].into_iter().flat_map(|width| {
            [DESCRIPTOR_MAGIC, b""]
                .map(|magic| [magic, &crc, &stored_len[..width], &size[..width]].concat())
        });
        forms.into_iter().find(|form| after.starts_with(form)).map_or(0, |form| form.len() as u64)
    }

    /// Appends this record with a new offset.
    pub fn moved_to(self, offset: u64, output: &mut Vec<u8>) -> Result<()> {
        let [size, stored_len, old_offset] = self.numbers();
        if offset != old_offset
            && (u32_at(self.0, NUMBERS_AT[2]) == u32::MAX || offset >= u32::MAX.into())
        {
            let [path, _, comment] = self.parts();
            let extra = self
                .extra_fields()
                .filter(|field| field.0 != ZIP64_FIELD)
                .flat_map(|field| field.1)
                .copied();
            return append_central(
                &self.0[..CENTRAL_LEN],
                [size, stored_len, offset],
                [path, &extra.collect::<Vec<_>>(), comment],
                output,
            );
        }
        let start = output.len();
        output.extend_from_slice(&self.0[..CENTRAL_LEN + self.lengths().iter().sum::<usize>()]);
        if offset != old_offset {
            put_u32(&mut output[start..], NUMBERS_AT[2], offset);
        }
        Ok(())
    }
}

fn put_u16(bytes: &mut [u8], at: usize, value: u16) {
    bytes[at..at + 2].copy_from_slice(&value.to_le_bytes());
}

fn is_wide(number: u64) -> bool {
    number >= u32::MAX.into()
}

fn zip64_field(numbers: impl Iterator<Item = u64>) -> Vec<u8> {
    let wide: Vec<u8> = numbers.flat_map(u64::to_le_bytes).collect();
    if wide.is_empty() {
        wide
    } else {
        [&ZIP64_FIELD.to_le_bytes()[..], &[wide.len() as u8, 0], &wide].concat()
    }
}

fn append_central(
    fixed: &[u8],
    numbers: [u64; 3],
    [path, extra, comment]: [&[u8]; 3],
    output: &mut Vec<u8>,
) -> Result<()> {
    let (zip64, start) =
        (zip64_field(numbers.into_iter().filter(|&number| is_wide(number))), output.len());
    output.extend([fixed, path, &zip64, extra, comment].concat());
    let fixed = &mut output[start..];
    for (at, number) in NUMBERS_AT.into_iter().zip(numbers) {
        put_u32(fixed, at, number.min(u32::MAX.into()));
    }
    for (step, len) in
        [0, 2, 4].into_iter().zip([path.len(), zip64.len() + extra.len(), comment.len()])
    {
        let Ok(len) = len.try_into() else {
            fail!(DoesNotFit, "an entry's extra fields leave no room for ZIP64")
        };
        put_u16(fixed, LENGTHS_AT + step, len);
    }
    if !zip64.is_empty() {
        fixed[VERSION_AT] = fixed[VERSION_AT].max(45);
    }
    Ok(())
}

/// An entry that is written anew. It keeps what still holds of its old record.
pub(super) struct NewRecord<'a> {
    pub path: &'a [u8],
    pub data: &'a Data,
    pub time: u32,
    pub comment: &'a [u8],
    pub old: Option<Record<'a>>,
}

impl NewRecord<'_> {
    fn is_renamed(&self) -> bool {
        self.old.is_none_or(|old| old.parts()[0] != self.path)
    }

    /// The central record's fixed part, but for its sizes, lengths and offset.
    fn fixed(&self) -> [u8; CENTRAL_LEN] {
        let mut fixed = [0; CENTRAL_LEN];
        match self.old {
            Some(old) => fixed.copy_from_slice(&old.0[..CENTRAL_LEN]),
            None => {
                // Made by Unix, since some readers take a DOS archive's paths for code page 437.
                fixed[..6].copy_from_slice(b"PK\x01\x02\x14\x03");
                put_u32(
                    &mut fixed,
                    ATTRIBUTES_AT,
                    if self.path.ends_with(b"/") {
                        0o040_755 << 16 | 0x10
                    } else {
                        0o100_644 << 16
                    },
                );
            }
        }
        let mut flags = u16_at(&fixed, FLAGS_AT) & !HAS_DESCRIPTOR;
        if !self.data.is_old && !matches!(self.data.codec, Codec::Unknown(_)) {
            flags &= UTF8_PATH;
            put_u16(&mut fixed, VERSION_AT, 20);
            put_u16(&mut fixed, METHOD_AT, if self.data.codec == Codec::Store { 0 } else { 8 });
        }
        if self.is_renamed() {
            let is_utf8 = !self.path.is_ascii() && str::from_utf8(self.path).is_ok();
            flags = flags & !UTF8_PATH | if is_utf8 { UTF8_PATH } else { 0 };
        }
        put_u16(&mut fixed, FLAGS_AT, flags);
        put_u32(&mut fixed, TIME_AT, self.time.into());
        put_u32(&mut fixed, CRC_AT, self.data.checksum.value().into());
        fixed
    }

    pub fn central(&self, offset: u64, output: &mut Vec<u8>) -> Result<()> {
        let still_holds = |id: u16| match id {
            ZIP64_FIELD | AES_FIELD => false,
            UNICODE_PATH_FIELD => !self.is_renamed(),
            _ => !TIME_FIELDS.contains(&id) || self.old.is_some_and(|old| old.time() == self.time),
        };
        let extra = self
            .old
            .into_iter()
            .flat_map(Record::extra_fields)
            .filter(|field| still_holds(field.0));
        let extra: Vec<u8> = extra.flat_map(|field| field.1).copied().collect();
        append_central(
            &self.fixed(),
            [self.data.size, self.data.stored_len, offset],
            [self.path, &extra, self.comment],
            output,
        )
    }

    pub fn local(&self) -> Vec<u8> {
        let sizes = [self.data.size, self.data.stored_len];
        let wide = sizes.into_iter().any(is_wide);
        let zip64 = zip64_field(sizes.into_iter().filter(|_| wide));
        let [size, stored_len] =
            sizes.map(|size| if wide { u32::MAX } else { size as u32 }.to_le_bytes());
        let [path_len, extra_len] =
            [self.path.len(), zip64.len()].map(|len| (len as u16).to_le_bytes());
        let shared = &self.fixed()[VERSION_AT..CRC_AT + 4];
        let mut header =
            [LOCAL_MAGIC, shared, &stored_len, &size, &path_len, &extra_len, self.path, &zip64]
                .concat();
        if wide {
            header[4] = header[4].max(45);
        }
        header
    }
}
