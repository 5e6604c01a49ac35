// The parts of pngjs that decoder.ts drives. Each asks for its input a piece at a time, through `read`.
declare module "pngjs/lib/parser.js" {
  export interface Metadata {
    readonly width: number;
    readonly height: number;
    readonly depth: number;
    /** Samples to a pixel. */
    readonly bpp: number;
    readonly interlace: boolean;
    readonly palette: boolean;
  }

  export default class Parser {
    constructor(
      options: object,
      callbacks: {
        read(length: number, take: (data: Buffer) => void): void;
        error(error: Error): void;
        metadata(metadata: Metadata): void;
        gamma(): void;
        palette(entries: number[][]): void;
        simpleTransparency(): void;
        transColor(samples: number[]): void;
        inflateData(data: Buffer): void;
        finished(): void;
      },
    );
    start(): void;
  }
}

declare module "pngjs/lib/filter-parse.js" {
  import type { Metadata } from "pngjs/lib/parser.js";

  export default class Filter {
    constructor(
      metadata: Metadata,
      callbacks: {
        read(length: number, take: (data: Buffer) => void): void;
        write(line: Buffer): void;
        complete(): void;
      },
    );
    start(): void;
  }
}

declare module "pngjs/lib/interlace.js" {
  const interlace: {
    getImagePasses(width: number, height: number): { width: number; height: number; index: number }[];
    /** The function gives the byte offset, in an image of four bytes a pixel, of a pixel of a pass. */
    getInterlaceIterator(width: number): (x: number, y: number, pass: number) => number;
  };
  export default interlace;
}
