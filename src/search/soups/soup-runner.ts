// Runs one soup after another to its end, and proves that it is the end.
import type { ListedCell } from "../../analysis/objects/shape.js";
import type { Kernel } from "../../engine/compile/kernels.js";
import { SoupBoard } from "../../engine/soups/board.js";
import { IN_USE } from "../../engine/soups/layout.js";
import { Ash } from "./ash.js";
import { EscapedShips } from "./escaped-ships.js";
import { KnownClusters } from "./known-clusters.js";
import {
  ClusterProver,
  lastContactAmong,
  type Placed,
  populationOfPlaced,
  shapeOfPlaced,
  totalPopulationOf,
} from "./objects.js";

/** Generations between checks for ships and for the end. It is even, and a multiple of the common periods. */
const CHECK_INTERVAL = 48;
/** Populations are compared at every so many checks, for the sake of objects that never sleep. */
const CHECKS_PER_COMPARISON = 2;
const LONGEST_WINDOW = 32 * CHECK_INTERVAL;
/** The most cells to look at in one window, summed over its generations. */
const MOST_WINDOW_CELLS = 2 ** 21;

// A soup that passes one of these limits is given up here. None depends on the clock, or on earlier soups.
const LAST_GENERATION = 2 ** 15;
const MOST_TILES = 2 ** 12;
const MOST_TILE_STEPS = 2 ** 21;

/** A soup that is proved to be these objects, and nothing else, from `generation` on. It may have been so earlier. */
export interface Ending {
  readonly generation: number;
  readonly objects: readonly Placed[];
  /** For how many generations the objects were watched. */
  readonly window: number;
}

export class SoupRunner {
  private readonly board: SoupBoard;
  private readonly escaped: EscapedShips;
  private readonly ash: Ash;
  /** At each check so far. */
  private populations: number[] = [];
  private hasReachedEdge = false;

  constructor(kernel: Kernel) {
    const prover = new ClusterProver(kernel);
    this.board = new SoupBoard(kernel);
    this.escaped = new EscapedShips(this.board, prover);
    this.ash = new Ash(this.board, new KnownClusters(prover));
  }

  /** The most cells that the last soup had at any check. */
  get peakPopulation(): number {
    return Math.max(0, ...this.populations);
  }

  /** The generation at which the last soup used up the work allowed for one, if it did. */
  get exhaustedAt(): number | undefined {
    return this.board.work > MOST_TILE_STEPS ? this.board.generation : undefined;
  }

  /** Escaped ships included. */
  private get population(): number {
    const { board, escaped } = this;
    return escaped.ships.reduce((sum, ship) => sum + populationOfPlaced(ship, board.generation), board.population);
  }

  /** Runs a soup, given as rows of 32 cells. Gives nothing if it passes a limit first. */
  run(rows: Int32Array): Ending | undefined {
    const { board } = this;
    this.start(rows);
    let [nextProof, laps] = [0, 1];
    while (board.generation < LAST_GENERATION && this.advanceToCheck()) {
      if (board.isAsleep) return this.prove(2);
      const checks = this.populations.push(board.population);
      if (checks % CHECKS_PER_COMPARISON !== 0 || board.generation < nextProof) continue;
      const period = CHECK_INTERVAL * steadyPeriod(this.populations);
      if (period === 0) continue;
      const affordable = Math.min(LONGEST_WINDOW, Math.floor(MOST_WINDOW_CELLS / (board.population + 1)));
      const ending = period <= affordable && this.prove(Math.min(period * laps, affordable));
      if (ending) return ending;
      // Either a ship has yet to pass something, or the cells take longer to repeat than their number does.
      nextProof = board.generation * 1.25;
      laps = laps === 16 ? 1 : 2 * laps;
    }
    return undefined;
  }

