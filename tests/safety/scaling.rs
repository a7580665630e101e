//! Awkward shapes. As a test this checks results; `measure` prints how time grows.

use qkcore::{Archive, Format, Object, bulk};

use crate::support::*;

/// Saves, reopens, edits the end, and saves again.
fn reworked(file: &Archive, edit: impl Fn(&Object)) -> Object {
    let reopened = parse(bytes(file));
    reopened.root().load_all().unwrap();
    edit(&reopened.root());
    parse(bytes(&reopened)).root()
}

fn siblings(format: Format, count: usize, name: impl Fn(usize) -> String) {
    let file = new(format);
    (0..count).for_each(|index| drop(file.root().add_child(name(index)).unwrap()));
    let root = reworked(&file, |root| root.child(count - 1).unwrap().unwrap().rename("z").unwrap());
    assert_eq!(root.child_count().unwrap(), count);
    for child in root.children().unwrap() {
        assert!(root.at(child.path()).unwrap() == child);
    }
}

fn specifics(format: Format, count: usize) {
    let file = new(format);
    (0..count).for_each(|index| file.root().add(format!("k{index}"), "v").unwrap());
    let root = reworked(&file, |root| root.set("last", "v").unwrap());
    assert_eq!(root.specifics().unwrap().len(), count + 1);
}

fn choice_lists(count: usize) {
    let file = parse(format!("QQRKSRC1{{{}}}", "c = (\"a\":\"b\")\n".repeat(count)));
    let root = reworked(&file, |root| root.set("last", "v").unwrap());
    assert_eq!(root.specifics().unwrap().len(), 2 * count + 1);
}

fn edits(count: usize) {
    let root = new(Format::QuarkText).root();
    (1..=count).for_each(|turn| root.set("k", turn.to_string()).unwrap());
    assert_eq!(root.get_int("k").unwrap(), Some(count));
}

/// Each entry of a PAK lies outside the file.
fn errors(count: usize) {
    let record = [&b"same"[..], &[0; 52], &[0xFF; 8]].concat();
    let header = [*b"PACK", 12u32.to_le_bytes(), (64 * count as u32).to_le_bytes()].concat();
    let options = qkcore::OpenOptions { format: Some(Format::Pak), ..Default::default() };
    let pak =
        Archive::from_bytes(&Default::default(), [header, record.repeat(count)].concat(), &options);
    assert_eq!(bulk::check(&pak.unwrap().root(), &Default::default()).unwrap().errors.len(), count);
}

fn entries(format: Format, count: usize) {
    let (file, path) = (new(format), |index| format!("d{}/e{index}.ogg", index % 1000));
    for index in 0..count {
        file.root()
            .put(path(index), "contents")
            .unwrap()
            .set_entry_field("compression", "store")
            .unwrap();
    }
    let root = reworked(&file, |root| drop(root.put("added", "").unwrap()));
    (0..count).for_each(|index| {
        assert!(root.entry(path(index)).unwrap().unwrap().content().unwrap() == "contents")
    });
}

/// A name, the largest size to measure, and the work.
type Shape = (&'static str, usize, fn(usize));

const SHAPES: &[Shape] = &[
    ("siblings, binary", 1_000_000, |count| {
        siblings(Format::QuarkBinary, count, |index| format!("n{index}"))
    }),
    ("siblings of one name, text", 1_000_000, |count| {
        siblings(Format::QuarkText, count, |_| "n".into())
    }),
    ("entries of one name, PAK", 1_000_000, |count| siblings(Format::Pak, count, |_| "n".into())),
    ("specifics, binary", 1_000_000, |count| specifics(Format::QuarkBinary, count)),
    ("specifics, text", 1_000_000, |count| specifics(Format::QuarkText, count)),
    ("choice lists", 1_000_000, choice_lists),
    ("edits to one value", 1_000_000, edits),
    ("damaged entries of one name", 1_000_000, errors),
    ("entries, KIWAD", 1_500_000, |count| entries(Format::Kiwad, count)),
    ("entries, ZIP", 1_500_000, |count| entries(Format::Zip, count)),
];

#[test]
fn each_shape_gives_the_right_result() {
    SHAPES.iter().for_each(|(_, _, work)| work(5000));
}

/// Each size of each shape runs in a process of its own, whose processor time and peak are its own.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "a measurement; see docs/limits.md"]
fn measure() {
    let Ok(job) = std::env::var("SCALING_JOB") else {
        for job in 0..2 * SHAPES.len() {
            let mut command = std::process::Command::new(std::env::current_exe().unwrap());
            command
                .args(["--ignored", "--nocapture", "scaling::measure"])
                .env("SCALING_JOB", job.to_string());
            assert!(command.stdout(std::process::Stdio::null()).status().unwrap().success());
        }
        return;
    };
    let job: usize = job.parse().unwrap();
    let (name, largest, work) = SHAPES[job / 2];
    let count = largest / [10, 1][job % 2];
    work(count);
    let [status, times] = ["status", "stat"]
        .map(|file| std::fs::read_to_string(format!("/proc/self/{file}")).unwrap());
    let kilobytes: usize =
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
    let user_and_system = times.split(' ').skip(13).take(2);
    let hundredths: f64 = user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum();
    eprintln!("{name}: {count}: {:.2} s, {} MB", hundredths / 100.0, kilobytes >> 10);
}
