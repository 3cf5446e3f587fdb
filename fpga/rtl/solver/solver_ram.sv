// The particles: one write port, and one read port with a clock of latency.
module solver_ram (
    input  logic                  clk_i,
    input  logic                  read_i,  // otherwise particle_o holds
    input  solver_pkg::slot_t     read_slot_i,
    output solver_pkg::particle_t particle_o,
    input  logic                  write_i,
    input  solver_pkg::slot_t     write_slot_i,
    input  solver_pkg::particle_t particle_i
);

  // Blocks of 2048x5 use all their bits. Left alone, Quartus would take ten more of 4096x2.
  (* ramstyle = "M10K", max_depth = 2048 *)
  logic [$bits(particle_i)-1:0] slots[solver_regs::SLOT_COUNT];

  always_ff @(posedge clk_i) begin
    if (write_i) slots[write_slot_i] <= particle_i;
    if (read_i) particle_o <= slots[read_slot_i];
  end

endmodule
