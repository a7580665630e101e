//! Fails each system call of a save in turn. `--nocapture` shows how many that were.
#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

mod seam;
#[allow(dead_code)]
#[path = "../api/support.rs"]
mod support;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use qkcore::{Archive, Context, ErrorKind, Format, Object, OpenOptions, SaveOptions, Wire, Work};
use seam::{Fault, with_fault};
use support::*;

const MAP: &str = include_str!("../../examples-c/sample/start.qkm");
const ONE_THREAD: SaveOptions =
    SaveOptions { format: None, compression_level: 1, work: Work { threads: 1, progress: None } };
const FAULTS: [Fault; 4] =
    [Fault::Once(libc::EIO), Fault::Once(libc::EINTR), Fault::Lasting(libc::ENOSPC), Fault::Short];

struct Case {
    context: Context,
    format: Format,
    old: Vec<u8>,
    folder: tempfile::TempDir,
}

impl Case {
    /// A file of each format. Archives hold QuArK files, an object and another archive.
    fn all() -> impl Iterator<Item = Self> {
        let context = sample_types();
        let object = context.new_instance("ClientObject").unwrap().encode(Wire::BIND).unwrap();
        // More than one step of the copy, the first of them aligned for the kernel's.
        let mut large = vec![0; 1_100_001];
        fastrand::Rng::with_seed(1).fill(&mut large);
        let map = parse(MAP);
        map.root().add_child("large").unwrap().set("Data", &large).unwrap();
        let binary = map.to_bytes(&to(Format::QuarkBinary)).unwrap();
        let inner = new(Format::Zip);
        inner.root().put("m.qkm", MAP).unwrap();
        Format::ALL.iter().map(move |&format| {
            let old = match format {
                Format::QuarkText => MAP.into(),
                Format::QuarkBinary => binary.clone(),
                Format::Bind => object.clone(),
                _ => {
                    let archive = new(format);
                    let files = [
                        binary.clone(),
                        bytes(&inner),
                        MAP.into(),
                        object.clone(),
                        b"bytes".into(),
                    ];
                    for (name, file) in
                        ["b.qkm", "in.zip", "m.qkm", "o.xml", "removed"].iter().zip(files)
                    {
                        archive.root().put(name, file).unwrap();
                    }
                    archive.to_bytes(&ONE_THREAD).unwrap()
                }
            };
            // In memory where possible, since a thousand syncs take long.
            let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
            Self { context: context.clone(), format, old, folder }
        })
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("file")
    }

    fn opened(&self) -> Archive {
        fs::write(self.path(), &self.old).unwrap();
        fs::set_permissions(self.path(), PermissionsExt::from_mode(0o600)).unwrap();
        let options = OpenOptions { format: Some(self.format), ..OpenOptions::default() };
        Archive::open(&self.context, self.path(), &options).unwrap()
    }

    /// Doing this twice is as doing it once. `held` gets an object that is removed.
    fn edit(&self, root: &Object, held: &mut Option<Object>) -> qkcore::Result<()> {
        let paths: &[_] = match self.format {
            Format::Bind => &[""],
            Format::QuarkText | Format::QuarkBinary => &["worldspawn:b"],
            _ => &["in.zip/m.qkm/worldspawn:b", "m.qkm/worldspawn:b", "o.xml"],
        };
        paths.iter().try_for_each(|path| root.at(path)?.set("m_debugName", "edited"))?;
        root.find("removed")?.map_or(Ok(()), |entry| held.insert(entry).remove().map(drop))
    }

    fn edited(&self) -> (Archive, Option<Object>) {
        let (archive, mut held) = (self.opened(), None);
        self.edit(&archive.root(), &mut held).unwrap();
        (archive, held)
    }

    #[track_caller]
    fn assert_holds(&self, expected: &[u8], when: &str) {
        assert!(fs::read(self.path()).unwrap() == expected, "wrong bytes {when}");
        assert_eq!(fs::read_dir(self.folder.path()).unwrap().count(), 1, "a file is left {when}");
        assert_eq!(self.path().metadata().unwrap().permissions().mode() & 0o777, 0o600, "{when}");
    }
}

