export { writeLife106 } from "../life/writer.js";
