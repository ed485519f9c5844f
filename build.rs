//! The suites are embedded in the binary, so a changed case must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=snapshots");
}
