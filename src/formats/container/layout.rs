//! Fits the changes into the old file. Everything that is not cut out is copied, so physical order,
//! gaps and shared data all stay.

use std::ops::Range;

use super::{COMPRESSION, Container, Data, Member, NewArchive, codec_name};
use crate::error::Result;
use crate::formats::{Output, Writer};
use crate::model::{Directory, Stored};
use crate::source::{Packed, Splice};

/// A range of the old file, and what takes its place.
struct Cut {
    old: Range<u64>,
    new: Filling,
    /// Where that is in the new file.
    placed: Range<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Filling {
    Header,
    /// A directory that comes before the data.
    Front,
    Member(usize),
    Directory,
    Nothing,
}

fn cut(old: Range<u64>, new: Filling) -> Cut {
    Cut { old, new, placed: 0..0 }
}

pub(super) fn lay_out(
    format: &dyn Container,
    mut archive: NewArchive,
    writer: &mut dyn Writer,
) -> Result<Output> {
    let traits = format.traits();
    let mut cuts = cuts(format, &archive)?;
    let (mut old_at, mut new_at, mut directory_offset) = (0, 0, 0);
    let mut outputs = Vec::new();
    for cut in &mut cuts {
        new_at += cut.old.start.saturating_sub(old_at);
        let len = match cut.new {
            Filling::Header => traits.header_len,
            Filling::Front | Filling::Directory => {
                directory_offset = new_at;
                format.directory_len(&archive)?
            }
            Filling::Member(index) => {
                archive.members[index].offset = new_at;
                outputs
                    .push_mut(entry(format, &mut archive.members[index], archive.old, writer))
                    .rope
                    .len()
            }
            Filling::Nothing => 0,
        };
        cut.placed = new_at..new_at + len;
        (old_at, new_at) = (old_at.max(cut.old.end), cut.placed.end);
    }
    if let Some(old) = archive.old {
        follow_offsets(&mut archive.members, old, &cuts);
    }

    let (mut header, mut directory) = format.finish(&archive, directory_offset)?;
    let (mut output, mut outputs) = (Output::default(), outputs.into_iter());
    let mut splice = archive.old.map(|old| Splice::new(&old.file, 0));
    for cut in cuts {
        if let Some(splice) = &mut splice {
            splice.skip(cut.old, &mut output.rope);
        }
        match cut.new {
            Filling::Header => output.rope.write_vec(std::mem::take(&mut header)),
            Filling::Front | Filling::Directory => {
                output.rope.write_vec(std::mem::take(&mut directory))
            }
            Filling::Member(_) => output.append(outputs.next().unwrap_or_default()),
            Filling::Nothing => {}
        }
    }
    Ok(output)
}

/// A changed entry's local header, data and padding.
fn entry(
    format: &dyn Container,
    member: &mut Member,
    old: Option<&Directory>,
    writer: &dyn Writer,
) -> Output {
    let (traits, mut output) = (format.traits(), Output::default());
    if let Some(data) = member.data() {
        output.rope.write_vec(format.local_header(member, data, old));
    }
    let Some(change) = &mut member.change else { return output };
    let Some(Data { output: stored, codec, size, checksum, .. }) = &mut change.data else {
        return output;
    };
    if let (Some(node), Some(extent)) = (&change.node, writer.stand_in()) {
        let fields =
            change.fields.clone().with(COMPRESSION, codec_name(*codec)).only(traits.entry_fields);
        stored.place(
            node,
            0,
            Stored::File(Packed::new(extent, *codec, *size, *checksum)),
            Some(fields),
        );
    }
    output.append(std::mem::take(stored));
    let len = output.rope.len();
    output.rope.write(&[0; 8][..(len.next_multiple_of(traits.alignment) - len) as usize]);
    output
}

/// In the order of the file, ending with an empty one at its end.
fn cuts(format: &dyn Container, archive: &NewArchive) -> Result<Vec<Cut>> {
    let traits = format.traits();
    let directory = if traits.directory_first { Filling::Front } else { Filling::Directory };
    let with_data =
        archive.members.iter().enumerate().filter(|(_, member)| member.data().is_some());
    let Some(old) = archive.old else {
        let mut cuts = vec![cut(0..0, Filling::Header), cut(0..0, directory)];
        cuts.extend(with_data.map(|(index, _)| cut(0..0, Filling::Member(index))));
        cuts.sort_by_key(|cut| cut.new);
        return Ok(cuts);
    };

    let mut stays = vec![false; old.paths.len()];
    let mut data_end = 0;
    for record in archive
        .members
        .iter()
        .filter(|member| member.data().is_none())
        .filter_map(|member| member.record)
    {
        stays[record as usize] = true;
        let range = old.records.stated_range(old, record);
        if !range.is_empty() && range.end <= old.file.len() {
            data_end = data_end.max(range.end);
        }
    }
    let mut leaving = Vec::new();
    for record in (0..old.root()).filter(|&record| !stays[record as usize]) {
        leaving.push(old.own_range(record)?);
    }
    let leaving = union(leaving);
    // Only a local header says how long its path and its extra fields are.
    let unstated = if traits.local_headers { 2 * u64::from(u16::MAX) } else { 0 };
    let mut shared = vec![0..traits.header_len, old.place.clone()];
    for record in (0..old.root()).filter(|&record| stays[record as usize]) {
        let kept = old.records.stated_range(old, record);
        let next_leaving = leaving.get(leaving.partition_point(|gone| gone.end <= kept.start));
        if !kept.is_empty() && next_leaving.is_some_and(|gone| gone.start < kept.end + unstated) {
            shared.push(old.own_range(record)?);
        }
    }
    let freed = subtract(leaving, union(shared));

    // New data goes before a directory that ends the data, and otherwise last.
    let end = old.file.len();
    let before_directory =
        traits.local_headers || !traits.directory_first && data_end <= old.place.start;
    let append_at = if before_directory { old.place.start } else { end };
    let mut cuts = vec![
        cut(0..traits.header_len, Filling::Header),
        cut(old.place.clone(), directory),
        cut(end..end, Filling::Nothing),
    ];
    for (index, member) in with_data {
        let own =
            member.record.map(|record| old.own_range(record)).transpose()?.map(|own| own.start);
        let is_free = |at: &u64| {
            freed
                .get(freed.partition_point(|free| free.end <= *at))
                .is_some_and(|free| free.contains(at))
        };
        let at = own.filter(is_free).unwrap_or(append_at);
        cuts.push(cut(at..at, Filling::Member(index)));
    }
    cuts.extend(freed.into_iter().map(|range| cut(range, Filling::Nothing)));
    cuts.sort_by_key(|cut| (cut.old.start, cut.new));
    Ok(cuts)
}

/// The same bytes, as sorted ranges that do not touch.
fn union(mut ranges: Vec<Range<u64>>) -> Vec<Range<u64>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let joins = next.start <= last.end;
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
    ranges
}

