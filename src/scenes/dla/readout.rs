//! The scene's figures, on the screen and in `status`.

use super::Dla;
use super::parameters::{DECAY, ETA, GRAPH, MODE, Mode, PEN, SHAKE, TILT, bias, is_cyclic};
use super::picture::{GRAPH_LEGEND, View};
use crate::console::Output;
use crate::scenes::{Context, Hud, Ink};
use crate::wording::Word;

pub fn status(dla: &mut Dla, step: u64, out: &mut dyn Output) {
    let (dimension, size) = (dla.growth.dimension(), dla.growth.size(step));
    let (model, settings) = (dla.growth.model(), dla.growth.settings());
    writeln!(out, "stuck={}", model.cluster().stuck());
    writeln!(
        out,
        "free={}",
        model.crowd().map_or(0, |crowd| crowd.free())
    );
    writeln!(out, "seeds={}", model.cluster().seeds());
    writeln!(out, "particles={}\nrg={:.3}", size.particles, size.radius);
    match dimension {
        Some(dimension) => writeln!(out, "dimension={dimension:.4}"),
        None => writeln!(out, "dimension=none"),
    }
    writeln!(out, "estimator={}", dla.growth.estimator().name());
    let sensor = dla.motion.source().word();
    writeln!(out, "sensor={sensor}");
    writeln!(out, "samples={}", dla.motion.samples());
    let [x, y] = dla.pose.biased(settings).degrees;
    writeln!(out, "tilt_x={x}\ntilt_y={y}");
    writeln!(out, "variance={:.4}", dla.pose.variance);
    writeln!(out, "stride={:.4}", dla.rules.stride);
}

pub fn hud(dla: &Dla, context: &Context, hud: &mut Hud) {
    top_row(dla, context, hud);
    bottom_row(dla, context, hud);
    if dla.growth.settings().get(GRAPH) {
        let [x, y] = dla.pose.biased(dla.growth.settings()).degrees;
        hud.at(GRAPH_LEGEND.0, GRAPH_LEGEND.1)
            .text(Ink::Orange, format_args!(" x {x:3.0}° "))
            .text(Ink::Blue, format_args!(" y {y:3.0}° "))
            .text(
                Ink::Yellow,
                format_args!(" shake {:<5.2}", dla.pose.variance),
            );
    }
}

fn top_row(dla: &Dla, context: &Context, hud: &mut Hud) {
    let settings = context.settings();
    let mut pen = hud.at(0, 0);
    pen.title("dla")
        .text(Ink::Grey, format_args!(" {} ", settings.show(MODE)));
    match settings.get(MODE) {
        Mode::Crowd => {
            pen.field("stride", format_args!("{:.1}", dla.rules.stride));
            if is_cyclic(settings) {
                pen.field("decay", settings.get(DECAY));
            }
        }
        Mode::Single => {
            let scale = View::of(dla.growth.model()).scale();
            pen.field("zoom", format_args!("{:.0}%", 100.0 * scale));
        }
        Mode::Laplace => {
            pen.field("eta", settings.show(ETA));
        }
    }
    let [x, y] = dla.pose.slope(settings);
    if settings.get(TILT) || bias(settings) != [0.0; 2] {
        pen.field("tilt", format_args!("{x:.0}° {y:.0}°"));
    }
    let source = dla.motion.source();
    if source.is_err()
        && (settings.get(TILT) || settings.get(SHAKE) || settings.get(PEN) || settings.get(GRAPH))
    {
        pen.text(Ink::Red, format_args!(" sensor {} ", source.word()));
    }
}

fn bottom_row(dla: &Dla, context: &Context, hud: &mut Hud) {
    let model = dla.growth.model();
    let mut pen = hud.at(0, Hud::LAST_ROW);
    pen.field("step", context.step())
        .field("stuck", model.cluster().stuck());
    if let Some(crowd) = model.crowd() {
        pen.field("free", crowd.free());
    }
    if let Some(dimension) = dla.dimension {
        pen.field("dimension", format_args!("{dimension:.2}")).text(
            Ink::Grey,
            format_args!("by {} ", dla.growth.estimator().name()),
        );
    }
    pen.hint(&[" click or drag to seed ", " click to seed "]);
}