/// Runs `trial` for each case and fault at each call, until it says that no call was left to strike.
fn at_each_call(
    title: &str,
    trial: impl Fn(&Case, &[u8], usize, Fault) -> Option<&'static str>,
) -> BTreeMap<&'static str, usize> {
    let mut struck = BTreeMap::new();
    for case in Case::all() {
        let new = case.edited().0.to_bytes(&ONE_THREAD).unwrap();
        assert!(new != case.old);
        for fault in FAULTS {
            for call in (0..).map_while(|passing| trial(&case, &new, passing, fault)) {
                *struck.entry(call).or_default() += 1;
            }
        }
    }
    println!("{title}: {} faults: {struck:?}", struck.values().sum::<usize>());
    struck
}

#[test]
fn a_failed_save_leaves_the_old_file_and_can_be_repeated() {
    let struck = at_each_call("saving", |case, new, passing, fault| {
        let (archive, held) = case.edited();
        let (saved, call) = with_fault(passing, fault, || archive.save_with(&ONE_THREAD));
        let when =
            format!("in {} after {fault:?} at call {passing}, {call:?}: {saved:?}", case.format);
        case.assert_holds(if saved.is_ok() { new } else { &case.old }, &when);
        assert_eq!(archive.root().is_modified(), saved.is_err(), "{when}");
        assert!(saved.is_ok() || fault != Fault::Short, "{when}");
        archive.save_with(&ONE_THREAD).expect(&when);
        case.assert_holds(new, &when);
        assert!(held.is_none_or(|held| held.content().expect(&when) == "bytes"));
        call
    });
    let calls = "copy_file_range fchmod flock fsync open64 pread64 rename statx write";
    assert!(struck.into_keys().eq(calls.split(' ')), "a call gets past the seam");
}

#[test]
fn a_failed_read_while_editing_changes_nothing_in_the_saved_file() {
    at_each_call("editing", |case, new, passing, fault| {
        let (archive, mut held) = (case.opened(), None);
        let (_, call) = with_fault(passing, fault, || case.edit(&archive.root(), &mut held));
        let when = format!("in {} after {fault:?} at call {passing}, {call:?}", case.format);
        case.edit(&archive.root(), &mut held)
            .and_then(|()| archive.save_with(&ONE_THREAD))
            .expect(&when);
        case.assert_holds(new, &when);
        call
    });
}

#[test]
fn a_failed_read_while_opening_is_never_taken_for_another_format() {
    at_each_call("opening", |case, _, passing, fault| {
        let expected = case.opened();
        let open = || Archive::open(&case.context, case.path(), &OpenOptions::default());
        let (opened, call) = with_fault(passing, fault, open);
        match opened {
            Ok(archive) => assert_eq!(
                (archive.format(), archive.root().child_count().unwrap()),
                (case.format, expected.root().child_count().unwrap())
            ),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Io, "{error}"),
        }
        call
    });
}

#[test]
fn no_failure_lets_a_save_overwrite_someone_elses() {
    at_each_call("saving over another's save", |case, _, passing, fault| {
        let (archive, _held) = case.edited();
        qkcore::replace_file(case.path(), b"theirs").unwrap();
        let (saved, call) = with_fault(passing, fault, || archive.save_with(&ONE_THREAD));
        case.assert_holds(b"theirs", &format!("after {fault:?} at call {passing}: {saved:?}"));
        call
    });
}

#[test]
fn a_save_can_be_cancelled_at_each_report() {
    let mut cancelled = 0;
    for case in Case::all() {
        let (archive, _held) = case.edited();
        let new = archive.to_bytes(&ONE_THREAD).unwrap();
        for passing in 0.. {
            let left = Cell::new(passing);
            let progress = |_, _| match left.replace(left.get() - 1) {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            };
            let work = Work { threads: 1, progress: Some(&progress) };
            match archive.save_with(&SaveOptions { work, ..ONE_THREAD }) {
                Ok(()) if passing > 0 => break,
                saved => refused(saved, ErrorKind::Cancelled, &[]),
            }
            case.assert_holds(&case.old, "after cancelling");
            cancelled += 1;
        }
        case.assert_holds(&new, "at last");
    }
    println!("cancelled: {cancelled} saves");
}
