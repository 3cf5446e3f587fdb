// The system block: the design's identity, a scratch register and the interrupt lines.
module system (
    input  logic                              clk_i,
    input  logic                              rst_i,
    input  bus_pkg::request_t                 bus_i,
    output logic [31:0]                       rdata_o,
    output logic                              idle_o,
    input  logic [31:0]                       digest_i,
    input  logic [system_regs::IRQ_COUNT-1:0] lines_i,  // from the blocks
    output logic [system_regs::IRQ_COUNT-1:0] lines_o   // to the HPS, a clock later
);

  logic [31:0] scratch_q;
  logic [system_regs::IRQ_COUNT-1:0] force_q, lines_d;

  // The lines cross into the GIC's clock domain, so they leave from a register, free of glitches.
  assign lines_d = lines_i | force_q;
  assign idle_o = lines_o == lines_d;

  always_ff @(posedge clk_i) begin
    lines_o <= lines_d;
    if (rst_i) begin
      scratch_q <= '0;
      force_q <= '0;
    end else if (bus_i.write) begin
      if (bus_i.offset == system_regs::SCRATCH) scratch_q <= bus_i.data;
      if (bus_i.offset == system_regs::IRQ_FORCE) force_q <= bus_i.data[system_regs::IRQ_COUNT-1:0];
    end

    if (bus_i.read) begin
      case (bus_i.offset)
        system_regs::IDENTITY: rdata_o <= system_regs::IDENTITY_WORD;
        system_regs::SCRATCH: rdata_o <= scratch_q;
        system_regs::IRQ_LINES: rdata_o <= 32'(lines_o);
        system_regs::IRQ_FORCE: rdata_o <= 32'(force_q);
        system_regs::DIGEST: rdata_o <= digest_i;
        default: rdata_o <= '0;
      endcase
    end
  end

endmodule
