//! KingsIsle's archive: a header, a journal of variable-length records, then the data.

use std::ops::Range;

use super::container::{COMPRESSION, Container, NewArchive, Traits, codec_name};
use super::{extension, put_u32, u32_at};
use crate::error::{Result, error, fail};
use crate::model::{Case, Directory, Fields, NameRules, Records, Span};
use crate::source::{Checksum, Codec, Extent, Packed, buffer};

const MAGIC: &[u8] = b"KIWAD";
const VERSION: &str = "version";
const FLAGS: &str = "flags";

/// A record up to its name: offset, size, stored size, compressed flag, CRC, name length.
const FIXED_LEN: usize = 21;
const COMPRESSED_AT: usize = 12;
const CRC_AT: usize = 13;
const NAME_LEN_AT: usize = 17;

pub(super) struct Kiwad;

/// A record with its name and NUL.
#[inline]
fn record(directory: &Directory, entry: u32) -> &[u8] {
    let from = &directory.bytes[directory.paths[entry as usize].start as usize - FIXED_LEN..];
    &from[..FIXED_LEN + u32_at(from, NAME_LEN_AT) as usize]
}

#[inline]
fn codec(record: &[u8]) -> Codec {
    if record[COMPRESSED_AT] == 0 { Codec::Store } else { Codec::Zlib }
}

fn header(fields: &Fields, count: usize) -> Result<Vec<u8>> {
    let (version, flags) =
        (fields.parse(VERSION)?.unwrap_or(2u32), fields.parse::<u8>(FLAGS)?.unwrap_or(0));
    match (version, flags) {
        (1, 1..) => fail!(
            DoesNotFit,
            "a KIWAD of version 1 has no flags: set them to 0, or the version to 2"
        ),
        (1 | 2, _) => {}
        _ => fail!(OutOfRange, "a KIWAD's version is 1 or 2, not {version}"),
    }
    Ok([
        MAGIC,
        &version.to_le_bytes(),
        &(count as u32).to_le_bytes(),
        &[flags][..version as usize - 1],
    ]
    .concat())
}

impl Records for Kiwad {
    fn rules(&self) -> NameRules {
        NameRules { case: Case::Exact, folders: true, zip_paths: false, last_wins: false }
    }

    fn size(&self, directory: &Directory, entry: u32) -> u64 {
        u32_at(record(directory, entry), 4).into()
    }

    fn stated_range(&self, directory: &Directory, entry: u32) -> Range<u64> {
        let record = record(directory, entry);
        let start = u64::from(u32_at(record, 0));
        start..start + u64::from(u32_at(record, if codec(record) == Codec::Store { 4 } else { 8 }))
    }

    fn packed(&self, directory: &Directory, entry: u32) -> Result<Packed> {
        let (record, extent) =
            (record(directory, entry), directory.data(self.stated_range(directory, entry))?);
        let checksum = Checksum::OfStored(u32_at(record, CRC_AT));
        Ok(Packed::new(extent, codec(record), u32_at(record, 4).into(), checksum))
    }

    fn fields(&self, directory: &Directory, entry: u32) -> Fields {
        Fields::default().with(COMPRESSION, codec_name(codec(record(directory, entry))))
    }

    fn header_fields(&self, directory: &Directory) -> Fields {
        let version = u32_at(&directory.bytes, 5);
        let flags = if version == 1 { 0 } else { directory.bytes[13] };
        Fields::default().with(VERSION, version.to_string()).with(FLAGS, flags.to_string())
    }
}

impl Container for Kiwad {
    fn traits(&self) -> &Traits {
        &Traits {
            name: "KIWAD",
            header_len: 0,
            directory_first: true,
            local_headers: false,
            sorted: true,
            alignment: 1,
            longest_path: u16::MAX as usize,
            largest_file: u32::MAX as u64,
            checksum: Checksum::OfStored(0),
            codecs: &[Codec::Zlib],
            entry_fields: &[COMPRESSION],
            header_fields: &[VERSION, FLAGS],
        }
    }

    fn claims(&self, head: &[u8]) -> bool {
        head.starts_with(MAGIC)
    }

