//! ZIP, with ZIP64. Records that no edit touched keep all their bytes but the offset.

mod end;
mod record;
mod time;

use std::ops::Range;

use bytes::{Buf, Bytes};
use end::End;
use record::{CENTRAL_LEN, LOCAL_LEN, LOCAL_MAGIC, NewRecord, Record};

use super::container::{
    COMPRESSION, Container, Data, Member, NewArchive, Traits, codec_name, warn_of_limits,
};
use super::u16_at;
use crate::error::{Result, error, fail, if_sound};
use crate::model::{Case, Directory, Fields, NameRules, Records, Span};
use crate::source::{Checksum, Codec, Extent, Packed, unless_dropped};

const TIME: &str = "time";
const COMMENT: &str = "comment";

pub(crate) struct Zip;

pub(super) fn has_end_record(file: &Extent) -> Result<bool> {
    Ok(if_sound(End::find(file))?.is_some())
}

#[inline]
fn record(directory: &Directory, entry: u32) -> Record<'_> {
    Record::at(&directory.bytes[directory.paths[entry as usize].start as usize - CENTRAL_LEN..])
}

/// An entry up to this size is read together with its local header.
const SMALL_ENTRY: u64 = 32 << 10;
/// Local headers often have more extra fields than their records.
const MORE_EXTRA: u64 = 32;

/// Where an entry's local header and its data are; only that header says how long it is. With them
/// comes what was read: `ahead` bytes more than the header's fixed part, where the file has them.
fn locate(directory: &Directory, entry: u32, ahead: u64) -> Result<(u64, Range<u64>, Bytes)> {
    let ([_, stored_len, offset], file) = (record(directory, entry).numbers(), &directory.file);
    let start = offset.saturating_add(directory.base);
    file.stated("the entry's local header", start, LOCAL_LEN as u64)?;
    let local = file.slice(start..file.len().min(start + LOCAL_LEN as u64 + ahead)).read()?;
    if !local.starts_with(LOCAL_MAGIC) {
        return Err(error!(Corrupt, "the entry's local header is not where the directory says")
            .at_offset(start));
    }
    let data = start
        + (LOCAL_LEN + usize::from(u16_at(&local, 26)) + usize::from(u16_at(&local, 28))) as u64;
    Ok((start, data..data.saturating_add(stored_len), local))
}

fn packed(directory: &Directory, entry: u32, ahead: u64) -> Result<Packed> {
    let (record, (start, data, mut read)) =
        (record(directory, entry), locate(directory, entry, ahead)?);
    let (size, checksum) = (record.numbers()[0], Checksum::OfContents(record.crc()));
    let mut packed = Packed::new(directory.data(data.clone())?, record.codec(), size, checksum);
    if ahead > 0 && data.end - start <= read.len() as u64 {
        read.truncate((data.end - start) as usize);
        read.advance((data.start - start) as usize);
        packed.fetched = Some(read);
    }
    Ok(packed)
}

impl Records for Zip {
    fn rules(&self) -> NameRules {
        NameRules { case: Case::Ignored, folders: true, zip_paths: true, last_wins: true }
    }

    fn size(&self, directory: &Directory, entry: u32) -> u64 {
        record(directory, entry).numbers()[0]
    }

    /// The least that the entry takes, since this must not read its local header.
    fn stated_range(&self, directory: &Directory, entry: u32) -> Range<u64> {
        let [_, stored_len, offset] =
            record(directory, entry).numbers().map(|number| number.min(1 << 62));
        directory.base + offset..directory.base + offset + LOCAL_LEN as u64 + stored_len
    }

    fn own_range(&self, directory: &Directory, entry: u32) -> Result<Range<u64>> {
        let (start, data, _) = locate(directory, entry, 0)?;
        if data.is_empty() && data.end > directory.file.len() {
            // It can be read all the same, for as long as the header's fixed part is there.
            return Ok(self.stated_range(directory, entry));
        }
        let record = record(directory, entry);
        let mut descriptor = Vec::new();
        if record.has_descriptor() && data.end < directory.place.start {
            descriptor = directory
                .file
                .slice(data.end..directory.place.start.min(data.end + 24))
                .read_vec()?;
        }
        Ok(start..data.end.saturating_add(record.descriptor_len(&descriptor)))
    }

    fn packed(&self, directory: &Directory, entry: u32) -> Result<Packed> {
        packed(directory, entry, 0)
    }

    fn packed_to_read(&self, directory: &Directory, entry: u32) -> Result<Packed> {
        let record = record(directory, entry);
        let ([path_len, extra_len, _], stored_len) = (record.lengths(), record.numbers()[1]);
        let likely = stored_len.saturating_add((path_len + extra_len) as u64 + MORE_EXTRA);
        let at_once = (likely <= SMALL_ENTRY).then(|| packed(directory, entry, likely));
        at_once.and_then(unless_dropped).unwrap_or_else(|| packed(directory, entry, 0))
    }

    fn fields(&self, directory: &Directory, entry: u32) -> Fields {
        let record = record(directory, entry);
        Fields::default()
            .with(COMPRESSION, codec_name(record.codec()))
            .with(TIME, time::to_text(record.time()))
            .with(COMMENT, record.comment())
    }

    fn header_fields(&self, directory: &Directory) -> Fields {
        Fields::default().with(COMMENT, directory.comment.to_vec())
    }
}

