//! PAK, and its SiN and Daikatana variants: a 12-byte header and fixed-size records.

use std::ops::Range;

use super::container::{COMPRESSION, Container, NewArchive, Traits, codec_name, warn_of_limits};
use super::{put_u32, u32_at, until_nul};
use crate::error::{Result, if_sound};
use crate::model::{Case, Directory, Fields, NameRules, Records, Span};
use crate::source::{Checksum, Codec, Extent, Packed};

pub(super) struct Pak {
    this: &'static Self,
    magic: &'static [u8; 4],
    /// The path field, after which come the offset and the size.
    path_len: usize,
    /// Daikatana's records go on with a packed size and a flag.
    record_len: usize,
    traits: Traits,
}

pub(super) const TRAITS: Traits = Traits {
    name: "PAK",
    header_len: 12,
    directory_first: false,
    local_headers: false,
    sorted: false,
    alignment: 4,
    longest_path: 55,
    largest_file: i32::MAX as u64,
    checksum: Checksum::None,
    codecs: &[],
    entry_fields: &[],
    header_fields: &[],
};

pub(super) static QUAKE: Pak =
    Pak { this: &QUAKE, magic: b"PACK", path_len: 56, record_len: 64, traits: TRAITS };
pub(super) static SIN: Pak = Pak {
    this: &SIN,
    magic: b"SPAK",
    path_len: 120,
    record_len: 128,
    traits: Traits { name: "SiN PAK", longest_path: 119, ..TRAITS },
};
pub(super) static DAIKATANA: Pak = Pak {
    this: &DAIKATANA,
    magic: b"PACK",
    path_len: 56,
    record_len: 72,
    traits: Traits {
        name: "Daikatana PAK",
        codecs: &[Codec::Daikatana],
        entry_fields: &[COMPRESSION],
        ..TRAITS
    },
};

/// Nothing marks a Daikatana PAK: it is one if its directory makes sense only that way.
pub(super) fn is_daikatana(file: &Extent) -> Result<bool> {
    let header = if_sound(file.header::<12>())?;
    let plausible = |variant: &Pak| {
        let whole_records = header
            .is_some_and(|header| (u32_at(&header, 8) as usize).is_multiple_of(variant.record_len));
        let is_sound = |directory: Directory| {
            (0..directory.root()).all(|entry| {
                let range = variant.stated_range(&directory, entry);
                !directory.path(entry).is_empty()
                    && (range.is_empty() || range.start >= 12 && range.end <= file.len())
            })
        };
        whole_records
            .then(|| if_sound(variant.read(file)).map(|read| read.is_some_and(is_sound)))
            .transpose()
    };
    // A directory that can only be Daikatana's stays so even if one entry is damaged.
    let Some(sound) = plausible(&DAIKATANA)? else { return Ok(false) };
    Ok(plausible(&QUAKE)?.is_none_or(|plain| sound && !plain))
}

/// An entry's range and the padding that follows it, where it was written with some.
pub(super) fn padded(directory: &Directory, range: Range<u64>) -> Result<Range<u64>> {
    let end = range.start + (range.end - range.start).next_multiple_of(4);
    let mut padding = [1; 3];
    let padding = &mut padding[..(end - range.end) as usize];
    let is_padding = end <= directory.file.len()
        && if_sound(directory.file.read_into(range.end, padding))?.is_some()
        && padding.iter().all(|&byte| byte == 0);
    Ok(if is_padding { range.start..end } else { range })
}

impl Pak {
    #[inline]
    fn record<'a>(&self, directory: &'a Directory, entry: u32) -> &'a [u8] {
        &directory.bytes[entry as usize * self.record_len..][..self.record_len]
    }

    #[inline]
    fn codec(&self, record: &[u8]) -> Codec {
        if self.record_len == 72 && u32_at(record, 68) != 0 {
            Codec::Daikatana
        } else {
            Codec::Store
        }
    }
}

impl Records for Pak {
    fn rules(&self) -> NameRules {
        NameRules { case: Case::PreferExact, folders: true, zip_paths: false, last_wins: false }
    }

    fn size(&self, directory: &Directory, entry: u32) -> u64 {
        u32_at(self.record(directory, entry), self.path_len + 4).into()
    }

    fn stated_range(&self, directory: &Directory, entry: u32) -> Range<u64> {
        let record = self.record(directory, entry);
        let len_at = self.path_len + if self.codec(record) == Codec::Store { 4 } else { 8 };
        let start = u64::from(u32_at(record, self.path_len));
        start..start + u64::from(u32_at(record, len_at))
    }

    fn own_range(&self, directory: &Directory, entry: u32) -> Result<Range<u64>> {
        padded(directory, self.stated_range(directory, entry))
    }

    fn packed(&self, directory: &Directory, entry: u32) -> Result<Packed> {
        let (codec, size) =
            (self.codec(self.record(directory, entry)), self.size(directory, entry));
        Ok(Packed::new(
            directory.data(self.stated_range(directory, entry))?,
            codec,
            size,
            Checksum::None,
        ))
    }

    fn fields(&self, directory: &Directory, entry: u32) -> Fields {
        Fields::default()
            .with(COMPRESSION, codec_name(self.codec(self.record(directory, entry))))
            .only(self.traits.entry_fields)
    }
}

impl Container for Pak {
    fn traits(&self) -> &Traits {
        &self.traits
    }

    fn claims(&self, head: &[u8]) -> bool {
        head.starts_with(self.magic)
    }

    fn read(&self, file: &Extent) -> Result<Directory> {
        let header = file.header::<12>()?;
        let (place, bytes) =
            Directory::read(file, 12, u32_at(&header, 4).into(), u32_at(&header, 8).into())?;
        let path = |(index, record): (usize, &[u8])| Span {
            start: (index * self.record_len) as u32,
            len: until_nul(&record[..self.path_len]).len() as u32,
        };
        let paths = bytes.chunks_exact(self.record_len).enumerate().map(path).collect();
        Ok(Directory::new(self.this, file, place, bytes, paths))
    }

    fn directory_len(&self, archive: &NewArchive) -> Result<u64> {
        Ok((archive.members.len() * self.record_len) as u64)
    }

    fn finish(&self, archive: &NewArchive, directory_offset: u64) -> Result<(Vec<u8>, Vec<u8>)> {
        let mut directory = crate::source::buffer(self.directory_len(archive)?)?;
        for (member, record) in
            archive.members.iter().zip(directory.chunks_exact_mut(self.record_len))
        {
            if let Some((old, index)) = archive.old.zip(member.record) {
                record.copy_from_slice(self.record(old, index));
            }
            member.put_path(&mut record[..self.path_len]);
            put_u32(record, self.path_len, member.offset);
            if let Some(data) = member.data() {
                put_u32(record, self.path_len + 4, data.size);
                if self.record_len == 72 {
                    put_u32(record, 64, data.stored_len);
                    put_u32(record, 68, (data.codec != Codec::Store).into());
                }
            }
        }
        let mut header = [&self.magic[..], &[0; 8]].concat();
        put_u32(&mut header, 4, directory_offset);
        put_u32(&mut header, 8, directory.len() as u64);
        Ok((header, directory))
    }

    fn engine_warnings(&self, paths: &[&[u8]]) -> Vec<String> {
        match self.record_len {
            64 if paths.len() > 4096 => warn_of_limits(paths, "Quake II", 4096, 55),
            64 => warn_of_limits(paths, "Quake", 2048, 55),
            _ => warn_of_limits(paths, "the game", usize::MAX, self.traits.longest_path),
        }
    }
}
