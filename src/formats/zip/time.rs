//! MS-DOS times, as text.

/// 1980-01-01. New entries get it, so that the same input gives the same archive.
pub(super) const EARLIEST: u32 = 1 << 21 | 1 << 16;

pub(super) fn to_text(time: u32) -> String {
    let part = |shift: u32, bits: u32| time >> shift & ((1 << bits) - 1);
    let (year, month, day) = (1980 + part(25, 7), part(21, 4), part(16, 5));
    format!("{year}-{month:02}-{day:02} {:02}:{:02}:{:02}", part(11, 5), part(5, 6), part(0, 5) * 2)
}

/// Takes all that [`to_text`] gives, also where no calendar has it: real archives do.
pub(super) fn from_text(text: &[u8]) -> Option<u32> {
    let parts = str::from_utf8(text).ok()?.split(['-', ' ', ':']).map(|part| part.parse().ok());
    let [year, month, day, hour, minute, second]: [u32; 6] =
        parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let time = (year.checked_sub(1980)? << 25)
        | (month << 21)
        | (day << 16)
        | (hour << 11)
        | (minute << 5)
        | (second / 2);
    (to_text(time).as_bytes() == text).then_some(time)
}
