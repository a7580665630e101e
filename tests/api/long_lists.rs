//! Lists that are long enough to be indexed by name give the answers that a scan would.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use qkcore::{Format, Kind, Object};

use crate::support::*;

/// Each name is a specific's and a child's, with a serial number as the value of both.
type Model = Vec<(String, u32)>;

fn insert(root: &Object, model: &mut Model, index: usize, name: String, serial: u32) {
    let child = root.create_child(Some(index), &name, Kind::Object).unwrap();
    child.set_value("serial", serial).unwrap();
    root.insert_specific(Some(index), &name, serial).unwrap();
    model.insert(index, (name, serial));
}

fn look_up(root: &Object, name: &str) -> [Option<u32>; 2] {
    let of_child = root.child_named(name).unwrap().map(|child| child.get_int("serial").unwrap());
    [root.get_int(name).unwrap(), of_child.flatten()]
}

fn edit(root: &Object, model: &mut Model, random: &mut Rng, serial: u32) {
    let (index, name) = (random.usize(..model.len()), format!("n{}", random.u32(..600)));
    match random.u8(..6) {
        _ if model[index].0 == "kept" => {}
        0 => insert(root, model, index, name, serial),
        1 => {
            root.child(index).unwrap().unwrap().remove().unwrap();
            root.remove_specific(index).unwrap();
            model.remove(index);
        }
        2 => {
            root.child(index).unwrap().unwrap().rename(&name).unwrap();
            root.replace_specific(index, &name, model[index].1).unwrap();
            model[index].0 = name;
        }
        _ => insert(root, model, model.len(), name, serial),
    }
}

#[test]
fn look_ups_follow_each_edit_while_other_threads_look_too() {
    let (root, mut model, mut random) =
        (new(Format::QuarkBinary).root(), vec![], Rng::with_seed(1));
    (0..400)
        .for_each(|serial| insert(&root, &mut model, serial, format!("n{serial}"), serial as u32));
    insert(&root, &mut model, 400, "kept".into(), 400);
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                assert_eq!(look_up(&root, "kept"), [Some(400); 2]);
            }
        });
        let agrees = (1000..1200).all(|serial| {
            edit(&root, &mut model, &mut random, serial);
            (0..40).map(|_| format!("N{}", random.u32(..600))).all(|name| {
                let first = model.iter().find(|one| one.0.eq_ignore_ascii_case(&name));
                look_up(&root, &name) == [first.map(|one| one.1); 2]
            })
        });
        is_done.store(true, Relaxed);
        assert!(agrees);
    });
}
