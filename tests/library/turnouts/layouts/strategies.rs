//! Random layouts, for the property tests.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

/// Half of the time, zero.
fn perhaps(range: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), range]
}

fn any_gauge_m() -> impl Strategy<Value = f64> {
    prop_oneof![Just(1.435), select(vec![0.6, 0.75, 1.0, 1.52]), 0.6..1.52]
}

/// On a narrower gauge, slips and double switches have no room for blades of these sizes.
fn wide_gauge_m() -> impl Strategy<Value = f64> {
    select(vec![1.435, 1.52])
}

pub(in crate::turnouts) fn switches() -> impl Strategy<Value = Layout> {
    let bend = prop_oneof![Just(0.0), select(vec![-0.5, -1.0]), -0.8..0.6];
    let blades = proptest::option::weighted(0.3, (1.3..1.45, 0.14..0.18_f32));
    let sizes = (140.0..1200.0, bend, prop_oneof![1.1..1.3, 0.85..1.1]);
    let kinds = (
        proptest::bool::weighted(0.3),
        blades,
        proptest::bool::weighted(0.25),
    );
    lying((any_gauge_m(), sizes, kinds).prop_map(
        |(gauge_m, (radius_m, bend, length), (pieces, blades, movable_nose))| {
            let radius_m = radius_m * gauge_m / 1.435;
            (
                Shape::Switch(Switch {
                    radius_m,
                    bend,
                    length,
                    pieces,
                    blades,
                    movable_nose,
                }),
                gauge_m,
            )
        },
    ))
}

pub(in crate::turnouts) fn diamonds() -> impl Strategy<Value = Layout> {
    let angle_deg = prop_oneof![2.0..12.0, 12.0..90.0, select(vec![2.0, 45.0, 90.0])];
    let joint = || proptest::option::of(perhaps(-1.2..1.2));
    let shape = (angle_deg, [joint(), joint()], perhaps(-0.005..0.005)).prop_map(
        |(angle_deg, joints, curvature_per_m)| Shape::Diamond {
            angle_deg,
            joints,
            curvature_per_m,
        },
    );
    lying((shape, any_gauge_m()))
}

/// Their headings are evenly spread, or at least 12° apart.
pub(in crate::turnouts) fn knots() -> impl Strategy<Value = Layout> {
    let turn_deg = || prop_oneof![12.0..56.0, Just(45.0)];
    let turns_deg = prop_oneof![
        [turn_deg(), turn_deg(), turn_deg()].prop_map(|[a, b, c]| [Some(a), Some(b), Some(c)]),
        [12.0..84.0, 12.0..84.0].prop_map(|[a, b]| [Some(a), Some(b), None]),
        select(vec![[Some(45.0); 3], [Some(60.0), Some(60.0), None]]),
    ];
    let asides_m = prop_oneof![Just([0.0; 4]), proptest::array::uniform4(-1.5..1.5)];
    let shape = (turns_deg, asides_m).prop_map(|([a, b, c], asides_m)| {
        let (turns_deg, mut heading_deg) = ([Some(0.0), a, b, c], 0.0);
        Shape::Knot(std::array::from_fn(|index| {
            heading_deg += turns_deg[index]?;
            Some((heading_deg, asides_m[index]))
        }))
    });
    lying((shape, any_gauge_m()))
}

pub(in crate::turnouts) fn slips() -> impl Strategy<Value = Layout> {
    let shape = (
        prop_oneof![Just(9.0), 6.5..12.0],
        any::<bool>(),
        any::<bool>(),
    )
        .prop_map(|(one_in, double, has_middle)| Shape::Slip {
            one_in,
            double,
            has_middle,
        });
    lying((shape, wide_gauge_m()))
}

pub(in crate::turnouts) fn scissors_crossovers() -> impl Strategy<Value = Layout> {
    lying(
        (any_gauge_m(), 190.0..500.0, 3.1..4.2).prop_map(|(gauge_m, radius_m, gauges_apart)| {
            (
                Shape::Scissors {
                    radius_m: radius_m * gauge_m / 1.435,
                    gauges_apart,
                },
                gauge_m,
            )
        }),
    )
}

pub(in crate::turnouts) fn double_switches() -> impl Strategy<Value = Layout> {
    let shape =
        (190.0..500.0, perhaps(0.3..1.0)).prop_map(|(radius_m, between_m)| Shape::DoubleSwitch {
            radius_m,
            between_m,
        });
    lying((shape, wide_gauge_m()))
}

/// Tight switches of grooved rails, and their crossings with tramways and railways.
pub(in crate::turnouts) fn tramways() -> impl Strategy<Value = Layout> {
    let sizes = (20.0..100.0, perhaps(-0.5..0.3), 0.85..1.3, any::<bool>());
    let switches = sizes.prop_map(|(radius_m, bend, length, movable_nose)| {
        Shape::Switch(Switch {
            radius_m,
            bend,
            length,
            movable_nose,
            ..Switch::USUAL
        })
    });
    let with = |rails| move |layout| Layout { rails, ..layout };
    prop_oneof![
        3 => lying((switches, select(vec![1.0, 1.435]))).prop_map(with(Rails::Grooved)),
        2 => diamonds().prop_map(with(Rails::Grooved)),
        2 => diamonds().prop_map(with(Rails::Mixed)),
        1 => knots().prop_map(with(Rails::Grooved)),
    ]
}

/// Boxed, since a tree of all the kinds would not fit on a test's stack.
fn lying(shapes: impl Strategy<Value = (Shape, f64)> + 'static) -> BoxedStrategy<Layout> {
    let place = (any::<bool>(), perhaps(-3.2..3.2), perhaps(0.0..40_000.0));
    let plane = (perhaps(-0.03..0.03), perhaps(-0.07..0.07));
    (
        shapes,
        place,
        plane,
        any::<bool>(),
        prop_oneof![7 => Just(Rails::BuiltIn), 3 => Just(Rails::Light)],
    )
        .prop_map(
            |((shape, gauge_m), (mirrored, yaw_rad, far_m), (gradient, cant), uneven, rails)| {
                Layout {
                    shape,
                    gauge_m,
                    mirrored,
                    yaw_rad,
                    far_m,
                    gradient,
                    cant,
                    uneven,
                    rails,
                }
            },
        )
        .boxed()
}

pub(in crate::turnouts) fn any_kind() -> impl Strategy<Value = Layout> {
    prop_oneof![
        switches(),
        diamonds(),
        knots(),
        tramways(),
        slips(),
        scissors_crossovers(),
        double_switches()
    ]
}
