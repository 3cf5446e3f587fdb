//! Scene `ocean`: Gerstner waves, a school of fish and a free camera, rendered on both cores.

mod commands;
mod interface;
mod parameters;
mod pilot;
mod records;
mod screen;
mod wardrobe;

use bytemuck::Zeroable;
use frazil_boot::{Reserve, reserve};
use frazil_models::ocean::render::{Canvas, View};
use frazil_models::ocean::school::{School, Surroundings};
use frazil_models::ocean::{Camera, STEPS_PER_SECOND, Sea, tour};

use super::parameter::RNG;
use super::{Changed, Context, Description, Scene};
use crate::Result;
use parameters::{FISH, PARAMETERS, RIPPLES, SEA, SKY, Sky, TOUR, VISIBILITY};
use pilot::Pilot;
use screen::{Drawing, Screen};
use wardrobe::Wardrobe;

/// After the user looks round, the tour leaves the gaze alone for this many steps.
const GAZE_HOLD: u16 = 4 * STEPS_PER_SECOND as u16;
/// A picture costs as much as dozens of steps, so `step` shows only one in so many.
const STEPS_PER_PREVIEW: u64 = 600;

static DESCRIPTION: Description = Description {
    main_parameters: &["sea", "sky", "fish", "visibility", "tour"],
    presets: parameters::PRESETS,
    is_random: true,
    needs_fpga: false,
    ..Description::new(
        "ocean",
        "Gerstner waves and schooling fish, with a free camera",
        PARAMETERS,
    )
};

pub struct Ocean {
    sea: Sea,
    camera: Camera,
    gaze_hold: u16,
    pilot: Pilot,
    drawn_step: u64,
    screen: Screen,
    /// The picture that is not finished yet, and its sky.
    drawing: Option<(Drawing, Sky)>,
    memory: Memory,
}

/// What takes megabytes.
#[derive(Zeroable)]
struct Large {
    school: School,
    wardrobe: Wardrobe,
    canvas: Canvas,
}

/// Claims its RAM when the scene is first entered.
struct Memory(Option<&'static mut Large>);

impl Memory {
    fn get(&mut self) -> &mut Large {
        static RAM: Reserve<Large> = reserve!(Large);
        self.0
            .get_or_insert_with(|| RAM.take().expect("there is one ocean"))
    }
}

impl Default for Ocean {
    fn default() -> Self {
        Self {
            sea: Sea::default(),
            camera: Camera::START,
            gaze_hold: 0,
            pilot: Pilot::default(),
            drawn_step: 0,
            screen: Screen::default(),
            drawing: None,
            memory: Memory(None),
        }
    }
}

impl Ocean {
    fn school<'a>(&'a mut self, context: &Context) -> (&'a mut School, Surroundings<'a>) {
        let around = Surroundings {
            sea: &self.sea,
            step: context.step(),
            camera: &self.camera,
        };
        (&mut self.memory.get().school, around)
    }

    fn set_sea(&mut self, sea: Sea, context: &Context) {
        self.sea = sea;
        let (school, around) = self.school(context);
        school.submerge(around);
    }

    fn stock(&mut self, context: &Context) {
        let (school, around) = self.school(context);
        school.resize(context.get(FISH), context.get(RNG), around);
    }
}

impl Scene for Ocean {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn leave(&mut self, _: &mut Context) {
        self.memory.get().wardrobe.forget_card();
    }

    /// An empty ocean has the waves that `sea` names, and fish scattered afresh.
    fn clear(&mut self, context: &mut Context) -> Result {
        if let Some(waves) = context.get(SEA).named() {
            self.sea = Sea::new(waves);
        }
        (self.gaze_hold, self.pilot) = (0, Pilot::default());
        if context.get(TOUR) {
            self.camera = Camera::START;
        }
        self.memory.get().school.clear();
        self.stock(context);
        self.drawing = None;
        self.memory.get().wardrobe.choose(context);
        (context.fpga.fabric()).map_or(Ok(()), |fabric| self.screen.claim(fabric))
    }

    fn configure(&mut self, changed: Changed, context: &mut Context) -> Result {
        if let Some(waves) = context.get(SEA).named().filter(|_| changed.has(SEA)) {
            self.set_sea(Sea::new(waves), context);
        }
        if changed.has(RNG) {
            self.memory.get().school.clear();
        }
        if changed.has(RNG) || changed.has(FISH) {
            self.stock(context);
        }
        Ok(())
    }

    fn step(&mut self, context: &mut Context) -> Result {
        if context.get(TOUR) {
            tour::travel(&mut self.camera, context.step(), self.sea.reach());
            if self.gaze_hold == 0 {
                tour::gaze(&mut self.camera, context.step(), &self.memory.get().school);
            }
        }
        self.gaze_hold = self.gaze_hold.saturating_sub(1);
        let urges = parameters::urges(context.settings());
        let (school, around) = self.school(context);
        let [here, there] = school.step_in_halves(urges, around);
        context.second_core.join(here, there);
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> Result {
        let (step, sky) = (context.step(), context.get(SKY));
        let is_skipped =
            context.is_stepping() && step.abs_diff(self.drawn_step) < STEPS_PER_PREVIEW;
        if is_skipped || !context.fpga.is_ready() {
            return Ok(());
        }
        self.drawn_step = step;
        let Large { school, canvas, .. } = self.memory.get();
        let shot = canvas.begin(&View {
            camera: &self.camera,
            sea: &self.sea,
            step,
            fish: school.fish(),
            weather: sky.weather(),
            ripples: context.get(RIPPLES),
            visibility: context.get(VISIBILITY),
        });
        self.drawing = Some((Drawing::new(shot), sky));
        Ok(())
    }

    fn is_drawing(&self) -> bool {
        self.drawing.is_some()
    }

    fn draw_on(&mut self, context: &mut Context) -> Result {
        let (Some((drawing, sky)), Some(fabric)) = (&mut self.drawing, context.fpga.fabric())
        else {
            self.drawing = None;
            return Ok(());
        };
        let Large {
            wardrobe, canvas, ..
        } = self.memory.get();
        let Some(look) = wardrobe.look(*sky) else {
            return Ok(());
        };
        let is_done = (self.screen).advance(drawing, (canvas, look), fabric, context.second_core);
        if is_done != Ok(false) {
            self.drawing = None;
        }
        is_done.map(drop)
    }

    fn await_picture(&mut self, context: &mut Context) -> Result {
        (context.fpga.fabric()).map_or(Ok(()), |fabric| self.screen.await_flip(fabric))
    }

    fn frame(&mut self, context: &mut Context) -> Result {
        if self.pilot.glide(&mut self.camera, &context.controls) {
            context.request_picture();
        }
        Ok(())
    }
}
