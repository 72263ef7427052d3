//! The direction of imports, as ARCHITECTURE.md gives it, and what the simulation promises to what is built on it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use talesift::export::chronicle;
use talesift::simulation::Simulation;
use talesift::store::load_pack;
use talesift::story::{Autoplay, Picking, Story};
use talesift::world::{Chance, Purpose};

fn root() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

/// The code of each file of a module, with how many folders deep in it the file's own module is.
fn sources(path: &Path, depth: usize) -> Vec<(PathBuf, usize, String)> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path(), depth + 1)).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]").next().unwrap().lines().filter(|line| !line.trim().starts_with("//"));
    vec![(path.into(), depth - usize::from(path.ends_with("mod.rs")), code.collect::<Vec<_>>().join("\n"))]
}

/// The first names of the paths that start with `prefix`.
fn named_after(code: &str, prefix: &str) -> Vec<String> {
    let name = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let rests = code
        .match_indices(prefix)
        .filter(|(at, _)| !code[..*at].ends_with("::"))
        .map(|(at, _)| &code[at + prefix.len()..]);
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(name).collect(),
        None => vec![name(rest)],
    };
    rests.flat_map(names).collect()
}

/// Each module in a folder, with the others there that it imports.
fn imports(folder: &str, prefix: &str) -> BTreeMap<String, BTreeSet<String>> {
    let paths: Vec<_> = root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let name = |path: &PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
    let modules: BTreeSet<_> =
        paths.iter().map(name).filter(|name| !["lib", "main", "mod"].contains(&&**name)).collect();
    let of = |path: &PathBuf| {
        let named = |(_, depth, code): (_, usize, String)| {
            [named_after(&code, prefix), named_after(&code, &"super::".repeat(depth + 1))].concat()
        };
        let all = sources(path, 0).into_iter().flat_map(named);
        (name(path), all.filter(|other| modules.contains(other) && *other != name(path)).collect())
    };
    paths.iter().filter(|path| modules.contains(&name(path))).map(of).collect()
}

#[test]
fn a_folder_imports_only_from_the_rows_above_its_own_in_the_map() {
    let map = std::fs::read_to_string(root().join("ARCHITECTURE.md")).unwrap();
    let rows = map.lines().skip_while(|line| !line.starts_with("| folder")).take_while(|line| line.starts_with('|'));
    let rows: Vec<_> = rows.map(|row| row.split('|').nth(1).unwrap()).collect();
    let row = |name: &str| {
        rows.iter()
            .position(|row| row.contains(&format!("`{name}`")))
            .unwrap_or_else(|| panic!("{name} is not in the map"))
    };
    let all = imports("src", "crate::");
    assert!(all["story"].contains("simulation"));
    for (folder, imported) in &all {
        let upward: Vec<_> = imported.iter().filter(|other| row(other) >= row(folder)).collect();
        assert!(upward.is_empty(), "{folder} imports {upward:?}");
    }
}

#[test]
fn the_parts_of_the_window_import_one_way() {
    let mut left = imports("src/app", "crate::app::");
    assert!(left["shell"].contains("desk"));
    while let Some(free) = left.keys().find(|name| left[*name].iter().all(|other| !left.contains_key(other))).cloned() {
        left.remove(&free);
    }
    assert!(left.is_empty(), "these are in a circle, or import one: {left:#?}");
}

#[test]
fn libraries_and_raw_facts_stay_where_they_belong() {
    let homes = [("eframe", "src/app"), ("clap", "src/cli"), ("rusqlite", "src/store")];
    for (path, _, code) in sources(&root().join("src"), 0) {
        for (library, home) in homes {
            assert!(
                !code.contains(&format!("{library}::")) || path.starts_with(root().join(home)),
                "{library} in {path:?}"
            );
        }
        assert!(!(path.starts_with(root().join("src/app")) && code.contains("attr::")), "raw facts in {path:?}");
    }
}

/// Plays at random through turns and the changes of scene between them, and perhaps to the end.
fn wander(simulation: &mut Simulation, chance: &mut Chance, turns: usize) {
    for _ in 0..turns {
        let offer = simulation.offer();
        match chance.pick(&offer.candidates).filter(|_| chance.below(5) > 0) {
            Some(candidate) => _ = simulation.play(&candidate.deed, None).unwrap(),
            None if simulation.world().open_scene().is_some() => _ = simulation.end_scene().unwrap(),
            None => _ = simulation.open_scene(&simulation.propose_scene(&offer)).unwrap(),
        }
    }
}

#[test]
fn a_world_that_is_rolled_back_ranks_and_plays_exactly_as_an_untouched_one() {
    let (pack, player) = (load_pack(None).unwrap().0, Autoplay { picking: Picking::Random });
    for (scenario, seed) in pack.scenarios.iter().zip(11..) {
        let [mut untouched, mut tried] =
            [(); 2].map(|()| Story::new(pack.clone(), vec![], Some(&scenario.name), seed).unwrap());
        let mut chance = Chance::new(seed, 0, Purpose::Picking);
        for turn in 0..12 {
            tried.look_ahead(|simulation| {
                wander(simulation, &mut chance, 3);
                let (mark, ideas) = (simulation.mark(), format!("{:?}", simulation.offer().five));
                wander(simulation, &mut chance, turn % 5);
                (turn % 4 == 0).then(|| simulation.end_story());
                simulation.roll_back(mark);
                assert_eq!(format!("{:?}", simulation.offer().five), ideas);
            });
            let [ours, theirs] = [&mut tried, &mut untouched].map(|story| {
                player.prepare(story).unwrap();
                player.pick(story).unwrap();
                let ranking = story
                    .offer()
                    .candidates
                    .iter()
                    .map(|each| (each.deed.action, each.deed.causes.clone(), each.score));
                (ranking.collect::<Vec<_>>(), chronicle(story))
            });
            assert!(ours == theirs, "{} parts at turn {turn}", scenario.name);
        }
    }
}
