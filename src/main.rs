/// Loading and ranking make many small allocations on several threads, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "window")]
    return talesift::cli::run(|launch| talesift::app::run(launch.story, launch.pack));
    #[cfg(not(feature = "window"))]
    talesift::cli::run(|_| Err("error: this build has no window; `talesift help` lists its commands".into()))
}
