//! The commands that describe the others, the scenes and their parameters.

use core::fmt::{self, Display, Write};

use super::{Outcome, System, usages};
use crate::console::{Arguments, Line, Output, Usage};
use crate::refuse;
use crate::scenes::Parameter;
use crate::scenes::parameter::Kind;

pub fn help(system: &mut System, mut arguments: Arguments, out: &mut dyn Output) -> Outcome {
    let stage = &system.stage;
    let (scene, settings) = (stage.description(), stage.run.settings());
    let Some(word) = arguments.optional() else {
        usages(stage).for_each(|usage| explain_command(usage, out));
        writeln!(out, "This is scene {}: {}.", scene.name, scene.help);
        writeln!(
            out,
            "'help set' lists its parameters. Tab completes, and Ctrl-C stops a command."
        );
        return Ok(None);
    };

    let command = usages(stage).find(|usage| usage.name == word);
    let parameter = settings.find(word).ok();
    let preset = scene.presets.iter().find(|preset| preset.name == word);
    if command.is_none() && parameter.is_none() && preset.is_none() {
        refuse!("no help for '{word:.40}'; give a command, or a parameter or preset of this scene");
    }
    command
        .into_iter()
        .for_each(|usage| explain_command(usage, out));
    parameter
        .into_iter()
        .for_each(|parameter| explain_parameter(parameter, out));
    if let Some(preset) = preset {
        entry(preset.name, preset.help, out);
        for (name, value) in preset.settings {
            writeln!(out, "{name}={value}");
        }
    }
    match word {
        "set" | "get" => settings
            .parameters()
            .for_each(|parameter| explain_parameter(parameter, out)),
        "scene" => stage
            .descriptions()
            .for_each(|scene| entry(scene.name, scene.help, out)),
        "preset" => scene
            .presets
            .iter()
            .for_each(|preset| entry(preset.name, preset.help, out)),
        "dump" => stage
            .tables()
            .for_each(|(name, columns)| entry(name, columns, out)),
        _ => {}
    }
    Ok(None)
}

fn explain_command(usage: &Usage, out: &mut dyn Output) {
    // Padding applies to strings, not to what is written piece by piece.
    let mut written = Line::new();
    let _ = write!(written, "{usage}");
    writeln!(out, "{written:<17} {}", usage.help);
}

fn explain_parameter(parameter: &Parameter, out: &mut dyn Output) {
    let (accepted, default) = (parameter.accepted(), parameter.show(parameter.default));
    entry(
        parameter.name,
        format_args!("{}: {accepted} [{default}]", parameter.help),
        out,
    );
}

fn entry(name: &str, text: impl Display, out: &mut dyn Output) {
    writeln!(out, "  {name:<15} {text}");
}

pub fn scenes(system: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    for scene in system.stage.descriptions() {
        writeln!(out, "{}: {}", scene.name, scene.help);
    }
    Ok(None)
}

pub fn params(system: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    writeln!(out, "name,kind,min,max,default,unit,choices,help");
    for parameter in system.stage.run.settings().parameters() {
        write!(out, "{},", parameter.name);
        match &parameter.kind {
            Kind::Number(range) => write!(out, "number,{},{},", range.start(), range.end()),
            Kind::Integer(range) => write!(out, "integer,{},{},", range.start(), range.end()),
            Kind::Choice(_) => out.put("choice,,,"),
            Kind::Color => out.put("color,,,"),
        }
        write!(
            out,
            "{},{},",
            parameter.show(parameter.default),
            csv_field(parameter.unit)
        );
        for (index, word) in parameter.words().enumerate() {
            write!(out, "{}{word}", if index == 0 { "" } else { "|" });
        }
        writeln!(out, ",{}", csv_field(parameter.help));
    }
    Ok(None)
}

/// Descriptions hold no quotation marks, so a comma is all that needs care.
fn csv_field(text: &str) -> impl Display {
    let quote = if text.contains(',') { "\"" } else { "" };
    fmt::from_fn(move |f| write!(f, "{quote}{text}{quote}"))
}
