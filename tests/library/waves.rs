//! Tables of waves: their text, and that all results follow them.

use std::f64::consts::PI;

use glam::dvec3;
use maszyna_track::*;

use crate::support::*;

const EXAMPLE: &str = include_str!("../../demo/longer_waves.txt");

fn with_waves(text: &str, desc: TrackDesc) -> World {
    let mut world = World::new([desc]);
    world.network.set_waves(Waves::parse(text).unwrap());
    world.commit();
    world
}

/// Eight waves in every set, the tilts too, down to the shortest allowed.
fn fullest_table() -> String {
    let sets = ["x", "y", "z", "tilt_x", "tilt_z"].iter().zip(0..);
    let set = |(name, index): (&&str, u8)| {
        let waves = (0..8).map(|wave| format!("{} 0.15\n", 5 + wave * (3 + index)));
        format!("set {name} {index}\n{}", waves.collect::<String>())
    };
    sets.map(set).collect()
}

#[test]
fn a_table_is_read_back_as_it_is_printed() {
    for waves in [Waves::default(), Waves::parse(EXAMPLE).unwrap()] {
        assert_eq!(Waves::parse(waves.to_string()).unwrap(), waves);
    }
    assert_ne!(Waves::parse(EXAMPLE).unwrap(), Waves::default());
}

#[test]
fn a_table_may_be_saved_as_windows_saves_text() {
    let text = EXAMPLE.replace('\n', "\r\n").replace("set x", "SET\tX");
    let utf16 = ["\u{feff}", &text].concat();
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cp1250 = [b"// d\xb3ugie fale\r\n", text.as_bytes()].concat();
    for bytes in [["\u{feff}", &text].concat().into_bytes(), utf16, cp1250] {
        assert_eq!(Waves::parse(bytes), Waves::parse(EXAMPLE));
    }
}

#[test]
fn a_bad_table_is_refused_with_its_line_and_cause() {
    let (wave, set) = ("7.0 0.093", "set x 1.1");
    let last_set = &EXAMPLE[EXAMPLE.find("set tilt_z").unwrap()..];
    for (good, bad, message) in [
        (wave, "4.9 0.093", "line 8: the wave is shorter than 5 m"),
        (wave, "7,0 0.093", "write a decimal point"),
        (wave, "nan 0.093", "outside 5 to 10000"),
        (wave, "7.0 -0.1", "outside 0 to 2"),
        (wave, "7.0 heavy", "which is no number"),
        (wave, "7.0", "line 8: a line is either"),
        (wave, "6 0.1\n7 0.1", "line 16: a set may have 8 waves"),
        (set, "set x 63", "line 7: the angle in radians"),
        (set, "set x", "line 7: a set starts with"),
        (set, "set w 1.1", "the sets are x, y, z, tilt_x, tilt_z"),
        (set, "", "line 8: a wave comes before"),
        ("set z", "set x", "the set x is given twice"),
        (last_set, "", "tilt_z is missing"),
        (last_set, "set tilt_z 1", "has no wave"),
    ] {
        let error = Waves::parse(EXAMPLE.replacen(good, bad, 1)).unwrap_err();
        assert!(error.to_string().contains(message), "{bad}: {error}");
    }
    let huge = vec![b' '; limits::MAX_WAVE_TABLE_BYTES + 1];
    assert!(matches!(Waves::parse(huge), Err(Error::Limit(_))));
}

#[test]
fn setting_a_table_changes_uneven_tracks_alone_and_the_built_in_one_restores_them() {
    let mut world = World::new([
        along(0.0, 80.0, "18"),
        plain(at(9.0, 0.0), at(9.0, 80.0), ""),
    ]);
    let original = world.snapshot.clone();
    world.network.set_waves(Waves::parse(EXAMPLE).unwrap());
    assert_eq!(world.commit_changes(), [(0, ChangeKind::Meshes)]);

    let built_in = Waves::parse(Waves::default().to_string()).unwrap();
    world.network.set_waves(built_in);
    world.commit();
    assert_eq!(world.changes_since(&original), []);
}

#[test]
fn the_example_has_its_check_values() {
    let unit = Waves::parse(EXAMPLE)
        .unwrap()
        .displacement_at(1234.5, -678.9);
    let wanted = dvec3(0.339_178_896_630, 0.567_384_288_945, 0.428_584_183_031);
    assert!(unit.abs_diff_eq(wanted, 1e-11), "{unit}");
}

