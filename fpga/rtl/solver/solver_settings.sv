// The solver's write-only registers. docs/registers.md describes them.
module solver_settings (
    input  logic                             clk_i,
    input  logic                             rst_i,
    input  logic                             write_i,
    input  logic [15:0]                      offset_i,
    input  logic [31:0]                      data_i,
    output solver_regs::style_t              style_o,
    output logic [solver_pkg::DRAG_BITS:0]   drag_o,
    output logic [solver_pkg::BOUNCE_BITS:0] bounce_o,
    output solver_pkg::axis_t [1:0]          axes_o,
    output solver_pkg::slot_t                slot_o
);

  always_ff @(posedge clk_i) begin
    if (write_i) begin
      if (offset_i == solver_regs::STYLE) style_o <= data_i[$bits(style_o)-1:0];
      if (offset_i == solver_regs::DRAG) drag_o <= data_i[solver_pkg::DRAG_BITS:0];
      if (offset_i == solver_regs::BOUNCE) bounce_o <= data_i[solver_pkg::BOUNCE_BITS:0];
      if (offset_i == solver_regs::SLOT) slot_o <= data_i[11:0];
      for (int axis = 0; axis < 2; axis++) begin
        case (offset_i - 16'(4 * axis))
          solver_regs::ACCELERATION: axes_o[axis].acceleration <= data_i[21:0];
          solver_regs::ORIGIN: axes_o[axis].origin <= data_i[26:0];
          solver_regs::LINE: axes_o[axis].line <= data_i[21:0];
          solver_regs::VELOCITY: axes_o[axis].velocity <= data_i[21:0];
          solver_regs::FAN: axes_o[axis].fan <= data_i;
          solver_regs::RANDOM: axes_o[axis].random <= data_i[21:0];
          default: ;
        endcase
      end
    end
    if (rst_i) begin
      style_o  <= '0;
      drag_o   <= '0;
      bounce_o <= '0;
      axes_o   <= '0;
      slot_o   <= '0;
    end
  end

endmodule
