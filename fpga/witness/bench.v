// The whole of what goes to Quartus, for four_state.py, which plays the HPS.
//
// The HPS's primitives are empty here, so this drives and reads their ports from outside.

// cocotbext-axi's master speaks AXI-4, which is AXI-3 while a burst has at most 16 beats.
module axi4_master;
  reg [11:0] awid = 0, arid = 0;
  reg [29:0] awaddr = 0, araddr = 0;
  reg [7:0] awlen = 0, arlen = 0;
  reg [2:0] awsize = 0, arsize = 0;
  reg [1:0] awburst = 0, arburst = 0;
  reg [31:0] wdata = 0;
  reg [3:0] wstrb = 0;
  reg awvalid = 0, wvalid = 0, wlast = 0, bready = 0, arvalid = 0, rready = 0;

  wire [11:0] bid, rid;
  wire [1:0] bresp, rresp;
  wire [31:0] rdata;
  wire awready, wready, bvalid, arready, rvalid, rlast;

  wire answers = ^{bid, rid, bresp, rresp, rdata, awready, wready, bvalid, arready, rvalid, rlast};
endmodule

`define JOIN(master, port) \
  assign {port.awid, port.awsize, port.awburst} = {master.awid, master.awsize, master.awburst}; \
  assign {port.arid, port.arsize, port.arburst} = {master.arid, master.arsize, master.arburst}; \
  assign {port.awlen, port.arlen} = {master.awlen[3:0], master.arlen[3:0]}; \
  assign port.awaddr = master.awaddr, port.araddr = master.araddr; \
  assign port.wdata = master.wdata, port.wstrb = master.wstrb, port.wlast = master.wlast; \
  assign {port.awvalid, port.wvalid, port.arvalid} = {master.awvalid, master.wvalid, master.arvalid}; \
  assign {port.bready, port.rready} = {master.bready, master.rready}; \
  assign {master.awready, master.wready, master.arready} = {port.awready, port.wready, port.arready}; \
  assign {master.bvalid, master.bid, master.bresp} = {port.bvalid, port.bid, port.bresp}; \
  assign {master.rvalid, master.rid, master.rresp} = {port.rvalid, port.rid, port.rresp}; \
  assign master.rdata = port.rdata[31:0], master.rlast = port.rlast;

module bench;
  reg clock = 0, reset = 1;
  reg [9:0] switches = 0;
  always #10 clock = !clock;

  wire [9:0] leds;
  wire [41:0] hex;
  wire [28:0] vga;
  tri1 ps2_clock, ps2_data;

  de1_soc board (
      .CLOCK_50(clock), .KEY(4'hf), .SW(switches), .LEDR(leds),
      .HEX0(hex[6:0]), .HEX1(hex[13:7]), .HEX2(hex[20:14]),
      .HEX3(hex[27:21]), .HEX4(hex[34:28]), .HEX5(hex[41:35]),
      .VGA_R(vga[23:16]), .VGA_G(vga[15:8]), .VGA_B(vga[7:0]), .VGA_BLANK_N(vga[24]),
      .VGA_CLK(vga[25]), .VGA_HS(vga[26]), .VGA_VS(vga[27]), .VGA_SYNC_N(vga[28]),
      .PS2_CLK(ps2_clock), .PS2_DAT(ps2_data)
  );

  axi4_master lightweight ();
  axi4_master main ();
  `JOIN(lightweight, board.u_hps.u_lightweight_g_lightweight_u_bridge)
  `JOIN(main, board.u_hps.u_main_g_main_u_bridge)

  assign board.u_hps.u_resets.h2f_rst_n = !reset;
  wire [63:0] irq = board.u_hps.u_interrupts.irq;
  wire [31:0] gpi = board.u_hps.u_general_purpose.gp_in;

  // A bit for each group of outputs that has been unknown since the reset.
  reg [6:0] unknown = 0;
  wire [6:0] parities = {
    ^{irq, gpi}, main.answers, lightweight.answers, ps2_clock ^ ps2_data, ^vga, ^hex, ^leds
  };
  integer group;
  always @(negedge clock) begin
    for (group = 0; group < 7; group = group + 1) begin
      if (!reset && parities[group] === 1'bx) unknown[group] <= 1'b1;
    end
  end
endmodule
