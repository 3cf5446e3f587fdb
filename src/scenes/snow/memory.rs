//! The scene's large buffers. Those that only the larger grids need are taken when first wanted.

use frazil_boot::{Reserve, reserve};
use frazil_models::snow::picture::Relief;
use frazil_models::snow::{COLUMNS, Domain, Fast, ROWS, Sheet, State};
use static_cell::ConstStaticCell;

use super::parameters::Extent;

pub struct Memory {
    pub fast: &'static mut Fast,
    /// The cells on their way between the ARM and the FPGA, or from one lattice to the other.
    pub moving: &'static mut [State; COLUMNS * ROWS],
    pub relief: Relief<'static>,
    extent: Extent,
    /// The other grids' reliefs, empty, by their extents.
    spares: [Option<Relief<'static>>; 3],
    sheet: Option<&'static mut Sheet>,
}

impl Memory {
    /// Takes the buffers, once.
    pub fn take() -> Self {
        // All zeros, so that they take no room in the firmware's image.
        static SMALL: ConstStaticCell<(Fast, [State; COLUMNS * ROWS])> =
            ConstStaticCell::new((Fast::new(), [State::from_bits(0); COLUMNS * ROWS]));
        frazil_boot::cpu::before_exclusive_access();
        let (fast, moving) = SMALL.take();
        Self {
            fast,
            moving,
            relief: take_relief(Extent::Small),
            extent: Extent::Small,
            spares: [const { None }; 3],
            sheet: None,
        }
    }

    /// Puts the relief, which must be empty, aside for that of another grid.
    pub fn choose_relief(&mut self, extent: Extent) {
        if extent != self.extent {
            let spare = self.spares[extent as usize].take();
            let relief = spare.unwrap_or_else(|| take_relief(extent));
            self.spares[self.extent as usize] = Some(core::mem::replace(&mut self.relief, relief));
            self.extent = extent;
        }
    }

    #[inline]
    pub fn sheet(&self) -> &Sheet {
        self.sheet.as_ref().expect("a sheet is cleared before use")
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        self.sheet_and_relief().0
    }

    pub fn sheet_and_relief(&mut self) -> (&mut Sheet, &mut Relief<'static>) {
        static SHEET: Reserve<Sheet> = reserve!(Sheet);
        let take = || SHEET.take().expect("the scene exists once");
        (self.sheet.get_or_insert_with(take), &mut self.relief)
    }
}

fn take_relief(extent: Extent) -> Relief<'static> {
    macro_rules! words_for {
        ($domain:expr) => {{
            type Words = [u32; Relief::words($domain.columns, $domain.rows)];
            static WORDS: Reserve<Words> = reserve!(Words);
            WORDS.take().expect("the scene exists once").as_mut_slice()
        }};
    }
    let words = match extent {
        Extent::Small => words_for!(Domain::SMALL),
        Extent::Large => words_for!(Domain::LARGE),
        Extent::Single => words_for!(Domain::SINGLE),
    };
    Relief::new(words, extent.domain().columns, extent.domain().rows)
}
