// A particle's next state if this step would take it through the floor, where it rebounds.
//
// It works beside the two axes, so the result comes two enabled clocks after the inputs.
module solver_floor (
    input  logic                             clk_i,
    input  logic                             enable_i,
    input  logic [solver_pkg::BOUNCE_BITS:0] bounce_i,
    input  solver_pkg::velocity_t            wind_i,
    input  solver_pkg::velocity_t            gravity_i,
    input  logic                             step_i,
    input  logic [17:0]                      y_i,       // no step reaches the floor from higher up
    input  solver_pkg::velocity_t            vx_i,
    input  solver_pkg::velocity_t            vy_i,
    output logic                             springs_o,  // otherwise the floor ends the flight
    output solver_pkg::loose_position_t      y_o,
    output solver_pkg::velocity_t            vx_o,
    output solver_pkg::velocity_t            vy_o
);

  localparam BITS = solver_pkg::BOUNCE_BITS;

  logic is_elastic, kept_q, rebounded_q;
  solver_pkg::wide_t y_q, vx_q, vy_q;
  assign is_elastic = step_i && bounce_i != '0;
  assign springs_o = rebounded_q && !vy_o[21] && vy_o != '0;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      kept_q <= is_elastic;
      if (is_elastic) begin
        y_q  <= $signed({1'b0, y_i}) * $signed({1'b0, bounce_i});
        vx_q <= vx_i * $signed({1'b0, bounce_i});
        vy_q <= vy_i * $signed({1'b0, bounce_i});
      end

      rebounded_q <= kept_q;
      if (kept_q) begin
        y_o <= 29'($unsigned(solver_pkg::round_off(y_q, BITS)));
        vx_o <= solver_pkg::saturate(
            solver_pkg::widen(wind_i) + solver_pkg::round_off(vx_q, BITS)
        );
        vy_o <= solver_pkg::saturate(
            solver_pkg::widen(gravity_i) - solver_pkg::round_off(vy_q, BITS)
        );
      end
    end
  end

endmodule
