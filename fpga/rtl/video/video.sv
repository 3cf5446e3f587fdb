// The video block: its registers, and the pipeline from video RAM to the VGA pins.
//
// The pipeline moves on at every second clock. Stage 0 fetches for the pixel under the beam, stage
// 1 looks it up in the palette and the font, and stage 2 lays the overlays on it for the pins. So
// stage n works on pixel beam.x - n.
module video (
    input  logic                clk_i,
    input  logic                rst_i,
    input  bus_pkg::request_t   bus_i,
    output logic [31:0]         rdata_o,
    output logic                irq_o,
    output logic                idle_o,
    input  timebase_pkg::beam_t beam_i,
    input  logic                vblank_i,  // one clock, as vertical blanking starts
    output vram_pkg::request_t  read_o,    // never waits
    input  vram_pkg::data_t     read_data_i,
    output vga_pkg::pins_t      vga_o
);

  // The beam reads its first row in the very clock that resets this.
  video_regs::display_t display_q = '0;
  video_regs::overlays_t overlays_q;
  video_regs::position_t cursor_q;
  logic page_q, shown_page_q, irq_enable_q, irq_pending_q;
  logic [31:0] frames_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      display_q <= '0;
      overlays_q <= '0;
      cursor_q <= '0;
      {page_q, shown_page_q, irq_enable_q, irq_pending_q} <= '0;
      frames_q <= '0;
    end else begin
      if (bus_i.write) begin
        case (bus_i.offset)
          video_regs::DISPLAY: display_q <= bus_i.data[$bits(display_q)-1:0];
          video_regs::OVERLAYS: overlays_q <= bus_i.data[$bits(overlays_q)-1:0];
          video_regs::CURSOR: cursor_q <= bus_i.data[$bits(cursor_q)-1:0];
          video_regs::PAGE: page_q <= bus_i.data[0];
          video_regs::IRQ_ENABLE: irq_enable_q <= bus_i.data[0];
          video_regs::IRQ_PENDING: if (bus_i.data[0]) irq_pending_q <= 1'b0;
          default: ;
        endcase
      end
      if (vblank_i) begin
        irq_pending_q <= 1'b1;
        shown_page_q <= page_q;
        frames_q <= frames_q + 32'd1;
      end
    end
  end

  assign irq_o = irq_enable_q && irq_pending_q;
  assign idle_o = !vblank_i;

  video_regs::status_t status;
  assign status = '{
          page: shown_page_q,
          blanking: beam_i.line >= 10'(video_regs::HEIGHT),
          line: beam_i.line
      };

  always_ff @(posedge clk_i) begin
    if (bus_i.read) begin
      case (bus_i.offset)
        video_regs::DISPLAY: rdata_o <= 32'(display_q);
        video_regs::OVERLAYS: rdata_o <= 32'(overlays_q);
        video_regs::CURSOR: rdata_o <= 32'(cursor_q);
        video_regs::PAGE: rdata_o <= 32'(page_q);
        video_regs::STATUS: rdata_o <= 32'(status);
        video_regs::FRAMES: rdata_o <= frames_q;
        video_regs::IRQ_ENABLE: rdata_o <= 32'(irq_enable_q);
        video_regs::IRQ_PENDING: rdata_o <= 32'(irq_pending_q);
        default: rdata_o <= '0;
      endcase
    end
  end

  // The colour of stage 2's pixel, after each layer.
  vga_pkg::color_t picture, with_text, with_cursor;

  scanout u_scanout (
      .clk_i,
      .beam_i,
      .mode_i         (display_q.mode),
      .page_i         (shown_page_q),
      .palette_write_i(bus_i.write && bus_i.offset[15:10] == video_regs::PALETTE[15:10]),
      .palette_index_i(bus_i.offset[9:2]),
      .palette_color_i(bus_i.data[23:0]),
      .read_o,
      .read_data_i,
      .color_o        (picture)
  );

  logic text_write;
  video_regs::character_t character;
  assign character = bus_i.data[$bits(character)-1:0];
  assign text_write = bus_i.write && bus_i.offset[15:14] == video_regs::TEXT[15:14] &&
      bus_i.offset[13:2] < 12'(video_regs::TEXT_WORDS);

  text_overlay u_text (
      .clk_i,
      .beam_i,
      .enable_i   (overlays_q.text),
      .write_i    (text_write),
      .position_i (bus_i.offset[13:2]),
      .character_i(character),
      .color_i    (picture),
      .color_o    (with_text)
  );

  cursor_overlay u_cursor (
      .clk_i,
      .beam_i,
      .enable_i  (overlays_q.cursor),
      .position_i(cursor_q),
      .color_i   (with_text),
      .color_o   (with_cursor)
  );

  vga_output u_output (
      .clk_i,
      .beam_i,
      .color_i(with_cursor),
      .vga_o
  );

endmodule
