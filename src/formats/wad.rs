//! The texture WADs of Quake and Half-Life: a flat list of typed lumps.

use std::ops::Range;

use super::container::{Container, NewArchive, Traits, warn_of_limits};
use super::{pak, put_u32, u32_at, until_nul};
use crate::error::Result;
use crate::model::{Case, Directory, Fields, NameRules, Records, Span};
use crate::source::{Extent, Packed};

const RECORD_LEN: usize = 32;
const TYPE_AT: usize = 12;
const NAME_AT: usize = 16;
const TYPE: &str = "type";

pub(super) struct Wad {
    this: &'static Self,
    magic: &'static [u8; 4],
    /// The types of lumps that start with their own name. New lumps get the first.
    texture_types: &'static [u8],
}

pub(super) static WAD2: Wad = Wad { this: &WAD2, magic: b"WAD2", texture_types: b"D" };
pub(super) static WAD3: Wad = Wad { this: &WAD3, magic: b"WAD3", texture_types: b"C@" };

fn record(directory: &Directory, entry: u32) -> &[u8] {
    &directory.bytes[entry as usize * RECORD_LEN..][..RECORD_LEN]
}

impl Wad {
    fn lump_type(&self, fields: &Fields) -> Result<u8> {
        Ok(fields.parse(TYPE)?.unwrap_or(self.texture_types[0]))
    }
}

impl Records for Wad {
    fn rules(&self) -> NameRules {
        NameRules { case: Case::Ignored, folders: false, zip_paths: false, last_wins: false }
    }

    fn size(&self, directory: &Directory, entry: u32) -> u64 {
        u32_at(record(directory, entry), 4).into()
    }

    fn stated_range(&self, directory: &Directory, entry: u32) -> Range<u64> {
        let start = u64::from(u32_at(record(directory, entry), 0));
        start..start + self.size(directory, entry)
    }

    fn own_range(&self, directory: &Directory, entry: u32) -> Result<Range<u64>> {
        pak::padded(directory, self.stated_range(directory, entry))
    }

    fn packed(&self, directory: &Directory, entry: u32) -> Result<Packed> {
        directory.data(self.stated_range(directory, entry)).map(Packed::plain)
    }

    fn fields(&self, directory: &Directory, entry: u32) -> Fields {
        Fields::default().with(TYPE, record(directory, entry)[TYPE_AT].to_string())
    }
}

impl Container for Wad {
    fn traits(&self) -> &Traits {
        &Traits { name: "WAD", longest_path: 15, entry_fields: &[TYPE], ..pak::TRAITS }
    }

    fn claims(&self, head: &[u8]) -> bool {
        head.starts_with(self.magic)
    }

    fn read(&self, file: &Extent) -> Result<Directory> {
        let header = file.header::<12>()?;
        let len = u64::from(u32_at(&header, 4)) * RECORD_LEN as u64;
        let (place, bytes) = Directory::read(file, 12, u32_at(&header, 8).into(), len)?;
        let name = |(index, record): (usize, &[u8])| Span {
            start: (index * RECORD_LEN + NAME_AT) as u32,
            len: until_nul(&record[NAME_AT..]).len() as u32,
        };
        let names = bytes.chunks_exact(RECORD_LEN).enumerate().map(name).collect();
        Ok(Directory::new(self.this, file, place, bytes, names))
    }

    fn check_fields(&self, fields: &Fields) -> Result<()> {
        self.lump_type(fields).map(drop)
    }

    fn directory_len(&self, archive: &NewArchive) -> Result<u64> {
        Ok((archive.members.len() * RECORD_LEN) as u64)
    }

    fn finish(&self, archive: &NewArchive, directory_offset: u64) -> Result<(Vec<u8>, Vec<u8>)> {
        let mut directory = crate::source::buffer(self.directory_len(archive)?)?;
        for (member, new) in archive.members.iter().zip(directory.chunks_exact_mut(RECORD_LEN)) {
            if let Some((old, index)) = archive.old.zip(member.record) {
                new.copy_from_slice(record(old, index));
            }
            member.put_path(&mut new[NAME_AT..]);
            put_u32(new, 0, member.offset);
            if let Some(change) = &member.change {
                new[TYPE_AT] = self.lump_type(&change.fields)?;
            }
            if let Some(data) = member.data().filter(|data| !data.is_old) {
                put_u32(new, 4, data.size);
                put_u32(new, 8, data.size);
                new[TYPE_AT + 1..NAME_AT].fill(0);
            }
        }
        let mut header = [&self.magic[..], &[0; 8]].concat();
        put_u32(&mut header, 4, archive.members.len() as u64);
        put_u32(&mut header, 8, directory_offset);
        Ok((header, directory))
    }

    fn engine_warnings(&self, paths: &[&[u8]]) -> Vec<String> {
        warn_of_limits(paths, "the engine", usize::MAX, 15)
    }

    fn renamed_head(
        &self,
        fields: &Fields,
        head: &[u8],
        old: &[u8],
        new: &[u8],
    ) -> Option<Vec<u8>> {
        // The type is not to be trusted alone: Quake's CONCHARS has a texture's, and no name.
        let is_texture = self.texture_types.contains(&self.lump_type(fields).ok()?);
        let inner = until_nul(head.get(..16)?);
        (is_texture && inner.eq_ignore_ascii_case(old) && new.len() < 16)
            .then(|| [new, &[0; 16][new.len()..]].concat())
    }
}