  /**
   * The first generation from which a soup is only its final objects, as `life analyze` gives it. Ships may be
   * taken off at other times than in the first run, so this too gives nothing if the soup passes a limit.
   */
  settlingOf(rows: Int32Array, { generation: end, objects, window }: Ending): number | undefined {
    const contact = lastContactAmong(objects, window);
    const populationAt = totalPopulationOf(objects);
    for (let span = 6 * CHECK_INTERVAL; ; span *= 8) {
      const first = Math.max(0, end - span);
      let settling = first;
      this.start(rows);
      for (let now = first; now < end; now++) {
        if (!this.replayTo(now)) return undefined;
        const { population } = this;
        if (population !== populationAt(now) || !this.holds(objects)) settling = now + 1;
        // Once the soup is its objects after their last contact, it always will be.
        else if (now > contact) break;
        // Before that they may overlap, and so leave room in the population for other cells.
        else if (placesOf(objects, now).size < population) settling = now + 1;
      }
      if (settling > first || first === 0) return settling;
    }
  }

  private start(rows: Int32Array): void {
    this.board.clear();
    this.board.paintRows(rows);
    this.escaped.ships = [];
    this.populations = [];
    this.hasReachedEdge = false;
  }

  private replayTo(generation: number): boolean {
    while (this.nextCheck <= generation) if (!this.advanceToCheck()) return false;
    return this.advanceTo(generation);
  }

  /** Whether every cell of the objects is alive in the present generation. */
  private holds(objects: readonly Placed[]): boolean {
    const { board } = this;
    const escaped = placesOf(this.escaped.ships, board.generation);
    const isAlive = (cell: ListedCell) => board.isAlive(cell) || escaped.has(keyOf(cell));
    return objects.every((object) => shapeOfPlaced(object, board.generation).every(isAlive));
  }

  private get nextCheck(): number {
    const { generation } = this.board;
    return generation - (generation % CHECK_INTERVAL) + CHECK_INTERVAL;
  }

  /** Gives false if the soup passes a limit. */
  private advanceToCheck(): boolean {
    if (!this.advanceTo(this.nextCheck)) return false;
    this.escaped.takeOff();
    return this.exhaustedAt === undefined && this.board.sizeOf(IN_USE) <= MOST_TILES;
  }

  /** Gives false once the soup has reached the edge of the board. */
  private advanceTo(generation: number): boolean {
    const { board, escaped } = this;
    while (board.generation < generation && !this.hasReachedEdge) {
      let index = board.sizeOf(IN_USE);
      board.stepTowards(generation);
      for (; index < board.sizeOf(IN_USE); index++) {
        const tile = board.tileOf(IN_USE, index);
        this.hasReachedEdge ||= board.isAtEdge(tile);
        escaped.putBackFor(tile);
      }
    }
    return !this.hasReachedEdge;
  }

  /** Watches the soup for a window of generations, in which every cluster must repeat and every ship get clear. */
  private prove(window: number): Ending | undefined {
    const { board, escaped, ash } = this;
    const { generation, isAsleep } = board;
    const shipCount = escaped.ships.length;
    ash.begin(window);
    while (board.generation < generation + window - 1) {
      if (!this.advanceTo(board.generation + 1)) return undefined;
      // A ship that has been put back has no envelope so far, so the window starts again.
      const evenGeneration = board.generation + (board.generation & 1);
      if (escaped.ships.length < shipCount) return this.advanceTo(evenGeneration) ? this.prove(window) : undefined;
      ash.addGeneration();
    }
    const objects = ash.clusters(window);
    if (!objects) return undefined;
    for (const ship of escaped.ships) objects.push(ship);
    const isFinal = isAsleep || lastContactAmong(objects, window) < board.generation;
    return isFinal ? { generation, objects, window } : undefined;
  }
}

const keyOf = ({ x, y }: ListedCell) => y * 2 ** 16 + x;

function placesOf(objects: readonly Placed[], generation: number): Set<number> {
  const places = new Set<number>();
  for (const object of objects) for (const cell of shapeOfPlaced(object, generation)) places.add(keyOf(cell));
  return places;
}

/** The least number of checks in which the population has lately repeated, or 0. */
function steadyPeriod(populations: readonly number[]): number {
  const newest = populations.length - 1;
  for (let period = 1; period <= LONGEST_WINDOW / CHECK_INTERVAL; period++) {
    const length = Math.max(2, period);
    if (length + period > populations.length) break;
    let back = 0;
    while (back < length && populations[newest - back] === populations[newest - back - period]) back++;
    if (back === length) return period;
  }
  return 0;
}
