import type { ColorSupportLevel } from "chalk";
import type { Pattern } from "../pattern/pattern.js";
import type { Size } from "../render/screen.js";
import { Document } from "./document/document.js";
import { openingModel } from "./opening.js";
import { Renderer } from "./view/renderer.js";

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
