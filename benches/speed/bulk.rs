//! Work on the whole large archive.

use std::path::Path;

use qkcore::bulk::{self, ExtractOptions};
use qkcore::{Archive, Context, Format};

use crate::timing::{Arguments, Ours, command, qkc, row, runs};
use crate::workloads::archives::{self, LARGE, archive};
use crate::workloads::{self, objects};

/// Leaves nothing of an earlier run for the next one to wait for.
fn clear(folder: &Path) {
    let _ = std::fs::remove_dir_all(folder);
    std::fs::create_dir(folder).unwrap();
    command("sync", &[]);
}

pub fn all() {
    let (wad, out, types) =
        (archive(LARGE, Format::Kiwad), workloads::folder().join("output"), objects::types());
    let timed = |count, job: &dyn Fn()| runs(count).after(|| clear(&out), job);
    let katsuba = |count, steps: &[Arguments]| {
        std::env::var_os("KATSUBA")
            .map(|tool| timed(count, &|| steps.iter().for_each(|step| command(&tool, step))))
    };
    let from_c = |job, arguments: Arguments| {
        clear(&out);
        runs(1).c(job, arguments)
    };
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
        timed(3, &|| extract(&Context::new(), None)),
        from_c("extract", &[&wad, &out]),
        Some(timed(3, &|| qkc(&[&"extract", &wad, &"-o", &out]))),
    );
    let unpack: Arguments = &[&"wad", &"unpack", &wad, &"-o", &out];
    row("Extract large KIWAD", ours, &[("katsuba", katsuba(3, &[unpack]), Some(1.3))]);

    let rust = timed(1, &|| extract(&objects::context(), Some(Default::default())));
    let ours = Ours::new(
        rust,
        from_c("extract-json", &[&wad, &out, &types]),
        Some(timed(1, &|| qkc(&[&"extract", &wad, &"-o", &out, &"--json", &"--types", &types]))),
    );
    let decode: Arguments =
        &[&"op", &"-t", &types, &"de", &out.join("Root/Object/**/*.xml"), &"-o", &out.join("json")];
    row(
        "The same, with every BINd file as JSON",
        ours,
        &[("katsuba", katsuba(1, &[unpack, decode]), Some(3.0))],
    );

    let (folder, packed) = (archives::extracted(), out.join("packed.wad"));
    let size = || packed.metadata().map_or(f64::NAN, |packed| packed.len() as f64);
    let rust = timed(3, &|| {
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
    row(
        &format!("Pack that folder ({:+.1}% in size)", (our_size / size() - 1.0) * 100.0),
        ours,
        &[("katsuba", peer, Some(5.0))],
    );
    clear(&out);

    let (root, options) = (
        || Archive::open(&objects::context(), &wad, &Default::default()).unwrap().root(),
        bulk::Options::default(),
    );
    let (zip, few) = (archive(LARGE, Format::Zip), runs(3));
    let rust = few.rust(|| {
        assert!(bulk::check(&archives::open(&zip).root(), &options).unwrap().errors.is_empty())
    });
    row(
        "Check large PK3",
        Ours::new(rust, few.c("check", &[&zip]), few.qkc(&[&"check", &zip])),
        &[("`unzip -t`", Some(few.rust(|| command("unzip", &[&"-tq", &zip]))), None)],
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
    row(
        "Find by property in large KIWAD",
        Ours::new(rust, few.c("find", &[&wad, &"Behavior7", &types]), by_command),
        &[("none", None, None)],
    );
    let copy = out.join("copy.wad");
    std::fs::copy(&wad, &copy).unwrap();
    let rust = few.rust(|| {
        assert!(bulk::diff(&root(), &archives::open(&copy).root(), &options).unwrap().is_empty())
    });
    row(
        "Diff it with its copy",
        Ours::new(rust, few.c("diff", &[&wad, &copy]), few.qkc(&[&"diff", &wad, &copy])),
        &[("`cmp`", Some(few.rust(|| command("cmp", &[&wad, &copy]))), None)],
    );
    clear(&out);
}