    fn read(&self, file: &Extent) -> Result<Directory> {
        let header = file.header::<13>()?;
        let (version, count) = (u32_at(&header, 5), u32_at(&header, 9) as usize);
        if !(1..=2).contains(&version) {
            return Err(error!(Unsupported, "KIWAD version {version} is not known").at_offset(5));
        }
        let mut at = 12 + version as usize;
        file.stated("the journal", at as u64, count as u64 * FIXED_LEN as u64)?;
        let mut journal = Journal { file, bytes: Vec::new(), len: 0 };
        let mut paths = Vec::new();
        paths.try_reserve_exact(count)?;
        journal.need(at, 0)?;
        for left in (1..=count).rev() {
            let name_len = u32_at(journal.need(at + FIXED_LEN, left)?, at + NAME_LEN_AT) as usize;
            let name = at + FIXED_LEN..(at + FIXED_LEN).saturating_add(name_len);
            let ends_in_nul = name_len > 0 && journal.need(name.end, left)?[name.end - 1] == 0;
            at = name.end;
            paths.push(Span::from(name.start..name.end - usize::from(ends_in_nul)));
        }
        journal.bytes.truncate(at);
        journal.bytes.shrink_to_fit();
        Ok(Directory::new(&Kiwad, file, 0..at as u64, journal.bytes.into(), paths))
    }

    fn compresses(&self, path: &[u8]) -> bool {
        ![b".mp3", b".ogg"].iter().any(|sound| extension(path).eq_ignore_ascii_case(*sound))
    }

    fn check_fields(&self, fields: &Fields) -> Result<()> {
        header(fields, 0).map(drop)
    }

    fn directory_len(&self, archive: &NewArchive) -> Result<u64> {
        let records: usize =
            archive.members.iter().map(|member| FIXED_LEN + member.path.len() + 1).sum();
        Ok((header(archive.fields, 0)?.len() + records) as u64)
    }

    fn finish(&self, archive: &NewArchive, _directory_offset: u64) -> Result<(Vec<u8>, Vec<u8>)> {
        let (header, mut journal) =
            (header(archive.fields, archive.members.len())?, buffer(self.directory_len(archive)?)?);
        journal[..header.len()].copy_from_slice(&header);
        let mut rest = &mut journal[header.len()..];
        for member in &archive.members {
            let new;
            (new, rest) = rest.split_at_mut(FIXED_LEN + member.path.len() + 1);
            if let Some((old, index)) = archive.old.zip(member.record) {
                new[..FIXED_LEN].copy_from_slice(&record(old, index)[..FIXED_LEN]);
            }
            put_u32(new, 0, member.offset);
            put_u32(new, NAME_LEN_AT, member.path.len() as u64 + 1);
            new[FIXED_LEN..][..member.path.len()].copy_from_slice(&member.path);
            if let Some(data) = member.data() {
                if data.size > u32::MAX.into() {
                    fail!(
                        DoesNotFit,
                        "`{}` is larger than the 4 GiB that KIWAD holds",
                        crate::Printable(&member.path)
                    );
                }
                new[COMPRESSED_AT] = (data.codec != Codec::Store).into();
                put_u32(new, 4, data.size);
                put_u32(
                    new,
                    8,
                    if data.codec == Codec::Store { u64::MAX } else { data.stored_len },
                );
                put_u32(new, CRC_AT, data.checksum.value().into());
            }
        }
        Ok((Vec::new(), journal))
    }
}

/// Reads the journal, whose length shows only as it is parsed, without reading far past it.
struct Journal<'a> {
    file: &'a Extent,
    bytes: Vec<u8>,
    /// How much of `bytes` has been read.
    len: usize,
}

impl Journal<'_> {
    /// The file's first `len` bytes or more. `records_left` says how much more will be wanted.
    #[inline]
    fn need(&mut self, len: usize, records_left: usize) -> Result<&[u8]> {
        if len > self.len {
            self.read_on(len as u64, records_left as u64)?;
        }
        Ok(&self.bytes)
    }

    #[cold]
    fn read_on(&mut self, len: u64, records_left: u64) -> Result<()> {
        self.file.stated("the journal", 0, len)?;
        let limit = self.file.len().min(u32::MAX.into());
        let wanted = (len + (records_left * 32).min(256 << 10)).min(limit).max(len) as usize;
        if wanted > self.bytes.len() {
            // Pages that are never written cost nothing, so there is room to guess high.
            let mut larger =
                buffer((len + records_left * 128).max(2 * self.len as u64).min(limit).max(len))?;
            larger[..self.len].copy_from_slice(&self.bytes[..self.len]);
            self.bytes = larger;
        }
        self.file.read_into(self.len as u64, &mut self.bytes[self.len..wanted])?;
        self.len = wanted;
        Ok(())
    }
}
