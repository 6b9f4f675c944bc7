//! Tracks of any shape, and `measure` and `check` run on them.

use serde_json::Value;

use crate::grade_kit::{Run, Site};

pub(crate) const TOP: &str = "scenery/line.scn";

/// An entry on one line.
pub(crate) fn entry(name: &str, kind: &str, paths: &str, attributes: &str) -> String {
    format!(
        "node -1 0 {name} track {kind} 0 1.435 0.15 25 20 0 flat novis {paths} {attributes} endtrack\n"
    )
}

/// A straight path between two points of the plan.
pub(crate) fn path([x1, z1]: [f64; 2], [x2, z2]: [f64; 2]) -> String {
    format!("{x1} 0.2 {z1} 0  0 0 0  0 0 0  {x2} 0.2 {z2} 0  0")
}

pub(crate) fn straight(name: &str, from: [f64; 2], to: [f64; 2], attributes: &str) -> String {
    entry(name, "normal", &path(from, to), attributes)
}

/// A straight along z at x = 10.
pub(crate) fn along(name: &str, from_z: f64, to_z: f64, attributes: &str) -> String {
    straight(name, [10.0, from_z], [10.0, to_z], attributes)
}

/// A switch of 30 m with its toe at x = 10, whose branch ends at x = 11.5.
pub(crate) fn switch(name: &str, z: f64, attributes: &str) -> String {
    let main = path([10.0, z], [10.0, z + 30.0]);
    let branch = format!(
        "10 0.2 {z} 0  0 0 10  -1 0 -10  11.5 0.2 {} 0  300",
        z + 30.0
    );
    entry(name, "switch", &format!("{main} {branch}"), attributes)
}

impl Site {
    /// Runs a command on the top file.
    pub(crate) fn run(&self, command: &str, args: &[&str]) -> Run {
        Run::of(self.command(&[command, TOP]).args(args))
    }

    /// The same for its JSON, whatever its status.
    pub(crate) fn json(&self, command: &str, args: &[&str]) -> Value {
        let mut command = self.command(&[command, TOP, "--format", "json"]);
        let output = command.args(args).output().unwrap();
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    }
}

#[track_caller]
pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// One field of each record in a list.
pub(crate) fn column(records: &Value, field: &str) -> Value {
    let records = records.as_array().unwrap().iter();
    records.map(|record| record[field].clone()).collect()
}
