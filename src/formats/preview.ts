// A look at the start of a file: enough to tell its format or, failing that, what else it is.
import { LifeError } from "../base/error.js";
import { SourceText } from "./reading/source-text.js";

export interface Preview {
  /** The whole file, less any byte-order mark. */
  readonly bytes: Uint8Array;
  /** The first few bytes, a character each. */
  readonly magic: string;
  /** The first line that is not blank, trimmed. */
  readonly first: string;
  /** The `#` lines that open the file. */
  readonly remarks: string;
  /** The start of what follows them, with LF for every line break. */
  readonly body: string;
  readonly bodyStart: number;
}

const LENGTH = 2048;
const HASH = "#".charCodeAt(0);

export function previewOf(input: Uint8Array): Preview {
  const bytes = input[0] === 0xef && input[1] === 0xbb && input[2] === 0xbf ? input.subarray(3) : input;
  const text = new SourceText(bytes);
  const start = text.skipSpace(0);
  let bodyStart = start;
  while (bytes[bodyStart] === HASH) bodyStart = text.skipSpace(text.lineEnd(bodyStart));
  return {
    bytes,
    magic: text.bytes.toString("latin1", 0, 16),
    first: text.slice(start, text.lineEnd(start, start + LENGTH)).trim(),
    remarks: text.slice(start, Math.min(bodyStart, start + 32 * LENGTH)).replace(/[\r\n]\s*/g, "\n"),
    body: text.slice(bodyStart, bodyStart + LENGTH).replace(/\r\n?/g, "\n"),
    bodyStart,
  };
}

export const RLE_HEADER = /^\s*x\s*=/i;
/** A paste that has lost its line breaks has its header after its comments, on their line. */
export const HEADER_IN_COMMENT = /(?<=\s)x\s*=\s*\d+\s*,\s*y\s*=\s*\d/i;

/** Whether a file with no header line is RLE all the same. */
export function resemblesRle({ body, remarks }: Preview): boolean {
  if (body === "") return HEADER_IN_COMMENT.test(remarks.trimEnd().split("\n").at(-1) ?? "");
  const data = body
    .replace(/^\s*#.*/gm, "")
    .split(/(?<=!)|\n\s*!(?=.*\w)/)[0]
    .trim();
  // Rows of dots and dollars, or of zeros and one letter, are a picture.
  if (/^[.$\s]*\n[.$\s]*$/.test(data) || /^[01Oo*Xx.\s]*(?<!\d)0[01Oo*Xx.\s]*$/.test(data)) return false;
  if (data === "!" || /^[\d.boA-X]*\$/.test(data)) return true;
  if (!/^[\d\s.bo$A-Xp-z]+!?$/.test(data) || !/[bo$A-Xp-z]/.test(data)) return false;
  // A picture's rows may hold the same characters, but have no row mark, and are parted by line breaks.
  return /[$!]/.test(data) || /\db/.test(data) || /^[^\n]*\d[boA-X][^\n]*$/.test(data);
}

const AS_PNG = "save it as a PNG";
const AS_TEXT = "save the pattern as plain text";
const UNPACK = "unpack it first";

const IMPOSTORS: readonly [magic: RegExp, what: string, advice: string][] = [
  [/^\xff\xd8\xff/, "a JPEG image", AS_PNG],
  [/^GIF8[79]a/, "a GIF image", AS_PNG],
  [/^BM.{4}\0{4}/s, "a BMP image", AS_PNG],
  [/^RIFF.{4}WEBP/s, "a WebP image", AS_PNG],
  [/^(II\*\0|MM\0\*)/, "a TIFF image", AS_PNG],
  [/^.{4}ftyp(hei|avif|mif)/s, "a HEIC or AVIF image", AS_PNG],
  [/^(8BPS|gimp xcf)/, "an image editor's own file", AS_PNG],
  [/^P[23567]\s+[\d#W]/, "a Netpbm image with shades or colours", "save it as a PNG or a PBM"],
  [/^(\xff\xfe|\xfe\xff|([^\0]\0){2}|(\0[^\0]){2})/, "UTF-16 text", "save it as UTF-8"],
  [/^PK[^ -~]/, "a zip archive", UNPACK],
  [/^(BZh|\xfd7zXZ|7z\xbc|\(\xb5\/\xfd|.\x8b)/s, "a compressed archive", UNPACK],
  [/^%PDF/, "a PDF", AS_TEXT],
  [/^\{\\rtf/, "rich text (RTF)", AS_TEXT],
  [/^\s*<[!?a-z]{2}/i, "HTML or XML", "download the pattern file itself"],
  [/^\s*@RULE/, "a Golly rule table", "give it with --rules"],
  [/\0/, "binary data", "give a pattern file or a PNG"],
];

const impostorOf = ({ magic }: Preview) => IMPOSTORS.find(([pattern]) => pattern.test(magic));

/** Whether a file is text with more than comments in it. Rows of `#` and other marks are no comments. */
export function isText(preview: Preview): boolean {
  const { body, remarks } = preview;
  return !impostorOf(preview) && !body.includes("\0") && (body !== "" || /^#(?!.*[a-z]{2})(?![A-Z]\s)/m.test(remarks));
}

/** Whether a file is text that could be quoting a pattern, as a post or a web page does. */
export function mayBePost({ magic, body }: Preview): boolean {
  return (
    body !== "" &&
    !body.includes("\0") &&
    !/^\s*@RULE|^%PDF|^\{\\rtf/.test(magic) &&
    !/^([\d.boA-X]*(\$|\d[bo])|[bo]+!)/.test(body)
  );
}

/** The error for a file in no known format. It says what the file seems to be. */
export function unknownContent(preview: Preview): LifeError {
  const refuse = (cause: string) => new LifeError("bad-pattern", cause);
  if (preview.first === "") return refuse("it is empty");
  if (preview.body === "") return refuse("it holds only comments, and no cells");
  const [, what, advice] = impostorOf(preview) ?? IMPOSTORS[IMPOSTORS.length - 1];
  return refuse(`it seems to be ${what}, not a pattern; ${advice}`);
}
