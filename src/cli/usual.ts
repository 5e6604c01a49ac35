// The code that nearly every command runs. The build puts these modules, and all that they import, in one file,
// since Node takes most of a millisecond to load each file however small.
import "../engine/grid/grid.js";
import "../engine/tiles/tiles.js";
import "../formats/rle/reader.js";
import "./commands/commands.js";
import "./commands/stats.js";
