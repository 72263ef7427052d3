//! Rebuilds when a pack that is compiled in changes, which `include_dir` cannot notice by itself.

fn main() {
    for folder in ["rules", "actions", "scenarios", "assets/starter", "assets/starter-layered", "assets/worlds"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
