// Generates the part of the tile kernel that finds, makes, links, wakes and frees tiles. A glider
// needs a new tile every few dozen generations, so an old soup spends much of its time here.
import { type Expression, type Operand, select, typed } from "../../compile/wasm/expression.js";
import { type Body, call, type Program } from "../../compile/wasm/program.js";
import { awakeMarks, BUCKETS, FIRST_TILE, HEADER, LINKS, MARK, staleMarks, TILE, WANTED } from "../layout.js";
import { reachesAnEdge } from "./edges.js";

type HeaderField = keyof typeof HEADER;

const ZERO = typed("i32", 0);
const BUFFERS = [0, 1];

export const header = (field: HeaderField) => ZERO.load("i32", HEADER[field]);
const setHeader = (body: Body, field: HeaderField, value: Operand) => body.store(ZERO, value, HEADER[field]);

export function recordOf(bitPlanes: number, tile: Expression): Expression {
  return tile.mul(TILE.bytes(bitPlanes)).add(FIRST_TILE);
}

/** Writes code twice, once for each value of a buffer's number, so that its addresses can be constants. */
export function forBuffer(body: Body, buffer: Expression, write: (buffer: number) => void): void {
  body.if(
    buffer,
    () => write(1),
    () => write(0),
  );
}

/** The place of the tile that a buffer's link leads to. */
function linkedPlace(record: Expression, buffer: number, link: number): [column: Expression, row: Expression] {
  const [dx, dy] = LINKS[link].map((offset) => (buffer === 0 ? offset : 0 - offset));
  return [record.load("i32", TILE.column).add(dx), record.load("i32", TILE.row).add(dy)];
}

/** The address of the head of a place's chain. */
function bucketOf(column: Expression, row: Expression): Expression {
  const hash = column.mul(0x9e3779b1).add(row.mul(0x7feb352d));
  return hash
    .shr(typed("i32", 32).sub(header("bucketBits")))
    .shl(2)
    .add(BUCKETS);
}

function bucketOfRecord(record: Expression): Expression {
  return bucketOf(record.load("i32", TILE.column), record.load("i32", TILE.row));
}

export function defineTileTable(program: Program, bitPlanes: number, hasEdges: boolean): void {
  defineTable(program, bitPlanes);
  defineMaking(program, bitPlanes, hasEdges);
  defineWaking(program, bitPlanes);
  defineFreeing(program, bitPlanes);
}

function defineTable(program: Program, bitPlanes: number): void {
  program.define("find", ["column", "row"], (body, { column, row }) => {
    const tile = body.let(bucketOf(column, row).load("i32"));
    body.while(tile, () => {
      const record = body.let(recordOf(bitPlanes, tile));
      const isHere = record.load("i32", TILE.column).eq(column).and(record.load("i32", TILE.row).eq(row));
      body.if(isHere, () => body.do("return", tile));
      body.set(tile, record.load("i32", TILE.next));
    });
    return tile;
  });

  program.define("insert", ["tile"], (body, { tile }) => {
    const record = body.let(recordOf(bitPlanes, tile));
    const bucket = body.let(bucketOfRecord(record));
    body.store(record, bucket.load("i32"), TILE.next);
    body.store(bucket, tile);
  });

  program.define("doubleBuckets", [], (body) => {
    body.do("memory.fill", BUCKETS, 0, typed("i32", 4).shl(header("bucketBits")));
    setHeader(body, "bucketBits", header("bucketBits").add(1));
    body.for(1, header("end"), 1, (tile) =>
      body.if(recordOf(bitPlanes, tile).loadByte(TILE.isInUse), () => body.do("call $insert", tile)),
    );
  });
}

