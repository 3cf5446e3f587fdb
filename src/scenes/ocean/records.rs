//! The ocean written out: as tables, as a checksum and as a saved state.

use frazil_models::ocean::school::Fish;
use frazil_models::ocean::waves::MAX_WAVES;
use frazil_models::ocean::{Camera, Sea, Wave};

use super::parameters::FISH;
use super::{GAZE_HOLD, Ocean};
use crate::Result;
use crate::scenes::{Checksum, Context, Saved, StateReader, StateWriter, Table};

pub const TABLES: &[Table<Ocean>] = &[
    Table::new("fish", "id,x,y,z,vx,vy,vz", |ocean, index, _, out| {
        let Some(fish) = ocean.memory.get().school.fish().get(index) else {
            return Ok(false);
        };
        write!(out, "{index}");
        for part in [fish.position, fish.velocity]
            .iter()
            .flat_map(|vector| vector.to_array())
        {
            write!(out, ",{part:.4}");
        }
        writeln!(out);
        Ok(true)
    }),
    Table::new(
        "waves",
        "length,amplitude,degrees",
        |ocean, index, _, out| {
            let Some(&wave) = ocean.sea.waves().get(index) else {
                return Ok(false);
            };
            writeln!(
                out,
                "{:.4},{:.4},{:.4}",
                wave.length, wave.amplitude, wave.degrees
            );
            Ok(true)
        },
    ),
];

impl Saved for Ocean {
    fn hash(&mut self, context: &mut Context, checksum: &mut Checksum) -> Result {
        let Camera {
            position,
            yaw,
            pitch,
        } = self.camera;
        checksum.bytes(&context.step().to_le_bytes());
        checksum.bytes(bytemuck::bytes_of(&[
            position.x, position.y, position.z, yaw, pitch,
        ]));
        for wave in self.sea.waves() {
            checksum.bytes(bytemuck::bytes_of(&[
                wave.length,
                wave.amplitude,
                wave.degrees,
            ]));
        }
        checksum.bytes(bytemuck::cast_slice(self.memory.get().school.fish()));
        Ok(())
    }

    fn save(&mut self, _: &mut Context, state: &mut StateWriter) -> Result {
        state.put(&(self.camera, self.gaze_hold))?;
        state.put(&self.sea.waves()[..])?;
        state.put(self.memory.get().school.fish())
    }

    fn load(&mut self, _: u16, state: &mut StateReader, context: &mut Context) -> Result {
        self.camera = state.take_if(Camera::is_valid)?;
        self.gaze_hold = state.take_if(|&hold| hold <= GAZE_HOLD)?;
        let mut waves = heapless::Vec::<Wave, MAX_WAVES>::new();
        for _ in 0..state.take_if(|&count: &usize| count <= MAX_WAVES)? {
            waves.extend([state.take_if(Wave::is_valid)?]);
        }
        self.sea = Sea::new(&waves);

        let school = &mut self.memory.get().school;
        school.clear();
        for _ in 0..state.take_if(|&saved: &usize| saved == context.get(FISH))? {
            school.push(state.take_if(Fish::is_valid)?);
        }
        Ok(())
    }
}
