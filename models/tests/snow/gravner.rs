//! The Gravner-Griffeath model against its authors' simulator, and its conservation of mass.

use frazil_models::snow::gravner::{Climate, Masses, Rate, mass};
use frazil_models::snow::{Cell, Domain, Model, Sheet};

use crate::assert_twelvefold;
use crate::engines::in_turn;

/// ρ, β, α, θ, κ, μ, γ.
pub type Parameters = [f64; 7];
pub const FERN: Parameters = [0.635, 1.6, 0.4, 0.025, 0.005, 0.015, 0.0005];

pub fn climate([_, beta, alpha, theta, kappa, mu, gamma]: Parameters) -> Climate {
    Climate {
        beta: mass(beta),
        alpha: mass(alpha),
        theta: mass(theta),
        kappa: Rate::new(kappa),
        mu: Rate::new(mu),
        gamma: Rate::new(gamma),
        sigma: Rate::new(0.0),
    }
}

fn grow(parameters: Parameters, seeds: &[Cell], steps: u32) -> Box<Sheet> {
    let mut sheet: Box<Sheet> = bytemuck::zeroed_box();
    sheet.clear(Domain::SMALL, Model::Gravner, mass(parameters[0]));
    seeds.iter().for_each(|&seed| sheet.set(seed, Masses::SEED));
    for _ in 0..steps {
        sheet.step_gravner(&climate(parameters), in_turn, |_, _| {});
    }
    sheet
}

#[test]
fn published_figures_attach_the_same_counts_as_the_authors_code() {
    for (parameters, attached) in [
        ([0.58, 3.2, 0.0, 0.0, 0.0, 0.0, 0.0], 271),
        ([0.5, 1.3, 0.08, 0.025, 0.003, 0.07, 0.00005], 697),
        ([0.8, 2.6, 0.004, 0.001, 0.05, 0.015, 0.0001], 697),
        (FERN, 1513),
        ([0.65, 1.75, 0.2, 0.026, 0.15, 0.015, 0.00001], 721),
    ] {
        let sheet = grow(parameters, &[Cell::CENTRE], 500);
        let ice = Vec::from_iter(Cell::all().filter(|&cell| sheet.get(cell).is_attached));
        assert_eq!(ice.len(), attached, "{parameters:?}");
        assert_twelvefold(ice);
    }
}

#[test]
fn mass_is_conserved_exactly_at_edges_and_corners_too() {
    let seeds = [
        (0, 0),
        (319, 0),
        (0, 239),
        (319, 239),
        (101, 0),
        (0, 99),
        (160, 120),
    ];
    for parameters in [FERN, [2.0, 8.0, 0.0, 0.0, 1.0, 1.0, 0.0]] {
        let sheet = grow(
            parameters,
            &seeds.map(|(col, row)| Cell::new(col, row)),
            300,
        );
        let vapour = u64::from(mass(parameters[0])) * (320 * 240 - 7);
        assert_eq!(sheet.total_mass(), vapour + u64::from(mass(7.0)));
    }
}

#[test]
fn noise_moves_vapour_by_sigma_either_way() {
    let mut sheet = grow([0.5, 1.3, 0.0, 0.0, 0.0, 0.0, 0.0], &[], 0);
    sheet.perturb(Rate::new(0.25), || 0b10);
    assert_eq!(sheet.get(Cell::new(0, 0)).vapour, mass(0.375));
    assert_eq!(sheet.get(Cell::new(0, 1)).vapour, mass(0.625));
}
