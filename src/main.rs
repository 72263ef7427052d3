/// Loading and ranking make many small allocations on several threads, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    talesift::cli::run(|launch| talesift::app::run(launch.story, launch.pack))
}
