//! `dump`: the shape of its tables. The library's tests pin the numbers.

use std::io::Read;
use std::process::Stdio;

use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::TOP;

const TRACKS: &str = "\
node -1 0 none track normal 0 1.435 0.15 25 20 0 flat vis rail 6 ballast 0.2 0.5 1.1
0 0.2 0 0  0 0 0  0 0 0  0 0.2 4.0005 0  0 sleepermodel 1 a.t3d none 0 0 0 0 endtrack
node -1 0 \"Sw\t1\" track switch 0 1.435 0.15 25 20 0 flat vis rail 6 rail 0.3 0.5 1.1
0 0.2 4 0  0 0 0  0 0 0  0 0.2 34 0  0
0 0.2 4 0  0 0 10  1 0 -10  -1.5 0.2 34 0  300 uneven 9 endtrack
";

/// Some columns of each row, joined by spaces. `args` and `columns` have spaces between them too.
fn dump(scenery: &str, args: &str, columns: &str) -> Vec<String> {
    let site = Site::with(scenery);
    let text = Run::of(site.command(&["dump"]).args(args.split(' ')).arg(TOP)).out();
    let mut rows = text.lines().map(|line| Vec::from_iter(line.split('\t')));
    let names = rows.next().unwrap();
    let pick = |row: Vec<&str>| {
        assert_eq!(row.len(), names.len());
        let cell = |column| row[names.iter().position(|&name| name == column).unwrap()];
        Vec::from_iter(columns.split(' ').map(cell)).join(" ")
    };
    rows.map(pick).collect()
}

#[test]
fn an_unnamed_track_has_an_empty_name_and_a_tab_in_a_name_stays_in_its_cell() {
    assert_eq!(
        dump(TRACKS, "paths", "track kind path hand start_joined_at"),
        [
            " normal 0 - -",
            "Sw 1 switch 0 right p2",
            "Sw 1 switch 1 right p2"
        ]
    );
}

#[test]
fn the_ballast_height_is_the_tracks_own_and_not_its_neighbours() {
    assert_eq!(
        dump(TRACKS, "paths", "ballast_height_m"),
        ["0.2", "0.3", "0.3"]
    );
}

#[test]
fn default_values_go_only_to_entries_without_one() {
    assert_eq!(
        dump(TRACKS, "paths --uneven 18 --uneven-switch 18;35", "up_mm"),
        ["18", "9", "9"]
    );
}

#[test]
fn poses_come_each_step_until_a_millimetre_before_the_end_and_then_at_the_end() {
    assert_eq!(
        dump(TRACKS, "poses --step 2", "s_m")[..4],
        ["0", "2", "4.0005", "0"]
    );
    let site = Site::with(TRACKS);
    Run::of(&mut site.command(&["dump", "poses", TOP, "--step", "0"]))
        .assert_refused(2, "0.001 or more");
}

#[test]
fn vertices_show_the_blades_in_both_positions() {
    let mut chunks = dump(TRACKS, "vertices", "role state");
    chunks.dedup();
    assert_eq!(
        chunks.join(", "),
        "ballast -, rail_r -, rail_l -, blade0 0, closure0 -, stock0 -, \
         blade1 0, closure1 -, stock1 -, trackbed -, blade0 1, blade1 1"
    );
}

#[test]
fn vertices_are_the_same_when_workers_share_the_building() {
    let tracks: String = (0..12).map(|at| line("a", at, 1, "uneven 18")).collect();
    let heights = |threads| dump(&tracks, &format!("vertices --threads {threads}"), "y_m");
    let alone = heights("1");
    // A build wakes one thread for each 512 KiB of its vertices.
    assert!(alone.len() * 48 > 3 * (512 << 10));
    assert!(alone == heights("3"));
}

#[test]
fn a_buckle_is_listed_as_it_is_placed_and_moves_the_axle() {
    let track = line("a", 0, 1, "cwr 22 buckle 400;18;5;-1");
    let columns = "buckle_mm buckle_lobe_m buckle_centre_m attributes";
    assert_eq!(
        dump(&track, "paths", columns),
        ["-400 18 29 buckle 400;18;5;-1 cwr 22;1"]
    );
    let poses = dump(&track, "poses --step 29", "x_m buckle_m");
    assert_eq!(poses[..3], ["0 0", "0.4 -0.4", "0 0"]);
}

#[test]
fn poses_follow_the_pieces_of_a_switch() {
    let pieces =
        "pieces2 2  0 0.2 4 0 0 0 0 0 0 0 0 0.2 14 0 0  0 0.2 14 0 0 0 0 0 0 0 -1.5 0.2 34 0 0";
    let tracks = TRACKS.replace("uneven 9", pieces);
    let poses = dump(&tracks, "poses --step 9", "path x_m z_m");
    assert!(poses.contains(&"1 0 13".into()), "{poses:?}");
}

#[test]
fn sleepers_are_in_scenery_coordinates() {
    assert_eq!(
        dump(TRACKS, "sleepers", "index z_m xaxis_x")[..2],
        ["0 0.5 1", "1 1.5 1"]
    );
}

#[test]
fn a_closed_pipe_ends_the_table_quietly() {
    let site = Site::new();
    let mut command = site.command(&["dump", "vertices", "--demo"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
