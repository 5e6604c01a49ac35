// Generates the tile engine's kernel. See layout.ts for where everything lies.
import type { Rule } from "../../../rules/rule.js";
import { type Expression, isNonZero, op, select, typed } from "../../compile/wasm/expression.js";
import { type Body, Program } from "../../compile/wasm/program.js";
import { awakeMarks, CHANGED_AT_EDGE, HEADER, LINKS, MARK, staleMarks, TILE, WANTED } from "../layout.js";
import { evolvingCells } from "./edges.js";
import { forEachMarked } from "./marks.js";
import { stepCells, type TileChanges } from "./step.js";
import { defineSummaries } from "./summaries.js";
import { defineTileTable, forBuffer, header, recordOf } from "./table.js";

export function tileProgram(rule: Rule, hasEdges: boolean): Program {
  const program = new Program();

  program.define("stepTiles", ["buffer", "first", "end"], (body, { buffer, first, end }) => {
    const stepped = body.let(0);
    forBuffer(body, buffer, (from) => {
      const [marks, stale] = [awakeMarks(from), staleMarks(1 - from)];
      const update = (vector: Expression, base: Expression, offset: number) => {
        body.store(base, typed("v128", 0), marks + offset);
        body.store(base, base.load("v128", stale + offset).or(vector), stale + offset);
      };
      forEachMarked(body, { marks, bit: 7, first, end, update }, (tile) => {
        const stepInside = () => stepTile(body, rule, from, tile, false);
        if (!hasEdges) stepInside();
        else {
          const isAtEdge = recordOf(rule.bitPlanes, tile).loadByte(TILE.isAtEdge);
          body.if(isAtEdge, () => body.do("call $stepAtEdge", tile, from), stepInside);
        }
        body.set(stepped, stepped.add(1));
      });
    });
    body.do("drop", op("i32", "i32.atomic.rmw.add", HEADER.stepped, stepped));
  });

  if (hasEdges) {
    program.define("stepAtEdge", ["tile", "buffer"], (body, { tile, buffer }) => {
      forBuffer(body, buffer, (from) => stepTile(body, rule, from, tile, true));
    });
  }
  defineRun(program);
  defineSummaries(program, rule, hasEdges);
  defineTileTable(program, rule.bitPlanes, hasEdges);
  return program;
}

/** A call from JavaScript costs more than a step of a few tiles, so this takes many steps in one. */
function defineRun(program: Program): void {
  program.define("run", ["buffer", "mostSteps", "mostTiles"], (body, { buffer, mostSteps, mostTiles }) => {
    const [steps, tiles] = [body.let(0), body.let(0)];
    body.block((leaveIf) =>
      body.while(typed("i32", 1), () => {
        body.store(typed("i32", HEADER.stepped), 0);
        body.do("call $stepTiles", buffer, 0, header("end"));
        body.set(buffer, buffer.xor(1));
        body.set(steps, steps.add(1));
        body.set(tiles, tiles.add(header("stepped")));
        leaveIf(steps.eq(mostSteps).or(tiles.ge(mostTiles)).or(header("stepped").eq(0)).or(header("changedAtEdge")));
        body.if(header("wanted"), () => {
          leaveIf(header("capacity").lt(header("end").add(header("wanted").mul(LINKS.length))));
          body.do("call $makeWanted", buffer);
        });
      }),
    );
    return steps;
  });
}

function stepTile(body: Body, rule: Rule, from: number, tile: Expression, isAtEdge: boolean): void {
  const record = body.let(recordOf(rule.bitPlanes, tile));
  const links = LINKS.map((_, link) => body.let(record.load("i32", TILE.link(from, link))));
  const records = [record, ...links.map((link) => body.let(recordOf(rule.bitPlanes, link)))];
  const masks = isAtEdge ? evolvingCells(body, record, 1 - from) : undefined;
  const halo = op("v128", "i32x4.splat", header("hasHalo"));

  const changes = stepCells(body, rule, from, {
    read: (which, bitPlane, index) =>
      records[which].load("v128", TILE.cells(rule.bitPlanes, from, bitPlane) + 16 * index),
    write(stepped, bitPlane, index) {
      const offset = TILE.cells(rule.bitPlanes, 1 - from, bitPlane) + 16 * index;
      const old = body.let(record.load("v128", offset));
      const vector = masks ? body.let(op("v128", "v128.bitselect", stepped, old.and(halo), masks[index])) : stepped;
      body.store(record, vector, offset);
      return body.let(vector.xor(old));
    },
  });
  wake(body, 1 - from, tile, links, changes);

  if (!isAtEdge) return;
  const inside = evolvingCells(body, record, 1 - from, 1);
  const outermost = changes.cells.map((changed, index) => op("v128", "v128.andnot", changed, inside[index]));
  const isCopied = isNonZero(outermost.reduce((a, b) => a.or(b)).and(halo));
  body.if(isCopied, () => append(body, CHANGED_AT_EDGE, HEADER.changedAtEdge, tile));
}

/**
 * Wakes a tile that has changed, and each linked tile that the change touches. If one of those does not exist yet,
 * the tile is added to WANTED.
 *
 * Whether a tile has changed is too erratic for a branch, so four marks are always written, and those that are not
 * needed go where they do no harm. An untouched link's goes where the tile's own does. An unchanged tile's own goes
 * to its stale mark, which this step has set already.
 */
function wake(body: Body, buffer: number, tile: Expression, links: Expression[], changes: TileChanges): void {
  const { hasChanged, touches } = changes;
  const own = body.let(select(hasChanged, tile, tile.add(staleMarks(buffer) - awakeMarks(buffer))));
  const neighbours = links.map((other, link) => body.let(select(touches[link], other, own)));
  for (const other of [own, ...neighbours]) body.storeByte(other, MARK, awakeMarks(buffer));
  const missing = body.let(neighbours.map((other, link) => other.eq(0).shl(link)).reduce((a, b) => a.or(b)));
  body.if(missing, () => {
    append(body, WANTED, HEADER.wanted, tile.shl(3).or(missing));
    body.storeByte(typed("i32", 0), 0, awakeMarks(buffer));
  });
}

/** Adds an i32 to a list that threads share. */
function append(body: Body, list: number, lengthAddress: number, entry: Expression): void {
  body.store(op("i32", "i32.atomic.rmw.add", lengthAddress, 1).shl(2), entry, list);
}
