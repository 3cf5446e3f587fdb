// Reiter's rule for eight cells, in three stages: sum, product, new state.
//
//   s' = s + gamma * receptive + k * (sum of the six neighbours' u - 6u)
//
// u is 0 on receptive cells and s elsewhere. The product is rounded half up to 24 fraction bits, s'
// stops at 0, and a cell that reaches 1 freezes. Ice never changes.
module snow_rule (
    input  logic                                    clk_i,
    input  logic                                    advance_i,
    input  snow_pkg::settings_t                     settings_i,
    input  snow_pkg::marked_t [snow_pkg::LANES+1:0] above_i,
    input  snow_pkg::marked_t [snow_pkg::LANES+1:0] middle_i,
    input  snow_pkg::marked_t [snow_pkg::LANES+1:0] below_i,
    input  logic [snow_pkg::LANES-1:0]              held_i,   // two groups after the window
    output vram_pkg::data_t                         words_o,  // three groups after it
    output logic [snow_pkg::LANES-1:0]              froze_o   // likewise
);

  localparam LANES = snow_pkg::LANES;
  localparam FRACTION_BITS = snow_pkg::FRACTION_BITS;

  // Holds six times any u, of either sign.
  typedef logic signed [27:0] sum_t;

  localparam sum_t ONE = 28'sd1 <<< FRACTION_BITS;
  localparam logic signed [47:0] HALF = 48'sd1 <<< (snow_pkg::K_FRACTION_BITS - 1);

  function automatic sum_t u(input snow_pkg::marked_t site);
    return site.receptive ? '0 : sum_t'(site.state);
  endfunction

  logic stepping, shifting;
  assign stepping = settings_i.command.pass == snow_regs::PASS_STEP;
  assign shifting = settings_i.command.pass == snow_regs::PASS_SHIFT;

  // At its own width, so that synthesis builds no larger multiplier than it needs.
  logic signed [snow_pkg::K_FRACTION_BITS-2:0] k;
  assign k = {1'b0, settings_i.k};

  sum_t difference;
  assign difference = {{3{settings_i.difference[FRACTION_BITS]}}, settings_i.difference};

  genvar lane;
  generate
    for (lane = 0; lane < LANES; lane++) begin : g_lane
      // Stage 1. Ice carries its tag through where water would be.
      sum_t laplacian_q, water_q;
      logic ice_q;

      always_ff @(posedge clk_i) begin
        if (advance_i) begin
          laplacian_q <= (u(above_i[lane+1]) + u(below_i[lane+1])) +
              (u(middle_i[lane]) + u(middle_i[lane+2])) +
              (lane % 2 == 0 ? u(above_i[lane]) + u(above_i[lane+2]) :
                               u(below_i[lane]) + u(below_i[lane+2])) -
              ((u(middle_i[lane+1]) <<< 2) + (u(middle_i[lane+1]) <<< 1));
          ice_q <= middle_i[lane+1].state.ice;
          water_q <= sum_t'(middle_i[lane+1].state.value) + (
              middle_i[lane+1].state.ice ? '0 :
              shifting ? difference :
              middle_i[lane+1].receptive ? sum_t'(settings_i.gamma) : '0);
        end
      end

      // Stage 2.
      sum_t diffused_q, gained_q, s;
      logic still_ice_q;

      always_ff @(posedge clk_i) begin
        if (advance_i) begin
          diffused_q <= 28'($unsigned(k * laplacian_q + HALF) >> snow_pkg::K_FRACTION_BITS);
          gained_q <= water_q;
          still_ice_q <= ice_q;
        end
      end

      // Stage 3.
      assign s = stepping ? gained_q + diffused_q : gained_q;

      always_ff @(posedge clk_i) begin
        if (advance_i) begin
          froze_o[lane] <= 1'b0;
          if (!stepping && !shifting) begin
            words_o[32*lane+:32] <= 32'(settings_i.beta);
          end else if (still_ice_q) begin
            words_o[32*lane+:32] <= 32'({1'b1, gained_q[FRACTION_BITS-1:0]});
          end else if (stepping && held_i[lane]) begin
            words_o[32*lane+:32] <= 32'(settings_i.beta);
          end else if (s < ONE) begin
            words_o[32*lane+:32] <= s < 28'sd0 ? '0 : 32'(s[FRACTION_BITS-1:0]);
          end else if (shifting) begin
            words_o[32*lane+:32] <= 32'(ONE) - 32'd1;
          end else begin
            words_o[32*lane+:32] <= 32'({1'b1, settings_i.command.height, settings_i.command.ink});
            froze_o[lane] <= 1'b1;
          end
        end
      end
    end
  endgenerate

endmodule
