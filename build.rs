//! Rebuilds when the built-in pack changes, which `include_dir` cannot notice by itself.

fn main() {
    for folder in ["rules", "actions", "scenarios"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
