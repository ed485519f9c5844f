//! Every level of containment, with the programs and compilers of this machine.

mod dialogue;
mod grader;
mod languages;
mod limits;
mod walls;

use super::*;

const LEVELS: [Containment; 3] = [Containment::None, Containment::Reduced, Containment::Full];

impl Bench {
    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn shell(&self, script: &str) -> Launch {
        self.launch("sh", &["-c", script])
    }

    /// Compiles the body of a C `main`, under this bench's containment.
    fn c(&self, body: &str) -> Launch {
        let headers = "errno fcntl netinet/in poll pthread signal stdio stdlib string sys/ioctl sys/mman sys/resource \
                       sys/socket sys/un termios time unistd";
        let includes: String = headers.split(' ').map(|header| format!("#include <{header}.h>\n")).collect();
        self.write("scratch/main.c", &format!("{includes}int main(int argc, char **argv) {{ {body} }}"));
        output(&self.launch("gcc", &["-w", "-pthread", "main.c"]));
        self.launch("./a.out", &[])
    }

    /// How many living processes were started from this bench, which their environment tells.
    fn survivors(&self) -> usize {
        let mark = format!("TMPDIR={}\0", self.path("scratch").display());
        let environments =
            fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("environ")).ok());
        environments.filter(|bytes| memchr::memmem::find(bytes, mark.as_bytes()).is_some()).count()
    }
}

fn benches() -> impl Iterator<Item = Bench> {
    LEVELS.into_iter().map(Bench::new)
}

fn exits(text: &str) -> (String, Stop) {
    (text.into(), Stop::Ended(Ending::Exited(0)))
}

/// What a program that must succeed prints.
fn output(launch: &Launch) -> String {
    let finished = run_to_end(launch).unwrap();
    assert_eq!(finished.ending, Ending::Exited(0), "{finished:?}");
    finished.stdout
}
