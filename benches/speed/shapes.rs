//! Archives used in other ways than the game's own: huge entries, scattered edits, a cold cache.

use std::io::Read;

use qkcore::{Context, Format};

use crate::archives::{copy_and_sync, edit_and_save, read_entry, room};
use crate::table::{Ours, Table};
use crate::timing::{command, runs};
use crate::workloads::archives::{self, LARGE, SOME, archive, some_names};

pub fn all(table: &mut Table) {
    let (huge, few) = (archives::huge_entry(), runs(5));
    let mut piece = vec![0; 64 << 10];
    let rust = few.rust(|| {
        let mut stream = archives::open(&huge).root().at("huge").unwrap().open_stream().unwrap();
        while stream.read(&mut piece).unwrap() > 0 {}
    });
    table.row(
        "Stream a deflated entry of 200 MB",
        Ours::new(rust, few.c("stream", &[&huge, &"huge"]), few.qkc(&[&"cat", &huge, &"huge"])),
        &[("libzip", few.c_peer("libzip-open-one", &[&huge, &"huge"]), None)],
    );

    let (zip, (listing, names)) = (archive(LARGE, Format::Zip), some_names());
    let rust = few.rust(|| archives::open(&zip).root().entries().unwrap().len());
    table.row(
        "List large PK3",
        Ours::new(rust, few.c("list", &[&zip]), few.qkc(&[&"ls", &"-R", &zip])),
        &[("`unzip -Z1`", Some(few.rust(|| command("unzip", &[&"-Z1", &zip]))), None)],
    );

    let mut room = room();
    let evict = || {
        command(
            "dd",
            &[&format!("if={}", zip.display()), &"iflag=nocache", &"count=0", &"status=none"],
        )
    };
    let rust = few.after(evict, || {
        let root = archives::open(&zip).root();
        names.iter().map(|name| read_entry(root.entry(name).unwrap(), &mut room)).sum::<u64>()
    });
    let c = (evict(), runs(1).c("open-some", &[&zip, &listing])).1;
    let libzip = (evict(), runs(1).c_peer("libzip-open-some", &[&zip, &listing])).1;
    table.row(
        &format!("Open large PK3, read {SOME} entries, cold cache"),
        Ours::new(rust, c, None),
        &[("libzip", libzip, None)],
    );

    let (copy, cp) = copy_and_sync(&zip);
    let rust = edit_and_save(&Context::new(), &copy, |root, value| {
        names.iter().for_each(|name| _ = root.put(name, value).unwrap())
    });
    let libzip = runs(3).c_peer("libzip-edit-some", &[&copy, &listing]);
    table.row(
        &format!("Open large PK3, change {SOME} entries, save"),
        Ours::new(rust, few.c("edit-some", &[&copy, &listing]), None),
        &[("`cp` + `sync`", cp, None), ("libzip", libzip, None)],
    );
    std::fs::remove_file(copy).unwrap();
}