function defineMaking(program: Program, bitPlanes: number, hasEdges: boolean): void {
  program.define("make", ["column", "row"], (body, { column, row }) => {
    const tile = body.let(header("firstFree"));
    body.if(
      tile,
      () => setHeader(body, "firstFree", recordOf(bitPlanes, tile).load("i32", TILE.next)),
      () => {
        body.set(tile, header("end"));
        body.if(tile.ge(header("capacity")), () => {
          setHeader(body, "hasOverflowed", 1);
          body.do("return", 0);
        });
        body.if(tile.shr(header("bucketBits")), () => body.do("call $doubleBuckets"));
        setHeader(body, "end", tile.add(1));
      },
    );
    setHeader(body, "inUse", header("inUse").add(1));

    const record = body.let(recordOf(bitPlanes, tile));
    body.store(record, column, TILE.column);
    body.store(record, row, TILE.row);
    body.storeByte(record, 1, TILE.isInUse);
    body.store(record, 0, TILE.weight(0));
    if (hasEdges) body.storeByte(record, reachesAnEdge(body, record), TILE.isAtEdge);
    body.do("call $insert", tile);
    forEachLink((buffer, link) => {
      const other = body.let(call("find", ...linkedPlace(record, buffer, link)));
      body.store(record, other, TILE.link(buffer, link));
      body.store(recordOf(bitPlanes, other), select(other, tile, 0), TILE.link(1 - buffer, link));
    });
    return tile;
  });

  program.define("tileAt", ["column", "row"], (body, { column, row }) => {
    const tile = body.let(call("find", column, row));
    body.if(tile.eq(0), () => body.set(tile, call("make", column, row)));
    return tile;
  });
}

function defineWaking(program: Program, bitPlanes: number): void {
  // The tiles whose step from a buffer reads this one lie the other way from that buffer's own links.
  program.define("wakeReaders", ["tile", "buffer", "links"], (body, { tile, buffer, links }) => {
    const record = body.let(recordOf(bitPlanes, tile));
    forEachLink((from, link) =>
      body.if(buffer.eq(from).and(links.shr(link)), () => {
        const other = body.let(record.load("i32", TILE.link(1 - from, link)));
        body.if(other.eq(0), () => body.set(other, call("make", ...linkedPlace(record, 1 - from, link))));
        body.storeByte(other, MARK, awakeMarks(from));
      }),
    );
  });

  program.define("makeWanted", ["buffer"], (body, { buffer }) => {
    body.for(0, header("wanted").shl(2), 4, (at) => {
      const entry = body.let(at.load("i32", WANTED));
      body.do("call $wakeReaders", entry.shr(3), buffer, entry);
    });
    body.if(header("hasOverflowed").eq(0), () => setHeader(body, "wanted", 0));
  });

  // An edited tile is stepped twice: once for what the edit does, and once to overwrite the edit itself.
  program.define("touch", ["tile", "buffer"], (body, { tile, buffer }) => {
    body.do("call $wakeReaders", tile, buffer, 0b111);
    for (const each of BUFFERS) {
      body.storeByte(tile, MARK, awakeMarks(each));
      body.storeByte(tile, MARK, staleMarks(each));
    }
  });
}

// A free record is empty and unlinked. It is marked stale, so that the next count takes its old cells out of the totals.
function defineFreeing(program: Program, bitPlanes: number): void {
  program.define("release", ["tile"], (body, { tile }) => {
    const record = body.let(recordOf(bitPlanes, tile));
    forEachLink((buffer, link) => {
      body.store(recordOf(bitPlanes, record.load("i32", TILE.link(buffer, link))), 0, TILE.link(1 - buffer, link));
      body.store(record, 0, TILE.link(buffer, link));
    });
    const pointer = body.let(bucketOfRecord(record));
    body.while(pointer.load("i32").ne(tile), () =>
      body.set(pointer, recordOf(bitPlanes, pointer.load("i32")).add(TILE.next)),
    );
    body.store(pointer, record.load("i32", TILE.next));

    body.storeByte(record, 0, TILE.isInUse);
    body.storeByte(record, 0, TILE.isAtEdge);
    body.store(record, header("firstFree"), TILE.next);
    setHeader(body, "firstFree", tile);
    setHeader(body, "inUse", header("inUse").sub(1));
  });

  program.define("sweep", [], (body) => {
    body.for(1, header("end"), 1, (tile) => {
      const record = body.let(recordOf(bitPlanes, tile));
      const reasonsToKeep = body.let(
        tile
          .loadByte(awakeMarks(0))
          .or(tile.loadByte(awakeMarks(1)))
          .toI64(),
      );
      for (let offset = TILE.cells(bitPlanes, 0); offset < TILE.bytes(bitPlanes); offset += 8) {
        body.set(reasonsToKeep, reasonsToKeep.or(record.load("i64", offset)));
      }
      body.if(reasonsToKeep.eq(0).and(record.loadByte(TILE.isInUse)), () => body.do("call $release", tile));
    });
  });
}

function forEachLink(visit: (buffer: number, link: number) => void): void {
  for (const buffer of BUFFERS) for (const link of LINKS.keys()) visit(buffer, link);
}
