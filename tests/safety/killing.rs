//! Kills real processes that save, and lets two race. The child is this program, running `saver`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use qkcore::{ErrorKind, Format};

use crate::support::*;

/// Adds an entry, says so, and saves when its input ends.
#[test]
#[ignore = "the other tests run it as a process"]
fn saver() {
    let (Some(path), Ok(entry)) = (std::env::var_os("SAVER_FILE"), std::env::var("SAVER_ENTRY"))
    else {
        return;
    };
    let archive = open(path);
    archive.root().put(entry, "new").unwrap();
    std::io::stderr().write_all(b"ready\n").unwrap();
    std::io::stdin().read_line(&mut String::new()).unwrap();
    if let Err(error) = archive.save() {
        assert_eq!(error.kind(), ErrorKind::SourceChanged);
        std::process::exit(REFUSED);
    }
}

const REFUSED: i32 = 3;

fn ready_saver(path: &Path, entry: &str) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--ignored", "--exact", "killing::saver"])
        .env("SAVER_FILE", path)
        .env("SAVER_ENTRY", entry);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(
        BufReader::new(child.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap() == "ready")
    );
    child
}

fn pak(megabytes: usize) -> Vec<u8> {
    let (pak, mut contents) = (new(Format::Pak), vec![0; megabytes << 20]);
    fastrand::Rng::with_seed(1).fill(&mut contents);
    pak.root().put("large", contents).unwrap();
    bytes(&pak)
}

#[test]
fn a_killed_save_leaves_the_file_wholly_old_or_wholly_new() {
    let megabytes = std::env::var("QKCORE_KILL_MB").map_or(4, |size| size.parse().unwrap());
    let (folder, old) = (tempfile::tempdir().unwrap(), pak(megabytes));
    let path = folder.path().join("pak0.pak");
    let restore = || qkcore::replace_file(&path, &old).unwrap();
    restore();
    let (mut whole, started) = (ready_saver(&path, "added"), Instant::now());
    assert!(whole.wait().unwrap().success());
    let (duration, new) = (started.elapsed(), std::fs::read(&path).unwrap());
    restore();
    let (mut finished, mut interrupted) = (0, 0);
    for moment in 0..200 {
        let mut child = ready_saver(&path, "added");
        drop(child.stdin.take());
        std::thread::sleep(duration * moment / 200);
        child.kill().and_then(|()| child.wait()).unwrap();
        let now = std::fs::read(&path).unwrap();
        assert!(now == old || now == new, "lost at moment {moment}");
        for file in std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()) {
            if file != path {
                interrupted += 1;
                std::fs::remove_file(file).unwrap();
            }
        }
        if now == new {
            finished += 1;
            restore();
        }
    }
    println!(
        "200 kills of a {megabytes} MB save: {interrupted} while writing, {finished} after the rename"
    );
    assert!(interrupted > 0 && new != old);
}

#[test]
fn of_two_processes_that_save_at_once_one_is_refused() {
    let (folder, old) = (tempfile::tempdir().unwrap(), pak(1));
    let path = folder.path().join("pak0.pak");
    for _ in 0..25 {
        std::fs::write(&path, &old).unwrap();
        let mut savers = ["first", "second"].map(|entry| ready_saver(&path, entry));
        savers.iter_mut().for_each(|saver| drop(saver.stdin.take()));
        let winner = match savers.map(|mut saver| saver.wait().unwrap().code().unwrap()) {
            [0, REFUSED] => "first",
            [REFUSED, 0] => "second",
            other => panic!("{other:?}"),
        };
        assert_eq!(open(&path).root().at(winner).unwrap().content().unwrap(), "new");
    }
}
