// The monitor: its picture, and saving what it shows.

import { download, find } from "./dom.js";

const canvas = find("screen", HTMLCanvasElement);

/** @param {import("./link.js").Link} link */
export function setUpMonitor(link) {
  showPictures(link);
  explainNoPicture(link);
  savePictures(link);
}

/** @param {import("./link.js").Link} link */
function showPictures(link) {
  const context = canvas.getContext("2d", { alpha: false });
  // Decoding is asynchronous, and pictures must be drawn in order.
  let drawing = Promise.resolve();
  link.on("picture", (png) => {
    const decoding = createImageBitmap(png);
    drawing = drawing
      .then(async () => {
        const picture = await decoding;
        context?.drawImage(picture, 0, 0);
        picture.close();
      })
      .catch(reportError)
      .finally(() => link.request({ topic: "drawn" }));
  });
}

/** @param {import("./link.js").Link} link */
function explainNoPicture(link) {
  const notice = find("no-signal", HTMLElement);
  link.on("connection", ({ open }) => {
    notice.hidden = open;
    notice.textContent = "The board is off. Waiting for frazil run…";
  });
  link.on("state", ({ picture }) => {
    notice.hidden = picture;
    notice.textContent = "No signal: the FPGA does not hold Frazil's design.";
  });
}

/** @param {import("./link.js").Link} link */
function savePictures(link) {
  find("screenshot", HTMLElement).addEventListener("click", () => {
    canvas.toBlob((png) => png && download(png, "png"));
  });

  const film = find("film", HTMLElement);
  /** @param {boolean} on */
  const showFilming = (on) => {
    film.ariaPressed = String(on);
    film.textContent = on ? "Stop GIF" : "Record GIF";
  };
  film.addEventListener("click", () => {
    link.request({ topic: "film", on: film.ariaPressed !== "true" });
  });
  link.on("connection", () => showFilming(false));
  link.on("filming", ({ on }) => showFilming(on));
  link.on("gif", (gif) => {
    download(gif, "gif");
    link.request({ topic: "claim" });
  });
}
