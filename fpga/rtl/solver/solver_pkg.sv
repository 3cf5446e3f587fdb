// The particle solver's number formats and arithmetic, as in models/src/launch.
package solver_pkg;

  localparam POSITION_BITS = 11;  // fraction bits of a position
  localparam VELOCITY_BITS = 14;  // of a velocity or an acceleration
  localparam DRAG_BITS = 20;
  localparam BOUNCE_BITS = 16;
  localparam FAN_BITS = 26;  // of the velocity between neighbours in a packet
  localparam SAMPLE_BITS = 16;  // of a random number
  localparam TILE_BITS = 5;  // a tile is 32 pixels square
  localparam X = 0;  // indices of a pair
  localparam Y = 1;

  typedef logic [11:0] slot_t;
  typedef logic [12:0] count_t;
  typedef logic [2:0] tint_t;
  typedef logic [26:0] position_t;  // the world is 65,536 pixels high
  typedef logic signed [28:0] loose_position_t;  // may lie outside the world
  typedef logic signed [21:0] velocity_t;
  typedef logic signed [47:0] wide_t;  // holds every intermediate value

  // 95 bits, which fill 38 M10K blocks exactly.
  typedef struct packed {
    tint_t       tint;
    logic [20:0] x;
    position_t   y;
    velocity_t   vx;
    velocity_t   vy;
  } particle_t;

  // What software sets for each axis.
  typedef struct packed {
    velocity_t          acceleration;
    position_t          origin;
    logic signed [21:0] line;
    velocity_t          velocity;
    logic signed [31:0] fan;
    velocity_t          random;
  } axis_t;

  // Why a slot is going down the pipeline.
  typedef enum logic [2:0] {
    JOB_NONE,
    JOB_FREE,
    JOB_ERASE,
    JOB_LAUNCH,
    JOB_MOVE
  } job_e;

  typedef struct packed {
    job_e  job;
    slot_t slot;
  } ticket_t;

  localparam particle_t NO_PARTICLE = {$bits(particle_t) {1'b1}};
  localparam wide_t MAX_VELOCITY = (48'sd1 <<< 21) - 48'sd1;

  // Drops fraction bits, with ties to even: unbiased, and the same for both signs.
  function automatic wide_t round_off(input wide_t value, input int bits);
    wide_t bias;
    bias = (48'sd1 <<< (bits - 1)) - 48'sd1 + ((value >>> bits) & 48'sd1);
    return (value + bias) >>> bits;
  endfunction

  function automatic velocity_t saturate(input wide_t velocity);
    if (velocity > MAX_VELOCITY) return velocity_t'(MAX_VELOCITY);
    if (velocity < -MAX_VELOCITY) return velocity_t'(-MAX_VELOCITY);
    return velocity[21:0];
  endfunction

  function automatic wide_t widen(input velocity_t velocity);
    return {{26{velocity[21]}}, velocity};
  endfunction

  function automatic logic in_world(input loose_position_t x, input loose_position_t y);
    // Read as unsigned, a negative position is too large as well.
    return $unsigned(x) < 29'(video_regs::WIDTH << POSITION_BITS) &&
        $unsigned(y) < 29'(solver_regs::CEILING << POSITION_BITS);
  endfunction

endpackage
