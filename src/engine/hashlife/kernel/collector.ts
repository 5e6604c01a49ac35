// Garbage collection by mark and sweep, in pieces short enough to fit between deadlines.
import { type Expression, select } from "../../compile/wasm/expression.js";
import { type Body, call, type Program } from "../../compile/wasm/program.js";
import { Field, Kind, RECORD_BYTES, Register, UNKNOWN } from "../layout.js";
import {
  address,
  childrenOf,
  fetchEarly,
  kindAddress,
  loadHalf,
  probe,
  read,
  type Search,
  searchForBranch,
  searchForLeaf,
  storeHalf,
  wordsOf,
} from "./table.js";

const INDEXED_TOGETHER = 64 * RECORD_BYTES;

export interface CollectorKernel {
  /** Marks a node and all below it, and with `keepResults` their results too. Gives 0 if the fuel ran out first. */
  mark(node: number, keepResults: number): number;
  /**
   * Marks the branches in a range whose results were last asked for within so many ticks, and those results, until
   * `most` records are marked. Gives `end`, or where to go on if the fuel ran out first.
   */
  markRecent(start: number, end: number, ticks: number, most: number): number;
  /** Frees the unmarked records in a range, and forgets results that are among them. */
  sweep(start: number, end: number): void;
  /** Enters the records in a range in the table, and unmarks them. */
  index(start: number, end: number): void;
}

export function defineCollector(program: Program, leafWords: number): void {
  // A node is marked after all that it leads to, so a call that ran out of fuel can simply be made again.
  program.define("mark", ["node", "keepResults"], (body, { node, keepResults }) => {
    const kind = body.let(kindAddress(node).loadByte());
    const follow = (next: Expression) => body.if(call("mark", next, keepResults).eq(0), () => body.do("return", 0));
    body.if(kind.eq(Kind.branch), () => {
      body.if(read(Register.fuel).eq(0), () => body.do("return", 0));
      body.store(address(Register.fuel), read(Register.fuel).sub(1));
      childrenOf(node).forEach(follow);
      body.if(keepResults, () => resultsOf(node).forEach(follow));
    });
    body.storeByte(kindAddress(node), kind.or(Kind.marked));
    body.store(address(Register.marked), read(Register.marked).add(kind.lt(Kind.marked)));
    return address(1);
  });

  program.define("markRecent", ["start", "end", "ticks", "most"], (body, { start, end, ticks, most }) => {
    body.for(start, end, RECORD_BYTES, (record) => {
      const age = read(Register.clock).sub(loadHalf(record, Field.lastUse)).and(0xffff);
      body.if(kindAddress(record).loadByte().and(Kind.branch).and(age.lt(ticks)), () => {
        body.if(read(Register.marked).ge(most), () => body.do("return", end));
        for (const node of [record, ...resultsOf(record)]) {
          body.if(isMarked(node).eq(0), () => body.if(call("mark", node, 0).eq(0), () => body.do("return", record)));
        }
      });
    });
    return end;
  });

  program.define("sweep", ["start", "end"], (body, { start, end }) => {
    body.for(start, end, RECORD_BYTES, (record) => {
      const kind = body.let(select(isMarked(record), kindAddress(record).loadByte(), Kind.free));
      body.storeByte(kindAddress(record), kind);
      body.if(kind.and(Kind.branch), () => {
        const [full, short] = resultsOf(record);
        body.if(isMarked(full).eq(0), () => body.store(record, UNKNOWN, Field.fullResult));
        body.if(isMarked(short).eq(0), () => {
          body.store(record, 0, Field.shortResult);
          storeHalf(body, record, 0, Field.shortStep);
        });
      });
    });
  });

  program.define("index", ["start", "end"], (body, { start, end }) => {
    body.for(start, end, INDEXED_TOGETHER, (first) => {
      const last = body.let(select(end.sub(first).lt(INDEXED_TOGETHER), end, first.add(INDEXED_TOGETHER)));
      // Most records are branches, and no harm is done where one is not. Records that were never used lie together.
      body.if(kindAddress(first).loadByte(), () =>
        body.for(first, last, RECORD_BYTES, (record) =>
          fetchEarly(body, read(Register.table).add(searchForBranch(body, childrenOf(record)).offset)),
        ),
      );
      body.do("call $indexEach", first, last);
    });
  });

  program.define("indexEach", ["start", "end"], (body, { start, end }) => {
    body.for(start, end, RECORD_BYTES, (record) => {
      const kind = body.let(kindAddress(record).loadByte().and(~Kind.marked));
      body.storeByte(kindAddress(record), kind);
      body.if(kind.eq(Kind.branch), () => enter(body, record, searchForBranch(body, childrenOf(record))));
      body.if(kind.eq(Kind.leaf), () => enter(body, record, searchForLeaf(body, wordsOf(record, leafWords))));
    });
  });
}

function enter(body: Body, record: Expression, search: Search): void {
  body.store(probe(body, search), record.or(search.tag));
}

function resultsOf(branch: Expression): Expression[] {
  return [Field.fullResult, Field.shortResult].map((field) => branch.load("i32", field).and(~UNKNOWN));
}

function isMarked(record: Expression): Expression {
  return kindAddress(record).loadByte().and(Kind.marked);
}
