//! Small sceneries in a scratch folder, and `grade` run on them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const YARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/yard.scn");

pub(crate) fn shared(name: &str) -> String {
    format!(
        "{}/{name}",
        std::env::var("MZT_SHARED").expect("MZT_SHARED is set")
    )
}

/// Tracks of 100 m along z, each on three lines; the first starts at `first` times 100 m.
pub(crate) fn line(name: &str, first: i32, count: i32, attributes: &str) -> String {
    let track = |index: i32| {
        format!(
            "node -1 0 {name} track normal 100 1.435 0.15 25 20 0 flat vis rail_used1 6 tpbps-new2 0.2 0.5 1.1\n\
             0 0.2 {} 0  0 0 0  0 0 0  0 0.2 {} 0  0\n{attributes} endtrack\n",
            100 * index,
            100 * index + 100
        )
    };
    (first..first + count).map(track).collect()
}

/// A span over [`line`].
pub(crate) fn wire(z1: f64, y1: f64, z2: f64, y2: f64) -> String {
    format!(
        "node -1 0 none traction pwr 3500 4500 0.01 cu 3 1 0 {y1} {z1} 0 {y2} {z2} 0 7 {z1} 0 7 {z2} 0.4 4 3 0.04 vis endtraction\n"
    )
}

/// A row of `--table`.
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) speed_kmh: f64,
    pub(crate) state: f64,
    pub(crate) attribute: String,
}

impl Row {
    /// The fields of its attribute, with 0 for an empty one.
    pub(crate) fn fields_mm(&self) -> Vec<f64> {
        let fields = self
            .attribute
            .strip_prefix("uneven ")
            .into_iter()
            .flat_map(|token| token.split(';'));
        fields.map(|field| field.parse().unwrap_or(0.0)).collect()
    }

    /// Of a plain track.
    pub(crate) fn vertical_mm(&self) -> f64 {
        self.fields_mm()[1]
    }
}

pub(crate) fn rows(table: &str) -> Vec<Row> {
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('\t').collect();
        Row {
            name: cells[1].into(),
            speed_kmh: cells[3].parse().unwrap(),
            state: cells[5].parse().unwrap(),
            attribute: cells[6].into(),
        }
    };
    table.lines().skip(2).map(row).collect()
}

pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What a successful run printed.
    #[track_caller]
    pub(crate) fn out(&self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout.clone()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, status: i32, cause: &str) {
        assert!(
            self.status == Some(status) && self.stderr.contains(cause),
            "{:?}: {}",
            self.status,
            self.stderr
        );
    }
}

/// A scratch folder to run in.
pub(crate) struct Site(tempfile::TempDir);

impl Site {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `text` as the top file, `scenery/line.scn`.
    pub(crate) fn with(text: &str) -> Self {
        let site = Self::new();
        site.write("scenery/line.scn", text);
        site
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The bytes of every file, hidden ones too.
    pub(crate) fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut names) = (BTreeMap::new(), vec![String::from(".")]);
        while let Some(name) = names.pop() {
            match std::fs::read_dir(self.path(&name)) {
                Ok(entries) => names.extend(
                    entries.map(|entry| format!("{name}/{}", entry.unwrap().file_name().display())),
                ),
                Err(_) => _ = files.insert(name.clone(), std::fs::read(self.path(name)).unwrap()),
            }
        }
        files
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = in_english(env!("CARGO_BIN_EXE_maszyna-track"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    pub(crate) fn grade(&self, args: &[&str]) -> Run {
        Run::of(self.command(&["grade"]).args(args))
    }

    pub(crate) fn grade_top(&self, args: &[&str]) -> Run {
        self.grade(&[&["scenery/line.scn"], args].concat())
    }

    pub(crate) fn table(&self, args: &[&str]) -> Vec<Row> {
        rows(&self.grade_top(&[&["--table"], args].concat()).out())
    }
}

/// A command in which the program speaks English, whatever the system's language.
pub(crate) fn in_english(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("MASZYNA_TRACK_LANG", "en");
    command
}