/// Readers take the last end record that makes sense, and a stray one may come to, once bytes move.
fn check_tail(comment: &[u8], old: &Directory) -> Result<()> {
    let trailer = old.file.slice(old.place.end..old.file.len()).read()?;
    let seam = [comment, &trailer[..trailer.len().min(end::MAGIC.len())]].concat();
    if [&seam[..], &trailer].iter().any(|bytes| memchr::memmem::find(bytes, end::MAGIC).is_some()) {
        fail!(
            DoesNotFit,
            "a second end record is in or after the archive's comment: copy its entries into a new one"
        );
    }
    Ok(())
}

fn new_record<'a>(member: &'a Member, data: &'a Data, old: Option<&'a Directory>) -> NewRecord<'a> {
    let fields = member.change.as_ref().map(|change| &change.fields);
    let old = old.zip(member.record).map(|(old, index)| record(old, index));
    let time = fields
        .and_then(|fields| fields.get(TIME))
        .and_then(time::from_text)
        .unwrap_or(time::EARLIEST);
    let comment = fields.and_then(|fields| fields.get(COMMENT)).unwrap_or_default();
    NewRecord { path: &member.path, data, time, comment, old }
}

impl Container for Zip {
    fn traits(&self) -> &Traits {
        &Traits {
            name: "ZIP",
            header_len: 0,
            directory_first: false,
            local_headers: true,
            sorted: false,
            alignment: 1,
            longest_path: u16::MAX as usize,
            largest_file: u64::MAX,
            checksum: Checksum::OfContents(0),
            codecs: &[Codec::Deflate],
            entry_fields: &[COMPRESSION, TIME, COMMENT],
            header_fields: &[COMMENT],
        }
    }

    fn claims(&self, head: &[u8]) -> bool {
        head.starts_with(LOCAL_MAGIC) || head.starts_with(end::MAGIC)
    }

    fn read(&self, file: &Extent) -> Result<Directory> {
        let end = End::find(file)?;
        let (place, bytes) =
            Directory::read(file, 0, end.directory.start, end.directory.end - end.directory.start)?;
        let mut paths = Vec::new();
        paths.try_reserve(end.count.min((bytes.len() / CENTRAL_LEN) as u64) as usize)?;
        let mut at = 0;
        while let Some((path_len, len)) = Record::measure(&bytes[at..]) {
            paths.push(Span::from(at + CENTRAL_LEN..at + CENTRAL_LEN + path_len));
            at += len;
        }
        // Some writers let the count wrap at 16 bits instead of using ZIP64.
        if paths.len() as u64 != end.count
            && paths.len() as u16 as u64 != end.count
            && end.count != 0xFFFF
        {
            let cause = error!(
                Corrupt,
                "the directory is damaged after {} of its {} records",
                paths.len(),
                end.count
            );
            return Err(cause.at_offset(place.start + at as u64));
        }
        let mut directory = Directory::new(&Zip, file, place.start..end.end, bytes, paths);
        (directory.base, directory.comment) = (end.base, end.comment.into());
        Ok(directory)
    }

    fn compresses(&self, _path: &[u8]) -> bool {
        true
    }

    fn check_fields(&self, fields: &Fields) -> Result<()> {
        match (fields.get(COMMENT), fields.get(TIME)) {
            (Some(comment), _) if comment.len() > u16::MAX.into() => {
                fail!(DoesNotFit, "a ZIP comment holds 65,535 bytes")
            }
            (Some(comment), _) if memchr::memmem::find(comment, end::MAGIC).is_some() => {
                fail!(DoesNotFit, "a ZIP comment cannot hold the signature of the end record")
            }
            (_, Some(text)) if time::from_text(text).is_none() => {
                fail!(
                    OutOfRange,
                    "a ZIP time reads like `1999-12-02 13:30:00`, from 1980 to 2107, in even seconds"
                )
            }
            _ => Ok(()),
        }
    }

    fn local_header(&self, member: &Member, data: &Data, old: Option<&Directory>) -> Vec<u8> {
        new_record(member, data, old).local()
    }

    fn directory_len(&self, _archive: &NewArchive) -> Result<u64> {
        Ok(0)
    }

    fn finish(&self, archive: &NewArchive, directory_offset: u64) -> Result<(Vec<u8>, Vec<u8>)> {
        let comment = archive.fields.get(COMMENT).unwrap_or_default();
        archive.old.map_or(Ok(()), |old| check_tail(comment, old))?;
        let (base, mut directory) = (archive.old.map_or(0, |old| old.base), Vec::new());
        directory.try_reserve(archive.old.map_or(0, |old| old.bytes.len()) + 4096)?;
        crate::source::os::expect_to_fill(directory.spare_capacity_mut());
        let mut wide_records = false;
        for member in &archive.members {
            let (offset, start) = (member.offset.saturating_sub(base), directory.len());
            match (member.data(), archive.old.zip(member.record)) {
                (Some(data), _) => {
                    new_record(member, data, archive.old).central(offset, &mut directory)?
                }
                (None, Some((old, index))) => {
                    record(old, index).moved_to(offset, &mut directory)?
                }
                (None, None) => unreachable!("a member without a record has data"),
            }
            wide_records |= Record::at(&directory[start..]).is_wide();
        }
        end::append(
            &mut directory,
            archive.members.len() as u64,
            directory_offset - base,
            comment,
            wide_records,
        );
        Ok((Vec::new(), directory))
    }

    fn engine_warnings(&self, paths: &[&[u8]]) -> Vec<String> {
        warn_of_limits(paths, "Quake III", u16::MAX.into(), 63)
    }
}
