import { LifeError } from "../../base/error.js";
import type { Box } from "../../cells/box.js";
import type { Cells, Viewport } from "../../cells/cells.js";
import { tileCountOf } from "../../cells/quadtree/tiles.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import { PLANE } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { HashLifeUniverse } from "../hashlife/hashlife.js";
import { TileUniverse } from "../tiles/tiles.js";
import type { Cell, EngineOptions, Snapshot, Universe } from "../universe.js";
import { EngineChooser, type EngineName, type EngineStatus } from "./chooser.js";

/** A tree starts in HashLife if it would fill more tiles than this, and more than one for every few of its bytes. */
const FEW_TILES = 1024;
const TREE_BYTES_PER_TILE = 16;
/** With fewer awake, a single step takes too little time to be worth the chooser's look. */
const LEAST_WATCHED_TILES = 1024;

/**
 * A two-state rule on the plane, run by whichever of the tiles and HashLife is faster at the time (see
 * chooser.ts), or by the other when one runs out of memory. Only one runs at a time, so each may use
 * all of `maxMemory`. It is empty until `restore`.
 */
export class AutoUniverse implements Universe, EngineStatus {
  readonly grid = PLANE;
  readonly speciesCounts = [];

  private running?: TileUniverse | HashLifeUniverse;
  private chooser: EngineChooser;
  /** The generation at which each engine last ran out of memory. */
  private failedAt: Partial<Record<EngineName, bigint>> = {};
  private hasGivenDigest = false;

  constructor(
    readonly rule: Rule,
    private readonly kernels: Record<EngineName, Kernel>,
    private readonly options: EngineOptions = {},
    private readonly newChooser = () => new EngineChooser(),
  ) {
    this.chooser = newChooser();
  }

  get engine(): EngineName {
    return this.running instanceof HashLifeUniverse ? "hashlife" : "tiles";
  }

  get tileCount(): number {
    return this.running instanceof TileUniverse ? this.running.tileCount : 0;
  }

  get awakeTiles(): number {
    return this.running instanceof TileUniverse ? this.running.awakeTiles : 0;
  }

  get generation(): bigint {
    return this.current.generation;
  }

  get population(): bigint {
    return this.current.population;
  }

  get bounds(): Box {
    return this.current.bounds;
  }

  advance(target: bigint, deadline = Infinity): void {
    if (target <= this.generation) return;
    const isSingleStep = target - this.generation === 1n;
    // The engines' digests differ, so single steps stay with one engine once digests are being compared.
    if (isSingleStep && this.hasGivenDigest) {
      this.current.advance(target, deadline);
    } else if (isSingleStep && this.engine === "tiles" && this.awakeTiles < LEAST_WATCHED_TILES) {
      this.stepUnwatched(target);
    } else {
      this.advanceInTurns(target, deadline);
    }
  }

  private stepUnwatched(target: bigint): void {
    try {
      this.current.advance(target);
    } catch (error) {
      this.fallBack(error, target);
      this.advanceInTurns(target, Infinity);
    }
  }

  private advanceInTurns(target: bigint, deadline: number): void {
    do {
      const from = this.generation;
      if (this.chooser.wantsChange(this, Number(target - from), deadline - performance.now())) this.change(target);
      const start = performance.now();
      try {
        this.current.advance(target, Math.min(deadline, start + this.chooser.turn));
        this.chooser.ran(this, Number(this.generation - from), performance.now() - start);
      } catch (error) {
        this.fallBack(error, target);
      }
    } while (this.generation < target && performance.now() < deadline);
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    this.current.raster(viewport, dots);
  }

  paint(cells: Iterable<Cell>): void {
    const all = [...cells];
    this.failedAt = {};
    try {
      this.current.paint(all);
    } catch (error) {
      this.fallBack(error, this.generation);
      this.current.paint(all);
    }
  }

  digest(): number {
    this.hasGivenDigest = true;
    return this.current.digest();
  }

  snapshot(): Snapshot {
    return this.current.snapshot();
  }

  restore(snapshot: Snapshot): void {
    // A snapshot of HashLife's own goes back to it, since stepping back and replaying then costs next to nothing.
    const isHashLife = this.engine === "hashlife" ? snapshot.cells instanceof TreeCells : isRepetitive(snapshot.cells);
    const first = isHashLife ? "hashlife" : "tiles";
    this.chooser = this.newChooser();
    this.failedAt = {};
    try {
      this.load(first, snapshot);
    } catch (error) {
      if (!isLimit(error)) throw error;
      this.load(otherThan(first), snapshot);
    }
  }

  dispose(): void {
    this.running?.dispose();
  }

  private get current(): Universe {
    this.running ??= this.create("tiles");
    return this.running;
  }

  private create(engine: EngineName): TileUniverse | HashLifeUniverse {
    return new (engine === "tiles" ? TileUniverse : HashLifeUniverse)(this.rule, this.kernels[engine], this.options);
  }

  /** Another engine takes the place of the running one only once it holds the cells. */
  private load(engine: EngineName, snapshot: Snapshot): void {
    if (this.running && engine === this.engine) {
      this.running.restore(snapshot);
      return;
    }
    const next = this.create(engine);
    try {
      next.restore(snapshot);
    } catch (error) {
      next.dispose();
      throw error;
    }
    this.running?.dispose();
    this.running = next;
  }

  /** Hands the cells to the other engine, and says whether it could take them. */
  private change(target: bigint): boolean {
    if (this.failedAt[otherThan(this.engine)] === this.generation) return false;
    const start = performance.now();
    try {
      this.load(otherThan(this.engine), this.snapshot());
    } catch (error) {
      if (!isLimit(error)) throw error;
      this.chooser.refused(performance.now() - start);
      return false;
    }
    this.chooser.changed(this, Number(target - this.generation), performance.now() - start);
    return true;
  }

  /** Throws the error again unless it was for want of memory, and the other engine may get further. */
  private fallBack(error: unknown, target: bigint): void {
    if (!isLimit(error)) throw error;
    this.failedAt[this.engine] = this.generation;
    if (!this.change(target)) throw error;
  }
}

const otherThan = (engine: EngineName): EngineName => (engine === "tiles" ? "hashlife" : "tiles");

const isLimit = (error: unknown): boolean => error instanceof LifeError && error.code === "limit";

function isRepetitive(cells: Cells): boolean {
  return (
    cells instanceof TreeCells && tileCountOf(cells.tree) > Math.max(FEW_TILES, cells.byteSize / TREE_BYTES_PER_TILE)
  );
}
