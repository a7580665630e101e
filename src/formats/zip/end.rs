//! The end records, which say where the central directory is.

use std::ops::Range;

use crate::error::{Result, error, fail, if_sound};
use crate::formats::{u16_at, u32_at, u64_at};
use crate::source::Extent;

pub(super) const MAGIC: &[u8] = b"PK\x05\x06";
const LEN: usize = 22;
const MAGIC_64: &[u8] = b"PK\x06\x06";
const LEN_64: usize = 56;
const LOCATOR_MAGIC: &[u8] = b"PK\x06\x07";
const LOCATOR_LEN: usize = 20;

pub(super) struct End {
    pub directory: Range<u64>,
    pub count: u64,
    /// How many bytes were put in front of the archive after its offsets were written.
    pub base: u64,
    pub comment: Vec<u8>,
    /// Where the comment ends.
    pub end: u64,
}

impl End {
    pub fn find(file: &Extent) -> Result<Self> {
        let mut failure =
            error!(Corrupt, "no ZIP end record was found: the file is truncated or damaged");
        // Most comments are short, so a small look comes first.
        for reach in [1024, LEN as u64 + u64::from(u16::MAX)] {
            let start = file.len().saturating_sub(reach);
            let tail = file.slice(start..file.len()).read_vec()?;
            for at in memchr::memmem::rfind_iter(&tail, MAGIC).filter(|at| at + LEN <= tail.len()) {
                match Self::parse(file, start + at as u64, &tail[at..]) {
                    Ok(end) => return Ok(end),
                    Err(error) => {
                        // An earlier record may be that of a ZIP inside this one.
                        if_sound::<()>(Err(error.clone()))?;
                        failure = error.at_offset(start + at as u64);
                    }
                }
            }
        }
        Err(failure)
    }

    fn parse(file: &Extent, at: u64, record: &[u8]) -> Result<Self> {
        let comment = &record[LEN..record.len().min(LEN + usize::from(u16_at(record, 20)))];
        let (mut disks, mut count) = (u64::from(u32_at(record, 4)), u64::from(u16_at(record, 10)));
        let (mut len, mut offset) = (u64::from(u32_at(record, 12)), u64::from(u32_at(record, 16)));
        let mut directory_end = at;
        if let Some((start, record)) = Self::zip64(file, at)? {
            (disks, count) = (u64_at(&record, 16), u64_at(&record, 32));
            (len, offset, directory_end) = (u64_at(&record, 40), u64_at(&record, 48), start);
        }
        if disks != 0 {
            fail!(Unsupported, "ZIP archives that span several disks are not supported");
        }
        let Some(slack) =
            directory_end.checked_sub(len).and_then(|start| start.checked_sub(offset))
        else {
            fail!(
                Corrupt,
                "the directory ({len} bytes at offset {offset}) does not fit before the end record"
            );
        };
        // The slack is either in front of the archive, or between the directory and this record.
        let is_directory = |start: u64| -> Result<bool> {
            let magic = if_sound(file.slice(start..file.len()).header())?;
            Ok(magic == Some(*super::record::CENTRAL_MAGIC))
        };
        let start = if len == 0 || is_directory(offset + slack)? {
            offset + slack
        } else if is_directory(offset)? {
            offset
        } else {
            fail!(Corrupt, "the directory is not where the end record says");
        };
        let end = at + (LEN + comment.len()) as u64;
        Ok(Self {
            directory: start..start + len,
            count,
            base: start - offset,
            comment: comment.into(),
            end,
        })
    }

    /// The ZIP64 end record and its place, if the end record at `at` has one.
    fn zip64(file: &Extent, at: u64) -> Result<Option<(u64, [u8; LEN_64])>> {
        let Some(latest) = at.checked_sub((LOCATOR_LEN + LEN_64) as u64) else { return Ok(None) };
        let locator = file.slice(at - LOCATOR_LEN as u64..at).header::<LOCATOR_LEN>()?;
        if locator.starts_with(LOCATOR_MAGIC) {
            for start in [latest, u64_at(&locator, 8).min(latest)] {
                let record = file.slice(start..at).header::<LEN_64>()?;
                if record.starts_with(MAGIC_64) {
                    return Ok(Some((start, record)));
                }
            }
        }
        Ok(None)
    }
}

/// Appends the end records to a directory that starts at `offset`, with ZIP64 only if it needs it.
pub(super) fn append(
    directory: &mut Vec<u8>,
    count: u64,
    offset: u64,
    comment: &[u8],
    wide_records: bool,
) {
    let len = directory.len() as u64;
    let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX).to_le_bytes();
    let narrow_count = u16::try_from(count).unwrap_or(u16::MAX).to_le_bytes();
    // PhysicsFS reads a record's ZIP64 field only if the end records are ZIP64's too.
    if wide_records || count > u16::MAX.into() || len.max(offset) >= u32::MAX.into() {
        let [rest, count, len, start, end] =
            [LEN_64 as u64 - 12, count, len, offset, offset + len].map(u64::to_le_bytes);
        let versions_and_disks = [45, 0, 45, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        directory
            .extend([MAGIC_64, &rest, &versions_and_disks, &count, &count, &len, &start].concat());
        directory.extend([LOCATOR_MAGIC, &[0; 4], &end, &[1, 0, 0, 0]].concat());
    }
    let comment_len = (comment.len() as u16).to_le_bytes();
    directory.extend(
        [
            MAGIC,
            &[0; 4],
            &narrow_count,
            &narrow_count,
            &narrow(len),
            &narrow(offset),
            &comment_len,
            comment,
        ]
        .concat(),
    );
}