/// Both lists come from [`union`].
fn subtract(leaving: Vec<Range<u64>>, staying: Vec<Range<u64>>) -> Vec<Range<u64>> {
    let (mut freed, mut staying, mut at) = (Vec::new(), staying.into_iter().peekable(), 0);
    for gone in leaving {
        at = gone.start.max(at);
        while let Some(kept) = staying.next_if(|kept| kept.start < gone.end) {
            freed.push(at..kept.start);
            at = at.max(kept.end);
        }
        freed.push(at..gone.end);
    }
    freed.retain(|range| !range.is_empty());
    freed
}

/// Gives the members that stay the offsets that their bytes have moved to.
fn follow_offsets(members: &mut [Member], old: &Directory, cuts: &[Cut]) {
    // For each cut: where copying goes on in the old file, and in the new one.
    let mut old_at = 0;
    let resume = |cut: &Cut| {
        old_at = cut.old.end.max(old_at);
        (old_at, cut.placed.end)
    };
    let resumes: Vec<_> = cuts.iter().map(resume).collect();
    let new_len = cuts.last().map_or(0, |last| last.placed.end);
    for member in members.iter_mut().filter(|member| member.data().is_none()) {
        let Some(range) = member.record.map(|record| old.records.stated_range(old, record)) else {
            continue;
        };
        let (old_at, new_at) =
            resumes[cuts.partition_point(|cut| cut.old.start <= range.start) - 1];
        let moved = new_at + range.start.saturating_sub(old_at);
        let len = range.end - range.start;
        member.offset = match range.end <= old.file.len() {
            // An empty entry may state any offset.
            _ if len == 0 && (range.start == 0 || range.start > old.file.len()) => range.start,
            true => moved,
            // A damaged entry must not come to point at someone else's bytes.
            false if range.start > old.file.len() => range.start.max(new_len),
            false if moved + len > new_len => moved,
            false => new_len,
        };
    }
}
