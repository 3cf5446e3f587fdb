// Carries a ticket a clock through the particle RAM, the arithmetic and the hit test.
//
//   fetched   the slot's particle has been read
//   halfway   the products are ready
//   moved     the next state is ready: it rebounds, or is tested against the edges and the targets
//   settled   it is written back, and painted unless it is gone or out of sight
module solver_pipeline (
    input  logic                             clk_i,
    input  logic                             rst_i,
    input  logic                             enable_i,
    input  solver_pkg::ticket_t              ticket_i,
    input  logic                             step_i,     // JOB_MOVE steps its particle
    input  solver_pkg::tint_t                tint_i,     // JOB_LAUNCH gives its particle this
    input  solver_pkg::axis_t [1:0]          axes_i,
    input  logic [solver_pkg::DRAG_BITS:0]   drag_i,
    input  logic [solver_pkg::BOUNCE_BITS:0] bounce_i,
    input  solver_pkg::particle_t            fetched_i,  // an enabled clock after its ticket
    input  logic [1:0][16:0]                 offset_i,   // random numbers, likewise
    input  logic [15:0]                      along_line_i,
    output logic                             test_o,     // to the hit test
    output logic [4:0]                       column_o,
    output logic [3:0]                       row_o,
    input  logic                             hit_i,
    output solver_pkg::ticket_t              settled_o,
    output solver_pkg::particle_t            particle_o,
    output logic                             alive_o,    // otherwise particle_o means nothing
    output logic                             shown_o,    // it is alive, and not above the screen
    output logic                             busy_o
);

  localparam X = solver_pkg::X;
  localparam Y = solver_pkg::Y;
  localparam TILE_LOW = solver_pkg::POSITION_BITS + solver_pkg::TILE_BITS;

  solver_pkg::ticket_t fetched_q, halfway_q, moved_q;
  logic halfway_alive_q, moved_alive_q, settled_alive_q, settled_in_sight_q;
  solver_pkg::tint_t halfway_tint_q, moved_tint_q;

  logic stepping;
  assign stepping = fetched_q.job == solver_pkg::JOB_MOVE && step_i;

  solver_pkg::position_t old_position[2];
  solver_pkg::velocity_t old_velocity[2], velocity[2];
  solver_pkg::loose_position_t position[2];
  assign old_position[X] = 27'(fetched_i.x);
  assign old_position[Y] = fetched_i.y;
  assign old_velocity[X] = fetched_i.vx;
  assign old_velocity[Y] = fetched_i.vy;

  genvar axis;
  generate
    for (axis = 0; axis < 2; axis++) begin : g_axis
      solver_axis u_axis (
          .clk_i,
          .enable_i,
          .settings_i(axes_i[axis]),
          .drag_i,
          .launch_i  (fetched_q.job == solver_pkg::JOB_LAUNCH),
          .restart_i (fetched_q.job == solver_pkg::JOB_ERASE),
          .step_i    (stepping),
          .offset_i  (offset_i[axis]),
          .along_line_i,
          .position_i(old_position[axis]),
          .velocity_i(old_velocity[axis]),
          .position_o(position[axis]),
          .velocity_o(velocity[axis])
      );
    end
  endgenerate

  logic springs;
  solver_pkg::velocity_t wind, gravity, rebound_vx, rebound_vy;
  solver_pkg::loose_position_t rebound_y;
  assign wind = axes_i[X].acceleration;
  assign gravity = axes_i[Y].acceleration;
  solver_floor u_floor (
      .clk_i,
      .enable_i,
      .bounce_i,
      .wind_i   (wind),
      .gravity_i(gravity),
      .step_i   (stepping),
      .y_i      (fetched_i.y[17:0]),
      .vx_i     (fetched_i.vx),
      .vy_i     (fetched_i.vy),
      .springs_o(springs),
      .y_o      (rebound_y),
      .vx_o     (rebound_vx),
      .vy_o     (rebound_vy)
  );

  logic rebounds, stays, in_sight;
  solver_pkg::loose_position_t height;
  assign rebounds = springs && position[Y][28];
  assign height = rebounds ? rebound_y : position[Y];
  assign stays = moved_alive_q && solver_pkg::in_world(position[X], height);
  assign in_sight = height[26:0] < 27'(video_regs::HEIGHT << solver_pkg::POSITION_BITS);
  assign test_o = stays && in_sight && moved_q.job != solver_pkg::JOB_ERASE;
  assign column_o = position[X][TILE_LOW+:5];
  assign row_o = height[TILE_LOW+:4];

  assign alive_o = settled_alive_q && !hit_i;
  assign shown_o = alive_o && settled_in_sight_q;
  assign busy_o = fetched_q.job != solver_pkg::JOB_NONE || halfway_q.job != solver_pkg::JOB_NONE ||
      moved_q.job != solver_pkg::JOB_NONE || settled_o.job != solver_pkg::JOB_NONE;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      fetched_q <= ticket_i;
      halfway_q <= fetched_q;
      moved_q <= halfway_q;
      settled_o <= moved_q;

      case (fetched_q.job)
        solver_pkg::JOB_LAUNCH: halfway_alive_q <= 1'b1;
        solver_pkg::JOB_ERASE, solver_pkg::JOB_MOVE:
        halfway_alive_q <= solver_pkg::in_world(29'(fetched_i.x), 29'(fetched_i.y));
        default: halfway_alive_q <= 1'b0;
      endcase
      moved_alive_q <= halfway_alive_q;
      settled_alive_q <= stays;
      settled_in_sight_q <= in_sight;

      halfway_tint_q <= fetched_q.job == solver_pkg::JOB_LAUNCH ? tint_i : fetched_i.tint;
      moved_tint_q <= halfway_tint_q;
      particle_o <= '{
          tint: moved_tint_q,
          x: position[X][20:0],
          y: height[26:0],
          vx: rebounds ? rebound_vx : velocity[X],
          vy: rebounds ? rebound_vy : velocity[Y]
      };
    end

    if (rst_i) begin
      fetched_q.job <= solver_pkg::JOB_NONE;
      halfway_q.job <= solver_pkg::JOB_NONE;
      moved_q.job <= solver_pkg::JOB_NONE;
      settled_o.job <= solver_pkg::JOB_NONE;
      halfway_alive_q <= 1'b0;
      moved_alive_q <= 1'b0;
      settled_alive_q <= 1'b0;
    end
  end

endmodule
