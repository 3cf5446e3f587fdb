// The GPU's queue: while software keeps to its rules, each command that it submits is started once,
// in order, as it was written, and no other is.
module gpu_proof (
    input logic              clk_i,
    input logic              rst_i,
    input bus_pkg::request_t bus_i,
    input logic              ready_i,
    input logic [31:0]       any_word_i
);

  gpu dut (.rdata_o(), .irq_o(), .idle_o(), .write_o(), .*);

  localparam LENGTH = gpu_regs::QUEUE_COMMANDS;
  localparam WAITING = 0, DRAWING = 2;  // of the GPU's state_t

  // Any one slot, since nothing sets this register.
  logic [7:0] slot_q;
  logic [31:0] submitted_q, started_q, backlog;
  gpu_regs::first_t first_q;
  gpu_regs::second_t second_q;
  logic has_first_q, has_second_q, rings, writes_first, writes_second;
  logic was_reset_q = 1'b0;

  assign backlog = submitted_q - dut.completed_q;
  assign rings = bus_i.write && bus_i.offset == gpu_regs::SUBMITTED;
  assign writes_first = bus_i.write && bus_i.offset == gpu_regs::QUEUE + 8 * slot_q;
  assign writes_second = bus_i.write && bus_i.offset == gpu_regs::QUEUE + 8 * slot_q + 4;

  always_ff @(posedge clk_i) begin
    slot_q <= slot_q;
    if (rings) submitted_q <= bus_i.data;
    if (dut.starting) started_q <= started_q + 1;
    if (writes_first) {has_first_q, first_q} <= {1'b1, bus_i.data};
    if (writes_second) {has_second_q, second_q} <= {1'b1, bus_i.data[$bits(second_q)-1:0]};
    if (rst_i) {submitted_q, started_q, has_first_q, has_second_q, was_reset_q} <= 1;
  end

  always_comb begin
    assume (bus_i.offset[1:0] == '0);
    if (was_reset_q) begin
      // The doorbell only moves on, within the queue, and a command that waits is left alone.
      if (rings) assume (bus_i.data - dut.completed_q >= backlog);
      if (rings) assume (bus_i.data - dut.completed_q <= LENGTH);
      if (writes_first || writes_second) assume (8'(slot_q - dut.completed_q) >= backlog);

      assert (backlog <= LENGTH);
      assert (started_q - dut.completed_q <= 1);
      if (dut.starting) begin
        assert (started_q == dut.completed_q && started_q != submitted_q);
        if (started_q[7:0] == slot_q && has_first_q) assert (dut.first == first_q);
        if (started_q[7:0] == slot_q && has_second_q) assert (dut.second == second_q);
      end

`ifdef INDUCTION
      assert (dut.submitted_q == submitted_q && dut.state_q != 2'd3);
      assert (started_q == dut.completed_q + (dut.state_q == DRAWING));
      assert (dut.state_q == WAITING || backlog != '0);
      assert (!has_first_q || dut.u_first_words.word_q == first_q);
      assert (!has_second_q || dut.u_second_words.word_q == second_q);
`endif
    end
  end

endmodule

// A RAM that keeps only the slot which the proof follows. Any other reads as anything.
module simple_ram #(
    parameter WIDTH = 8,
    parameter DEPTH = 256
) (
    input  logic                     clk_i, write_i, read_i,
    input  logic [$clog2(DEPTH)-1:0] write_address_i, read_address_i,
    input  logic [WIDTH-1:0]         write_data_i,
    output logic [WIDTH-1:0]         read_data_o
);

  logic [WIDTH-1:0] word_q;

  always_ff @(posedge clk_i) begin
    if (write_i && write_address_i == gpu_proof.slot_q) word_q <= write_data_i;
    if (read_i) read_data_o <= read_address_i == gpu_proof.slot_q ? word_q : gpu_proof.any_word_i;
  end

endmodule
