//! Named ways to grow. Each sets all that shapes its mode, so that they can follow one another.

use crate::scenes::Preset;

/// A preset for the crowd.
macro_rules! crowd {
    (
        $name:literal, $layout:literal, $palette:literal, $speed:literal,
        [$walkers:literal, $stride:literal, $threshold:literal, $decay:literal, $bias:literal],
        [$width:literal, $height:literal], $help:literal
    ) => {
        Preset {
            name: $name,
            help: $help,
            settings: &[
                ("mode", "crowd"),
                ("layout", $layout),
                ("palette", $palette),
                ("speed", stringify!($speed)),
                ("sticking", "1"),
                ("walkers", stringify!($walkers)),
                ("stride", stringify!($stride)),
                ("threshold", stringify!($threshold)),
                ("decay", stringify!($decay)),
                ("bias-y", stringify!($bias)),
                ("box-width", stringify!($width)),
                ("box-height", stringify!($height)),
            ],
        }
    };
}

/// A preset for single walkers.
macro_rules! single {
    ($name:literal, $palette:literal, $speed:literal, [$sticking:literal, $bias:literal], $help:literal) => {
        Preset {
            name: $name,
            help: $help,
            settings: &[
                ("mode", "single"),
                ("layout", "centre"),
                ("palette", $palette),
                ("speed", stringify!($speed)),
                ("sticking", stringify!($sticking)),
                ("bias-y", stringify!($bias)),
            ],
        }
    };
}

/// A preset for a discharge.
macro_rules! laplace {
    (
        $name:literal, $layout:literal, $palette:literal, $speed:literal,
        [$eta:literal, $electrode:literal], $help:literal
    ) => {
        Preset {
            name: $name,
            help: $help,
            settings: &[
                ("mode", "laplace"),
                ("layout", $layout),
                ("palette", $palette),
                ("speed", stringify!($speed)),
                ("eta", stringify!($eta)),
                ("electrode", $electrode),
                ("bias-y", "0"),
            ],
        }
    };
}

// One preset a line reads as the table that it is.
#[rustfmt::skip]
pub const ALL: &[Preset] = &[
    crowd!("lichen", "centre", "green", 1, [32000, 2, 15, 0, 0], [640, 480], "one seed in a crowd, the default"),
    crowd!("classic", "centre", "green", 1, [8000, 2, 15, 0, 0], [320, 240], "8,000 walkers in a small box"),
    crowd!("frost", "floor", "frost", 2, [36000, 3, 15, 0, 10], [640, 480], "ferns rise to meet falling walkers"),
    crowd!("geode", "ring", "violet", 4, [32000, 3, 15, 0, 0], [640, 480], "crystals grow from both sides of a ring"),
    crowd!("swarm", "centre", "ember", 1, [200000, 2, 15, 0, 0], [640, 480], "so many walkers that the front is round"),
    crowd!("cyclic", "centre", "green", 1, [60000, 3, 15, 12, 0], [640, 480], "rings that grow, fade and start again"),
    crowd!("flames", "floor", "ember", 1, [50000, 5, 15, 8, 20], [640, 480], "cyclic: fronts that climb for ever"),

    single!("fractal", "aurora", 1000, [1, 0], "single: up to a million particles"),
    single!("coral", "ember", 200, [0.08, 0], "single: walkers seldom stick, so branches are thick"),
    single!("tree", "green", 500, [1, 90], "single: walkers rain from above"),

    laplace!("eden", "centre", "aurora", 200, [0, "around"], "laplace: with no field, a solid blot"),
    laplace!("lichtenberg", "centre", "ember", 40, [1, "around"], "laplace: a surface discharge"),
    laplace!("lightning", "top", "violet", 15, [2, "below"], "laplace: a bolt from cloud to ground"),
];
