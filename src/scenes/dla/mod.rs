//! Diffusion-limited aggregation, steered by tilting the board.

mod course;
mod estimate;
mod growth;
mod interface;
mod layout;
mod model;
mod motion;
mod parameters;
mod picture;
mod presets;
mod readout;
mod records;
mod steering;

use frazil_bsp::sensors::Source;
use frazil_models::dla::crowd::Rules;
use frazil_models::dla::{Line, Pixel};

use self::growth::Growth;
use self::parameters::{GRAPH, PARAMETERS, PEN, SAMPLE_RATE, TILT};
use self::picture::{Picture, View};
use self::steering::{Pen, Pose};
use super::parameter::RNG;
use super::{Changed, Checksum, Context, Description, Saved, Scene, StateReader, StateWriter};
use crate::Result;
use crate::wording::Word;
use motion::Motion;

static DESCRIPTION: Description = Description {
    main_parameters: &["speed", "layout", "palette", "walkers", "sticking", "tilt"],
    presets: presets::ALL,
    is_random: true,
    needs_fpga: false,
    state_version: 2,
    ..Description::new(
        "dla",
        "random walkers stick to seeds; tilt the board to steer them",
        PARAMETERS,
    )
};

pub struct Dla {
    growth: Growth,
    picture: Picture,
    motion: Motion,
    /// The source of motion as it was last seen.
    source: Option<Source>,
    pose: Pose,
    /// What the pose and the settings come to, which a thousand steps a frame may need.
    rules: Rules,
    pen: Pen,
    /// Where the drag under way has got to.
    drag: Option<Pixel>,
    /// The estimate for the picture that is showing.
    dimension: Option<f64>,
}

impl Default for Dla {
    /// Takes the scene's RAM, once.
    fn default() -> Self {
        Self {
            growth: Growth::new(DESCRIPTION.defaults()),
            picture: Picture::take(),
            motion: Motion::default(),
            source: None,
            pose: Pose::default(),
            rules: Pose::default().rules(&DESCRIPTION.defaults()),
            pen: Pen::START,
            drag: None,
            dimension: None,
        }
    }
}

impl Dla {
    /// Takes in the latest motion, and reports a change of its source.
    fn sense(&mut self, context: &mut Context) {
        self.motion.update(context.accelerometers);
        self.pose = Pose::of(&self.motion);
        self.rules = self.pose.rules(self.growth.settings());
        let source = self.motion.source();
        match (self.source.replace(source), source) {
            (Some(old), new) if old == new => return,
            (None, Ok(_)) => {}
            (_, Ok(_)) => context.note(format_args!("motion now comes from the {}", source.word())),
            (_, Err(fault)) => context.note(format_args!(
                "{fault}; bias-x and bias-y still tilt the scene"
            )),
        }
        context.request_picture();
    }

    /// Plants seeds along a line on the screen.
    fn plant(&mut self, Line { from, to }: Line) -> Result {
        let view = View::of(self.growth.model());
        let [from, to] = [from, to].map(|pixel| view.unproject(pixel));
        self.growth.plant(Line { from, to })
    }
}

impl Scene for Dla {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn leave(&mut self, context: &mut Context) {
        context.accelerometers.stop();
        self.source = None;
    }

    fn clear(&mut self, context: &mut Context) -> Result {
        context.accelerometers.run(context.get(SAMPLE_RATE));
        self.growth.clear(context.settings(), context.step());
        (self.pen, self.drag) = (Pen::START, None);
        self.sense(context);
        self.picture.wipe(context.fpga)
    }

    fn start(&mut self, _: &mut Context) -> Result {
        self.growth.lay_out()
    }

    fn configure(&mut self, changed: Changed, context: &mut Context) -> Result {
        self.growth
            .configure(context.settings(), changed.has(RNG), context.step())?;
        self.rules = self.pose.rules(self.growth.settings());
        context.accelerometers.run(context.get(SAMPLE_RATE));
        Ok(())
    }

    fn step(&mut self, context: &mut Context) -> Result {
        let settings = self.growth.settings();
        if settings.get(PEN)
            && let Some(track) = self.pen.roll(self.pose, settings)
        {
            self.plant(track)?;
        }

        let edges = self.growth.model().edges_reached();
        self.growth
            .step(context.step(), self.rules, context.second_core)?;
        if self.growth.model().edges_reached() > edges {
            context.halt("the discharge has reached an edge");
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> Result {
        if let Some(fabric) = context.fpga.fabric() {
            self.dimension = self.growth.dimension();
            let pen = self.growth.settings().get(PEN).then(|| self.pen.pixel());
            self.picture
                .draw(&self.growth, pen, fabric, context.second_core);
        }
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result {
        let before = self.pose.degrees;
        self.sense(context);
        let settings = self.growth.settings();
        self.picture.graph.record(self.pose.biased(settings));
        if settings.get(GRAPH) || (settings.get(TILT) && self.pose.degrees != before) {
            context.request_picture();
        }
        Ok(())
    }
}

impl Saved for Dla {
    fn hash(&mut self, _: &mut Context, checksum: &mut Checksum) -> Result {
        self.pen
            .to_bits()
            .into_iter()
            .for_each(|word| checksum.word(word));
        self.growth.hash(checksum);
        Ok(())
    }

    fn save(&mut self, _: &mut Context, state: &mut StateWriter) -> Result {
        state.put(&self.pen.to_bits())?;
        self.growth.save(state)
    }

    fn load(&mut self, version: u16, state: &mut StateReader, context: &mut Context) -> Result {
        self.pen = Pen::from_bits(state.take()?).ok_or_else(StateReader::damaged)?;
        self.growth.load(version, state, context.step())
    }
}
