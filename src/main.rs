fn main() -> std::process::ExitCode {
    tictac::main()
}
