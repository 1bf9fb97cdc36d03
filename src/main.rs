fn main() -> std::process::ExitCode {
    muster::run()
}
