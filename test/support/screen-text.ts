import type { ColorSupportLevel } from "chalk";
import type { Pattern } from "../../src/pattern/pattern.js";
import { Document } from "../../src/player/document/document.js";
import { openingModel } from "../../src/player/opening.js";
import { Renderer } from "../../src/player/view/renderer.js";
import type { Size } from "../../src/render/screen.js";

/** The first screen that `life edit` would show, with no terminal: plain lines, or with colour what a terminal is sent. */
export async function screenText(pattern: Pattern, size: Size, colourLevel: ColorSupportLevel = 0): Promise<string> {
  const document = await Document.open(pattern, { title: pattern.name ?? "untitled", notes: [] });
  try {
    const frame = new Renderer(colourLevel).render({
      ...openingModel(document, { mode: "edit", size }),
      showsCursor: false,
    });
    return colourLevel === 0 ? frame.lines().join("\n") : frame.changesFrom(undefined);
  } finally {
    document.dispose();
  }
}
