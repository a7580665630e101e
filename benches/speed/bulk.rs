//! Work on the whole large archive.

use std::path::PathBuf;

use qkcore::bulk::{self, ExtractOptions};
use qkcore::{Archive, Context, Format};

use crate::table::{Ours, Table};
use crate::timing::{Arguments, command, qkc, runs};
use crate::workloads::archives::{self, LARGE, archive};
use crate::workloads::{self, objects};

/// Leaves nothing of an earlier run for the next one to wait for.
fn cleared_output() -> PathBuf {
    let folder = workloads::folder().join("output");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    command("sync", &[]);
    folder
}

fn timed(count: usize, job: &dyn Fn()) -> f64 {
    runs(count).after(|| drop(cleared_output()), job)
}

fn katsuba(count: usize, steps: &[Arguments]) -> Option<f64> {
    let tool = std::env::var_os("KATSUBA")?;
    Some(timed(count, &|| steps.iter().for_each(|step| command(&tool, step))))
}

fn from_c(job: &str, arguments: Arguments) -> Option<f64> {
    cleared_output();
    runs(1).c(job, arguments)
}

pub fn extract(table: &mut Table) {
    let (wad, out, types) = (archive(LARGE, Format::Kiwad), cleared_output(), objects::types());
    let extract = |context: &Context, json| {
        let root = Archive::open(context, &wad, &Default::default()).unwrap().root();
        assert!(
            bulk::extract(&root, &out, &ExtractOptions { json, ..Default::default() })
                .unwrap()
                .failures
                .is_empty()
        );
    };

    let ours = Ours::new(
        timed(2, &|| extract(&Context::new(), None)),
        from_c("extract", &[&wad, &out]),
        Some(timed(2, &|| qkc(&[&"extract", &wad, &"-o", &out]))),
    );
    let unpack: Arguments = &[&"wad", &"unpack", &wad, &"-o", &out];
    table.row("Extract large KIWAD", ours, &[("katsuba", katsuba(2, &[unpack]), Some(1.3))]);

    let rust = timed(2, &|| extract(&objects::context(), Some(Default::default())));
    let ours = Ours::new(
        rust,
        from_c("extract-json", &[&wad, &out, &types]),
        Some(timed(1, &|| qkc(&[&"extract", &wad, &"-o", &out, &"--json", &"--types", &types]))),
    );
    let decode: Arguments =
        &[&"op", &"-t", &types, &"de", &out.join("Root/Object/**/*.xml"), &"-o", &out.join("json")];
    table.row(
        "Extract it with every BINd file as JSON",
        ours,
        &[("katsuba", katsuba(2, &[unpack, decode]), Some(3.0))],
    );
    cleared_output();
}

pub fn pack(table: &mut Table) {
    let (folder, packed) = (archives::extracted(), cleared_output().join("packed.wad"));
    let size = || packed.metadata().map_or(f64::NAN, |packed| packed.len() as f64);
    let rust = timed(2, &|| {
        bulk::pack(&Context::new(), &folder, None, Some(Format::Kiwad))
            .unwrap()
            .export(&packed, &Default::default())
            .unwrap()
    });
    let (ours, our_size) = (
        Ours::new(
            rust,
            from_c("pack", &[&folder, &packed]),
            Some(timed(1, &|| qkc(&[&"pack", &folder, &"-o", &packed, &"--format", &"kiwad"]))),
        ),
        size(),
    );
    let peer = katsuba(1, &[&[&"wad", &"pack", &folder, &"-o", &packed]]);
    table.row(
        &format!("Pack a large folder ({:+.1}% in size)", (our_size / size() - 1.0) * 100.0),
        ours,
        &[("katsuba", peer, Some(5.0))],
    );
    cleared_output();
}

pub fn scan(table: &mut Table) {
    let (wad, types) = (archive(LARGE, Format::Kiwad), objects::types());
    let (root, options) = (
        || Archive::open(&objects::context(), &wad, &Default::default()).unwrap().root(),
        bulk::Options::default(),
    );
    let (zip, few) = (archive(LARGE, Format::Zip), runs(3));
    let unzip = ("`unzip -t`", Some(few.rust(|| command("unzip", &[&"-tq", &zip]))), None);
    let rust = few.rust(|| {
        assert!(bulk::check(&archives::open(&zip).root(), &options).unwrap().errors.is_empty())
    });
    table.row(
        "Check large PK3",
        Ours::new(rust, few.c("check", &[&zip]), few.qkc(&[&"check", &zip])),
        &[unzip],
    );
    let rust = few.rust(|| {
        assert!(
            !bulk::find(&root(), "m_behaviorName", Some("Behavior7"), &options)
                .unwrap()
                .found
                .is_empty()
        )
    });
    let by_command = few.qkc(&[&"find", &wad, &"m_behaviorName=Behavior7", &"--types", &types]);
    table.row(
        "Find by property in large KIWAD",
        Ours::new(
            rust,
            few.c("find", &[&wad, &"m_behaviorName", &"Behavior7", &types]),
            by_command,
        ),
        &[unzip],
    );
    let copy = cleared_output().join("copy.wad");
    std::fs::copy(&wad, &copy).unwrap();
    let cmp = few.rust(|| command("cmp", &[&wad, &copy]));
    let edited = archives::open(&copy);
    edited.root().put(&archives::some_names().1[0], "changed").unwrap();
    edited.save().unwrap();
    let rust = few.rust(|| {
        assert_eq!(bulk::diff(&root(), &archives::open(&copy).root(), &options).unwrap().len(), 1)
    });
    table.row(
        "Diff large KIWADs that differ in one entry",
        Ours::new(rust, few.c("diff", &[&wad, &copy]), few.differing(&wad, &copy)),
        &[("`cmp` of equal ones", Some(cmp), None)],
    );
    cleared_output();
}
