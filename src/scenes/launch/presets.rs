//! Named displays. Each sets the same parameters, so that none depends on the one before.

use crate::scenes::Preset;

// By line: the start, its spread, the forces, and the rhythm and look.
#[rustfmt::skip]
pub const ALL: &[Preset] = &[
    Preset { name: "fountain", help: "a steady jet from the middle of the floor", settings: &[
        ("count", "32"), ("origin-x", "320"), ("origin-y", "0"), ("vx", "0"), ("vy", "10.5"),
        ("spread-x", "0"), ("spread-y", "0"), ("random-x", "1.7"), ("random-y", "1.7"), ("scatter", "round"),
        ("gravity", "-0.2"), ("wind", "0"), ("drag", "0.002"), ("bounce", "0"), ("trace", "off"),
        ("width", "0"), ("every", "1"), ("wander", "0"), ("tail", "0"), ("colors", "water"), ("fade", "100"),
    ] },
    Preset { name: "fireworks", help: "round bursts across the sky, each in its own colour", settings: &[
        ("count", "128"), ("origin-x", "320"), ("origin-y", "280"), ("vx", "0"), ("vy", "0.6"),
        ("spread-x", "0"), ("spread-y", "0"), ("random-x", "3.8"), ("random-y", "3.8"), ("scatter", "round"),
        ("gravity", "-0.025"), ("wind", "0"), ("drag", "0.028"), ("bounce", "0"), ("trace", "off"),
        ("width", "0"), ("every", "24"), ("wander", "210"), ("tail", "7"), ("colors", "bursts"), ("fade", "96"),
    ] },
    Preset { name: "rain", help: "a shower from the whole top edge, in a light wind", settings: &[
        ("count", "32"), ("origin-x", "0"), ("origin-y", "479"), ("vx", "0"), ("vy", "-4"),
        ("spread-x", "0"), ("spread-y", "0"), ("random-x", "0.2"), ("random-y", "2"), ("scatter", "box"),
        ("gravity", "-0.1"), ("wind", "0.012"), ("drag", "0.025"), ("bounce", "0"), ("trace", "off"),
        ("width", "640"), ("every", "8"), ("wander", "0"), ("tail", "7"), ("colors", "water"), ("fade", "200"),
    ] },
    Preset { name: "bouncing", help: "a volley from a tower, hopping across the field", settings: &[
        ("count", "64"), ("origin-x", "60"), ("origin-y", "230"), ("vx", "1.5"), ("vy", "3"),
        ("spread-x", "0.6"), ("spread-y", "1.5"), ("random-x", "0"), ("random-y", "0"), ("scatter", "box"),
        ("gravity", "-0.2"), ("wind", "0"), ("drag", "0"), ("bounce", "0.8"), ("trace", "off"),
        ("width", "0"), ("every", "60"), ("wander", "0"), ("tail", "9"), ("colors", "bursts"), ("fade", "600"),
    ] },
];
