fn main() -> std::process::ExitCode {
    talesift::cli::run(|launch| talesift::app::run(launch.story, launch.pack))
}
