export { writeCells } from "../plaintext/writer.js";
