// One axis of a particle's next state: launched afresh, stepped, or as it was.
//
// Two stages, so that each multiplier has a clock to itself. The result comes two enabled clocks
// after the inputs.
module solver_axis (
    input  logic                           clk_i,
    input  logic                           enable_i,
    input  solver_pkg::axis_t              settings_i,
    input  logic [solver_pkg::DRAG_BITS:0] drag_i,
    input  logic                           launch_i,    // a packet's particles come in order
    input  logic                           restart_i,   // no packet is under way
    input  logic                           step_i,
    input  logic signed [16:0]             offset_i,    // the random numbers for a launch
    input  logic [15:0]                    along_line_i,
    input  solver_pkg::position_t          position_i,  // the state for anything else
    input  solver_pkg::velocity_t          velocity_i,
    output solver_pkg::loose_position_t    position_o,
    output solver_pkg::velocity_t          velocity_o
);

  // Sums of products are kept apart until the second stage, which rounds each and adds them up.
  logic launch_q;
  solver_pkg::wide_t position_q, velocity_q;
  solver_pkg::wide_t along_line_q, jitter_q, braking_q;
  solver_pkg::wide_t fanned_q;  // the spread of the next particle

  solver_pkg::velocity_t random;
  logic signed [21:0] line;
  assign random = settings_i.random;
  assign line = settings_i.line;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      launch_q <= launch_i;
      if (restart_i) fanned_q <= '0;
      if (launch_i) begin
        position_q <= 48'(settings_i.origin);
        velocity_q <= solver_pkg::widen(settings_i.velocity) + solver_pkg::round_off(
            fanned_q, solver_pkg::FAN_BITS - solver_pkg::VELOCITY_BITS
        );
        along_line_q <= line * $signed({1'b0, along_line_i});
        jitter_q <= random * offset_i;
        fanned_q <= fanned_q + {{16{settings_i.fan[31]}}, settings_i.fan};
      end else if (step_i) begin
        position_q <= $signed(48'(position_i)) + solver_pkg::round_off(
            solver_pkg::widen(velocity_i), solver_pkg::VELOCITY_BITS - solver_pkg::POSITION_BITS
        );
        velocity_q <= solver_pkg::widen(velocity_i) + solver_pkg::widen(settings_i.acceleration);
        braking_q <= velocity_i * $signed({1'b0, drag_i});
      end else begin
        position_q <= 48'(position_i);
        velocity_q <= solver_pkg::widen(velocity_i);
        braking_q  <= '0;
      end

      if (launch_q) begin
        position_o <= 29'(
            $unsigned(position_q + solver_pkg::round_off(along_line_q, solver_pkg::SAMPLE_BITS))
        );
        velocity_o <= solver_pkg::saturate(
            velocity_q + solver_pkg::round_off(jitter_q, solver_pkg::SAMPLE_BITS)
        );
      end else begin
        position_o <= position_q[28:0];
        velocity_o <= solver_pkg::saturate(
            velocity_q - solver_pkg::round_off(braking_q, solver_pkg::DRAG_BITS)
        );
      end
    end
  end

endmodule
