//! What Tab can offer.

use super::usages;
use crate::console::editor::Candidates;
use crate::scenes::Stage;

/// The words that can follow `earlier`, which is in lower case.
pub fn candidates(stage: &Stage, earlier: &str) -> Candidates {
    let (scene, settings) = (stage.description(), stage.run.settings());
    let commands = usages(stage).map(|usage| usage.name);
    let parameters = settings.parameters().map(|parameter| parameter.name);
    let mut words = earlier.split_ascii_whitespace();
    match (words.next(), words.next(), words.next()) {
        (None, ..) => gather(commands),
        (Some("help"), None, _) => gather(commands.chain(parameters)),
        (Some("scene"), None, _) => gather(stage.descriptions().map(|scene| scene.name)),
        (Some("set" | "get"), None, _) => gather(parameters),
        (Some("set"), Some(name), None) => gather(
            settings
                .find(name)
                .into_iter()
                .flat_map(|parameter| parameter.words()),
        ),
        (Some("preset"), None, _) => gather(scene.presets.iter().map(|preset| preset.name)),
        (Some("dump"), None, _) => gather(stage.tables().map(|(name, _)| name)),
        (Some("clear"), None, _) => gather(["all"].into_iter()),
        (Some("wait"), None, _) => gather(["paused"].into_iter()),
        (Some("exhibit"), None, _) => gather(["off"].into_iter()),
        _ => Candidates::new(),
    }
}

fn gather(words: impl Iterator<Item = &'static str>) -> Candidates {
    words.take(Candidates::new().capacity()).collect()
}
