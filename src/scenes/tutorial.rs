//! Compiles the code of docs/tutorials/add-a-scene.md, and holds the page to it.

// The two modules stand where `src/scenes/pendulum.rs` would, so they look for these above them.
use super::{Command, Context, Description, Interface, Scene, Staged, parameters};

mod smallest {
    include!("../../docs/tutorials/pendulum/scene.rs");
    impl Interface for Pendulum {}
}

mod whole {
    include!("../../docs/tutorials/pendulum/scene.rs");
    include!("../../docs/tutorials/pendulum/interface.rs");
}

#[test]
fn the_page_shows_the_code_that_compiles() {
    let page = include_str!("../../docs/tutorials/add-a-scene.md");
    let blocks = page.split("```rust\n").skip(1);
    let shown = Vec::from_iter(blocks.filter_map(|rest| rest.split("```").next()));
    let scene = include_str!("../../docs/tutorials/pendulum/scene.rs");
    let smallest = format!("{scene}\nimpl Interface for Pendulum {{}}\n");
    let interface = include_str!("../../docs/tutorials/pendulum/interface.rs");
    assert_eq!(shown, [&smallest, interface]);
}

#[test]
fn both_stages_of_the_tutorial_are_scenes() {
    let stages: [(&dyn Staged, _); 2] = [
        (&smallest::Pendulum::default(), None),
        (&whole::Pendulum::default(), Some("push")),
    ];
    for (scene, command) in stages {
        let settings = scene.description().defaults();
        assert_eq!(settings.get(whole::GRAVITY), 9.8);
        assert_eq!(scene.usage(0).map(|usage| usage.name), command);
    }
}
