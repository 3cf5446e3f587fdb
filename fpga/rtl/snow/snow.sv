// The snow engine's block: its registers, around the pipeline that does the work.
module snow (
    input  logic               clk_i,
    input  logic               rst_i,
    input  bus_pkg::request_t  bus_i,
    output logic [31:0]        rdata_o,
    output logic               irq_o,
    output logic               idle_o,
    output vram_pkg::request_t read_o,
    input  logic               ready_i,  // read_o is taken at this edge
    input  vram_pkg::data_t    read_data_i,
    output vram_pkg::request_t write_o,  // never waits
    output vram_pkg::data_t    write_data_o
);

  snow_pkg::settings_t settings_q;
  logic [17:0] radius_squared_q;
  snow_regs::status_t status_q;
  logic irq_enable_q, irq_pending_q;
  logic [15:0] clocks_q;

  snow_regs::command_t command;
  logic start, working, reaches_border;
  logic [3:0] freezing;

  assign command = bus_i.data[$bits(command)-1:0];
  assign start = bus_i.write && bus_i.offset == snow_regs::COMMAND && !status_q.busy;
  assign irq_o = irq_enable_q && irq_pending_q;
  assign idle_o = !status_q.busy;

  snow_pipeline u_pipeline (
      .clk_i,
      .rst_i,
      .start_i         (start),
      .settings_i      (settings_q),
      .radius_squared_i(radius_squared_q),
      .busy_o          (working),
      .read_o,
      .ready_i,
      .read_data_i,
      .write_o,
      .write_data_o,
      .frozen_o        (freezing),
      .border_o        (reaches_border)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      settings_q <= '0;
      radius_squared_q <= '0;
    end else if (bus_i.write && !status_q.busy) begin
      case (bus_i.offset)
        snow_regs::COMMAND: settings_q.command <= command;
        snow_regs::K: settings_q.k <= bus_i.data[17:0];
        snow_regs::BETA: settings_q.beta <= bus_i.data[23:0];
        snow_regs::GAMMA: settings_q.gamma <= bus_i.data[24:0];
        snow_regs::RADIUS_SQUARED: radius_squared_q <= bus_i.data[17:0];
        snow_regs::DIFFERENCE: settings_q.difference <= bus_i.data[24:0];
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      status_q <= '0;
      {irq_enable_q, irq_pending_q} <= '0;
      clocks_q <= '0;
    end else begin
      if (bus_i.write) begin
        if (bus_i.offset == snow_regs::IRQ_ENABLE) irq_enable_q <= bus_i.data[0];
        if (bus_i.offset == snow_regs::IRQ_PENDING && bus_i.data[0]) irq_pending_q <= 1'b0;
      end

      if (start) begin
        status_q <= '{busy: 1'b1, border: 1'b0, frozen: '0};
        irq_pending_q <= 1'b0;
        clocks_q <= '0;
      end else if (status_q.busy) begin
        status_q <= '{
            busy: working,
            border: status_q.border || reaches_border,
            frozen: status_q.frozen + 17'(freezing)
        };
        irq_pending_q <= !working;
        clocks_q <= clocks_q + 16'd1;
      end
    end

    if (bus_i.read) begin
      case (bus_i.offset)
        snow_regs::STATUS: rdata_o <= 32'(status_q);
        snow_regs::IRQ_ENABLE: rdata_o <= 32'(irq_enable_q);
        snow_regs::IRQ_PENDING: rdata_o <= 32'(irq_pending_q);
        snow_regs::CLOCKS: rdata_o <= 32'(clocks_q);
        default: rdata_o <= '0;
      endcase
    end
  end

endmodule
