//! Entry paths as file names that every system can hold and tell apart, and back.
//!
//! | In a file name | Stands for |
//! |---|---|
//! | `%XX` | a byte that some system forbids there |
//! | `%~N` | nothing: it tells this name from another, or fills an empty one |
//! | `%+` ending a folder's name | the name goes on in that folder, being too long for one |

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::sidecar;

const LONGEST_PART: usize = 200;
const GOES_ON: &str = "%+";

/// Windows takes these for devices, with any extension.
fn is_reserved(name: &[u8]) -> bool {
    let stem = name.split(|&byte| byte == b'.').next().unwrap_or(name).trim_ascii_end();
    let is =
        |start: &[u8], names: &[&[u8]]| names.iter().any(|name| start.eq_ignore_ascii_case(name));
    let is_numbered = stem.split_at_checked(3).is_some_and(|(start, digit)| {
        is(start, &[b"COM", b"LPT"]) && matches!(digit, [b'0'..=b'9'] | [0xC2, 0xB2 | 0xB3 | 0xB9])
    });
    is_numbered
        || is(stem, &[b"CON", b"PRN", b"AUX", b"NUL", b"CONIN$", b"CONOUT$"])
        || is(name, &[sidecar::NAME.as_bytes()])
}

fn escape(name: &[u8]) -> String {
    let is_usual = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    if name.iter().all(is_usual) && !name.ends_with(b".") && !is_reserved(name) {
        return String::from_utf8_lossy(name).into();
    }
    let (mut escaped, mut at) = (String::with_capacity(name.len()), 0);
    let encode = |escaped: &mut String, bytes: &[u8]| {
        escaped.extend(bytes.iter().map(|&byte| percent_encoding::percent_encode_byte(byte)))
    };
    for chunk in name.utf8_chunks() {
        for character in chunk.valid().chars() {
            let is_forbidden = match name[at..] {
                [b'%', b'~' | b'+', ..] | [b'.' | b' '] => true,
                [b'%', high, low, ..] => high.is_ascii_hexdigit() && low.is_ascii_hexdigit(),
                _ => {
                    character.is_control()
                        || r#"<>:"/\|?*"#.contains(character)
                        || at == 0 && is_reserved(name)
                }
            };
            if is_forbidden {
                encode(&mut escaped, &name[at..at + character.len_utf8()])
            } else {
                escaped.push(character)
            }
            at += character.len_utf8();
        }
        encode(&mut escaped, chunk.invalid());
        at += chunk.invalid().len();
    }
    escaped
}

/// The name that a file's name stands for, and its number. One that [`escape`] would not have
/// made, such as a user's own `a%20b`, stands for itself.
fn unescape(name: &[u8]) -> (Cow<'_, [u8]>, u64) {
    if !name.contains(&b'%') {
        return (name.into(), 0);
    }
    let numbered = memchr::memmem::rfind(name, b"%~").and_then(|at| {
        let digits = name[at + 2..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let number = str::from_utf8(&name[at + 2..][..digits]).ok()?.parse().ok()?;
        Some(([&name[..at], &name[at + 2 + digits..]].concat(), number))
    });
    let (escaped, number) = numbered.unwrap_or_else(|| (name.into(), 0));
    let plain: Vec<_> = percent_encoding::percent_decode(&escaped).collect();
    if escape(&plain).as_bytes() == escaped { (plain.into(), number) } else { (name.into(), 0) }
}

/// The entry path of a file, from the parts of its path below the folder. With it comes what
/// orders duplicates.
pub(super) fn entry_path<'a>(parts: impl Iterator<Item = &'a [u8]>) -> (Vec<u8>, u64) {
    let (mut names, mut pending, mut last_number) = (Vec::new(), Vec::new(), 0);
    let mut parts = parts.peekable();
    while let Some(part) = parts.next() {
        match part.strip_suffix(GOES_ON.as_bytes()).filter(|_| parts.peek().is_some()) {
            Some(start) => pending.extend_from_slice(start),
            None => {
                pending.extend_from_slice(part);
                let (name, number) = unescape(&pending);
                names.push(name.into_owned());
                last_number = number;
                pending.clear();
            }
        }
    }
    (names.join(&b'/'), last_number)
}

/// Hands out the paths of one extraction.
#[derive(Default)]
pub(super) struct FileNames {
    /// By the path in the archive.
    folders: HashMap<Vec<u8>, String>,
    /// In lower case.
    taken: HashSet<String>,
    last_numbers: HashMap<String, u64>,
    /// Every folder that the paths need, parents first.
    pub needed: Vec<String>,
}

impl FileNames {
    /// A free path for `name` in `folder`. It is also free with `extension` added.
    fn claim(&mut self, folder: &str, name: &[u8], extension: &str) -> String {
        let escaped = escape(name);
        let (stem, suffix) =
            escaped.split_at(escaped.rfind('.').filter(|&dot| dot > 0).unwrap_or(escaped.len()));
        let (mut name, mut number) =
            (if escaped.is_empty() { "%~0".into() } else { escaped.clone() }, None);
        loop {
            let key = [folder, &name].concat().to_lowercase();
            let extended = (!extension.is_empty()).then(|| key.clone() + extension);
            if !self.taken.contains(&key)
                && extended.iter().all(|extended| !self.taken.contains(extended))
            {
                self.taken.extend(extended.into_iter().chain([key]));
                return self.shortened(folder, &name);
            }
            let last = self.last_numbers.entry(number.get_or_insert(key).clone()).or_default();
            *last += 1;
            name = format!("{stem}%~{last}{suffix}");
        }
    }

    fn shortened(&mut self, folder: &str, mut name: &str) -> String {
        let mut path = folder.to_owned();
        while name.len() > LONGEST_PART + 24 {
            let start;
            (start, name) = name.split_at(name.floor_char_boundary(LONGEST_PART));
            path = [&path, start, GOES_ON].concat();
            self.needed.push(path.clone());
            path.push('/');
        }
        path + name
    }

    /// The path of a folder of the archive, ending in `/`.
    pub fn folder(&mut self, path: &[u8]) -> String {
        if let Some(known) = self.folders.get(path) {
            return known.clone();
        }
        let (mut made, mut start) = (String::new(), 0);
        for end in memchr::memchr_iter(b'/', path).chain([path.len()]) {
            made = match self.folders.get(&path[..end]) {
                Some(known) => known.clone(),
                None => {
                    let new = self.claim(&made, &path[start..end], "");
                    self.needed.push(new.clone());
                    self.folders.entry(path[..end].into()).or_insert(new + "/").clone()
                }
            };
            start = end + 1;
        }
        made
    }

    /// The path of an entry, relative to the target folder.
    pub fn file(&mut self, path: &[u8], has_folders: bool, extension: &str) -> String {
        match memchr::memrchr(b'/', path).filter(|_| has_folders) {
            Some(last) => {
                let folder = self.folder(&path[..last]);
                self.claim(&folder, &path[last + 1..], extension)
            }
            None => self.claim("", path, extension),
        }
    }
}
