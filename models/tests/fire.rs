//! The firefighting game's rules, played on the model of the solver.

use frazil_models::fire::{Fire, Game, LEVELS, Loss, Room, SECOND, State};
use frazil_models::launch::{HEIGHT, Pair, Particle, Pass, Solver, Tally, Tile, WIDTH};

const LONGEST_GAME: u32 = 180 * SECOND as u32;

/// A game with its drops.
struct Match {
    game: Game,
    solver: Box<Solver>,
    tally: Tally,
}

impl Match {
    fn new(level_index: usize, seed: u32) -> Self {
        Self {
            game: Game::new(level_index as u8, seed),
            solver: Box::new(Solver::new(seed)),
            tally: Tally::default(),
        }
    }

    /// Takes a step, spraying at `target` if there is one.
    fn step(&mut self, target: Option<Pair>) {
        self.game.hose.target = target.unwrap_or(self.game.hose.target);
        let pass = self.game.orders(target.is_some());
        if self.tally.alive > 0 || target.is_some() {
            self.tally = self.solver.run(&pass);
        } else {
            self.tally = Tally::default();
        }
        self.game.advance(&self.tally);
    }

    fn play(&mut self, mut player: impl FnMut(&Game) -> Option<Pair>) -> State {
        while self.game.state == State::Playing && self.game.steps < LONGEST_GAME {
            self.step(player(&self.game));
        }
        self.game.state
    }
}

fn centre(room: Tile) -> Pair {
    room.corner().map(|corner| corner + Tile::SIZE / 2)
}

/// How near the middle of `room` the jet passes if the player points at `target`, in pixels.
fn miss(game: &Game, target: Pair, room: Tile) -> Option<i32> {
    let mut trial = game.clone();
    trial.hose.target = target;
    let Pass { forces, packet, .. } = trial.orders(true);
    let first = Particle::new(packet.origin.map(i64::from), packet.velocity.map(i64::from));
    let path = std::iter::successors(first, |drop| drop.step(forces?));
    let offsets = path.map(|drop| drop.pixel().zip(centre(room), |a, b| (a - b).abs()));
    offsets.map(|offset| offset.x.max(offset.y)).min()
}

/// A player who stays on a fire until it is out, and takes `reaction` steps to turn to the room
/// most at risk. Every half second, one who `minds_wind` corrects the aim.
fn player(reaction: u32, minds_wind: bool) -> impl FnMut(&Game) -> Option<Pair> {
    let mut chosen: Option<(Tile, u32)> = None;
    move |game| {
        if chosen.is_none_or(|(room, _)| game.blaze.fire_in(room).is_none()) {
            let rooms = game.blaze.burning().map(|fire| fire.room);
            let at_risk = rooms.max_by_key(|&room| game.blaze.room(room).damage);
            chosen = at_risk.map(|room| (room, game.steps + reaction));
        }
        let (room, ready) = chosen?;
        let spraying_for = game.steps.checked_sub(ready)?;
        if !minds_wind {
            return Some(centre(room));
        }
        if !spraying_for.is_multiple_of(u32::from(SECOND / 2)) {
            return Some(game.hose.target);
        }
        let Pair { x, y } = centre(room);
        (-6..=6)
            .flat_map(|across| (-6..=6).map(move |up| Pair::new(x + 16 * across, y + 16 * up)))
            .filter(|target| (0..WIDTH).contains(&target.x) && (0..HEIGHT).contains(&target.y))
            .min_by_key(|&target| miss(game, target, room))
    }
}

#[test]
fn a_quick_player_who_minds_the_wind_wins_every_level_in_one_game() {
    let mut contest = Match::new(0, 1);
    for level in LEVELS {
        assert_eq!(contest.game.level().name, level.name);
        let score = contest.game.score;
        assert_eq!(contest.play(player(10, true)), State::Won, "{}", level.name);
        assert!(contest.game.score > score);
        contest.game.carry_on();
    }
    assert_eq!((contest.game.level_index, contest.game.score), (0, 0));
}

#[test]
fn weaker_players_fall_earlier() {
    let levels_won = |reaction, minds_wind| {
        let wins =
            |&level: &usize| Match::new(level, 1).play(player(reaction, minds_wind)) == State::Won;
        (0..LEVELS.len()).take_while(wins).count()
    };
    let (careless, slow) = (levels_won(120, false), levels_won(60, true));
    assert!(0 < careless && careless < slow && slow < LEVELS.len());
}

#[test]
fn left_alone_fires_spread_and_every_level_is_lost() {
    for (index, level) in LEVELS.iter().enumerate() {
        for seed in 1..=5 {
            let mut contest = Match::new(index, seed);
            assert_eq!(contest.play(|_| None), State::Lost(Loss::BurntDown));
            let blaze = &contest.game.blaze;
            assert!(blaze.burning().count() > level.first_fires.len());
            let in_a_room = |fire: Fire| level.rooms().any(|room| room == fire.room);
            assert!(blaze.burning().all(in_a_room));
        }
    }
}

#[test]
fn the_last_drop_missing_loses_and_a_retry_keeps_only_the_earlier_levels_score() {
    let mut contest = Match::new(0, 1);
    assert_eq!(contest.play(player(10, true)), State::Won);
    let won = contest.game.score;
    contest.game.carry_on();
    contest.game.hose.water = 30;
    contest.game.score += 700;
    let outcome = contest.play(|_| Some(Pair::new(0, HEIGHT - 1)));
    assert_eq!(outcome, State::Lost(Loss::OutOfWater));
    assert!(contest.game.steps > 30, "drops were still in the air");

    contest.game.carry_on();
    let game = &contest.game;
    assert_eq!((game.state, game.level_index), (State::Playing, 1));
    assert_eq!((game.score, game.hose.water), (won, LEVELS[1].water));
}

#[test]
fn water_shrinks_only_the_fire_it_lands_on() {
    let mut contest = Match::new(0, 1);
    let [wet, .., dry] = *LEVELS[0].first_fires else {
        panic!("level 1 starts with several fires");
    };
    let heat = |game: &Game, room| game.blaze.fire_in(room).unwrap().heat;
    let before = heat(&contest.game, wet);
    for _ in 0..40 {
        contest.step(Some(centre(wet)));
    }
    assert!(heat(&contest.game, wet) < before && before < heat(&contest.game, dry));
}

#[test]
fn rooms_go_on_drying_after_a_win() {
    let mut contest = Match::new(0, 1);
    assert_eq!(contest.play(player(10, true)), State::Won);
    let is_wet = |game: &Game| {
        game.blaze
            .rooms
            .as_flattened()
            .iter()
            .any(|room| room.wet_steps > 0)
    };
    assert!(is_wet(&contest.game));
    (0..Room::DRYING_STEPS).for_each(|_| contest.step(None));
    assert!(!is_wet(&contest.game));
}

#[test]
fn the_wind_gusts_smoothly_within_its_bounds() {
    let level = LEVELS.last().unwrap();
    let mut contest = Match::new(LEVELS.len() - 1, 1);
    let winds: Vec<f64> = (0..LONGEST_GAME)
        .map(|_| {
            contest.step(None);
            contest.game.wind() - f64::from(level.wind)
        })
        .collect();
    let gusts = f64::from(level.gusts);
    assert!(winds.iter().all(|wind| wind.abs() <= gusts));
    assert!(winds.iter().any(|&wind| wind > gusts / 2.0));
    assert!(winds.iter().any(|&wind| wind < -gusts / 2.0));
    assert!(winds.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.2));
}
