/** Whether the text is meant as an apgcode, even one of the kinds that hold no picture. */
export function isApgcode(text: string): boolean {
  return /^(x[spq]\d+|yl\d+|zz|ov)_\w*$/i.test(text);
}