#[test]
fn poses_meshes_and_tolerances_follow_the_table() {
    for text in [EXAMPLE, &fullest_table()] {
        let curve = laid(arc(at(700.0, -300.0), 1.0, 120.0, 0.2), "18;;;;0");
        let world = with_waves(text, curve);
        let (path, waves) = (world.path(0), world.network.waves());
        let ballast = &world.meshes(0, indexed(None))[0];
        let crowns = ballast.vertices().into_iter().skip(2).step_by(5);
        for (crown, ring) in crowns.zip(0..).take(45).skip(15) {
            let s_m = path.length_m() * f64::from(ring) / f64::from(path.pieces());
            let (pose, place) = (path.pose(s_m), path.point(s_m));
            let wanted = waves.displacement_at(place.x, place.z) * 18.0 * Field::METRES_PER_MM;
            assert_near(pose.displacement.y, wanted.y, 3e-6);
            assert!(crown.position.distance(place + wanted - DVec3::Y * 0.17) < 2e-5);

            let [left, right] = [-0.7175, 0.7175].map(|x_m| path.displacement_beside(s_m, x_m).y);
            assert_near(pose.roll_offset_rad * 1.435, left - right, 1e-5);
        }
        for tolerance_mm in [3.0, 30.0] {
            assert!(crate::forms::errors_mm(&world, 0, Some(tolerance_mm)).0 <= tolerance_mm);
        }
        for error_mm in [20.0, 300.0] {
            crate::levels::assert_within(&world, world.request(0), error_mm);
        }
    }
}

/// The value that a thousandth of these exceed, whatever their sign.
fn peak(values: &[f64]) -> f64 {
    let mut sizes: Vec<_> = values.iter().map(|value| value.abs()).collect();
    let index = (0.999 * sizes.len() as f64) as usize;
    *sizes.select_nth_unstable_by(index, f64::total_cmp).1
}

fn deviation(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (squares / values.len() as f64).sqrt()
}

/// Vertical, horizontal, twist, gauge, cross level and the index J of `uneven 18`, as Id-14 measures
/// them, in millimetres: the means over 36 straight lines of 2 km.
fn id14_figures(text: &str) -> [f64; 6] {
    let mut means = [0.0; 6];
    for line in (0..36).map(f64::from) {
        let start = at(7919.0 * (1.7 * line).sin(), 6577.0 * (2.3 * line).cos());
        let (sin, cos) = (PI * (line + 0.37) / 36.0).sin_cos();
        let (ahead, right) = (dvec3(cos, 0.0, sin), dvec3(-sin, 0.0, cos));
        // The fades lie before and after the measured stretch.
        let desc = plain(start - ahead * 30.0, start + ahead * 2030.0, "18;;;;0");
        let world = with_waves(text, desc);
        let path = world.path(0);
        let rails = [-0.7175, 0.7175].map(|offset_m| -> Vec<_> {
            let moved = |i| path.displacement_beside(30.0 + 0.5 * f64::from(i), offset_m);
            (0..4000).map(|i| moved(i) * 1000.0).collect()
        });
        let on_chords = |axis: DVec3| -> Vec<_> {
            let chords = rails.iter().flat_map(|rail| rail.windows(21));
            chords
                .map(|at| (at[10] - at[0].midpoint(at[20])).dot(axis))
                .collect()
        };
        let between = |axis: DVec3| -> Vec<_> {
            let pairs = rails[0].iter().zip(&rails[1]);
            pairs
                .map(|(left, right)| (left - right).dot(axis))
                .collect()
        };
        let level = between(DVec3::Y);
        let twist = level.windows(11).map(|at| at[10] - at[0]).collect();
        let series = [
            on_chords(DVec3::Y),
            on_chords(right),
            twist,
            between(right),
            level,
        ];
        for (mean, series) in means.iter_mut().zip(&series) {
            *mean += peak(series) / 36.0;
        }
        let weighed = series.iter().zip([1.0, 1.0, 1.0, 0.5]);
        means[5] += weighed
            .map(|(series, weight)| weight * deviation(series))
            .sum::<f64>()
            / 3.5
            / 36.0;
    }
    means
}

#[test]
fn the_example_has_its_id14_figures() {
    let wanted = [17.967, 16.987, 15.171, 10.130, 20.083, 5.697];
    for (got, want) in id14_figures(EXAMPLE).into_iter().zip(wanted) {
        assert_near(got, want, 0.002);
    }
}
