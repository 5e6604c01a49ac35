export { bodyOf, type Point } from "./encoder.js";
export { decodeApgcode } from "./reader.js";
export { isApgcode } from "./recognise.js";
