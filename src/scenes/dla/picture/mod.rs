//! Draws the scene in SDRAM, and sends what has changed to video RAM.

mod canvas;
mod graph;
mod haze;
mod palette;
mod screen;
mod tile;
mod view;

use bytemuck::Zeroable;
use frazil_boot::{Reserve, reserve};
use frazil_hal::cores::SecondCore;
use frazil_models::dla::Pixel;

pub use self::graph::LEGEND as GRAPH_LEGEND;
pub use self::view::View;

use self::canvas::Canvas;
use self::graph::Graph;
use self::haze::Haze;
use self::screen::{Layers, Screen};
use super::growth::Growth;
use super::parameters::{GRAPH, PALETTE, SHOW_WALKERS, WALKERS, arena};
use crate::Result;
use crate::devices::Fpga;
use frazil_bsp::fabric::{Fabric, Mode, Shape};

#[derive(Zeroable)]
struct Buffers {
    canvas: Canvas,
    haze: Haze,
    screen: Screen,
}

pub struct Picture {
    pub graph: Graph,
    buffers: &'static mut Buffers,
    /// The [`Growth::moment`] whose walkers are on the screen, if any are.
    hazed: Option<[u32; 2]>,
}

impl Picture {
    /// Hands over the picture's RAM, once.
    pub fn take() -> Self {
        static BUFFERS: Reserve<Buffers> = reserve!(Buffers);
        Self {
            graph: Graph::default(),
            buffers: BUFFERS.take().expect("there is one picture"),
            hazed: None,
        }
    }

    /// Takes over the screen, blank.
    pub fn wipe(&mut self, fpga: &mut Fpga) -> Result {
        self.buffers.screen.wipe();
        self.hazed = None;
        if let Some(fabric) = fpga.fabric() {
            fabric.finish()?;
            fabric.gpu.draw(Shape::Clear, palette::BACKGROUND);
            fabric.finish()?;
            fabric.video.set_mode(Mode::Indexed);
        }
        Ok(())
    }

    pub fn draw(
        &mut self,
        growth: &Growth,
        pen: Option<Pixel>,
        fabric: &mut Fabric,
        second_core: &mut SecondCore,
    ) {
        let Buffers {
            canvas,
            haze,
            screen,
        } = self.buffers;
        let settings = growth.settings();
        canvas.update(growth);
        let crowd = growth
            .model()
            .crowd()
            .filter(|_| settings.get(SHOW_WALKERS));
        let moment = crowd.map(|_| growth.moment());
        let have_moved = core::mem::replace(&mut self.hazed, moment) != moment;
        if let Some(crowd) = crowd.filter(|_| have_moved) {
            haze.plot(crowd.slots(), second_core);
        }
        let layers = Layers {
            walkers: have_moved.then(|| crowd.map_or(0, |crowd| crowd.free())),
            graph: settings.get(GRAPH).then_some(&self.graph),
            pen,
        };
        screen.show(
            &mut canvas.bands,
            haze,
            &layers,
            &mut fabric.ram,
            second_core,
        );

        let area = arena(settings).width() * arena(settings).height();
        let density = settings.get(WALKERS) as f32 / area as f32;
        settings
            .get(PALETTE)
            .scheme()
            .show(canvas.top_tone(), density, &mut fabric.video);
    }
}
