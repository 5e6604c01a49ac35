// Over a third of a soup's stepping would go on ships that have left it for good. So they are taken off the board.
//
// Invariant: an escaped ship never again comes within reach of a tile that is in use, or of another escaped ship.
// When a tile in its way comes into use, it is put back where it would be. Nothing can have touched it until then.
import { IN_PLACE, isMoving, type ListedCell } from "../../analysis/objects/shape.js";
import type { Track } from "../../analysis/proofs/contact.js";
import { highestBit, lowestBit } from "../../base/arithmetic.js";
import { leftOf, type SoupBoard, topOf } from "../../engine/soups/board.js";
import { AWAKE, IN_USE, TILE_HEIGHT, TILE_WIDTH } from "../../engine/soups/layout.js";
import { wordOfRow } from "../../engine/tiles/layout.js";
import {
  type Cluster,
  type ClusterProver,
  lastContactWith,
  type Placed,
  shapeOfPlaced,
  trackOfPlaced,
} from "./objects.js";

/** Only ships that fit a square of this side, and have a short period, are looked for. Others fly on. */
const LARGEST_SIDE = 5;
const LONGEST_PERIOD = 8;
const EDGE_COLUMNS = 1 | (1 << 31);
const MOST_REMEMBERED = 2 ** 16;

export interface EscapedShip extends Placed {
  readonly track: Track;
}

export class EscapedShips {
  ships: EscapedShip[] = [];
  /** By the bits of a square of LARGEST_SIDE: the ship that they are, or null. */
  private readonly known = new Map<number, Cluster | null>();

  constructor(
    private readonly board: SoupBoard,
    private readonly prover: ClusterProver,
  ) {}

  /** Takes off each ship that has a tile to itself and a clear way ahead. The generation must be even. */
  takeOff(): void {
    const { board } = this;
    for (let index = board.sizeOf(AWAKE[0]) - 1; index >= 0; index--) {
      const tile = board.tileOf(AWAKE[0], index);
      const ship = this.loneShipIn(tile);
      if (!ship || !this.hasClearWay(ship.track, tile)) continue;
      board.release(tile);
      this.ships.push(ship);
    }
  }

  /** Call it when a tile comes into use. Putting a ship back may bring more tiles into use. */
  putBackFor(tile: number): void {
    const { board, ships } = this;
    for (let index = ships.length - 1; index >= 0; index--) {
      if (!willReach(ships[index].track, tile, board.generation)) continue;
      board.paint(shapeOfPlaced(ships[index], board.generation));
      ships.splice(index, 1);
    }
  }

  private loneShipIn(tile: number): EscapedShip | undefined {
    const { words, generation } = this.board;
    const first = this.board.firstWord(tile);
    const columns = this.board.columnsOf(tile);
    // Cells at the edge of a tile are most likely part of something larger.
    if (columns === 0 || (columns & EDGE_COLUMNS) !== 0) return undefined;
    const left = lowestBit(columns);
    if (highestBit(columns) - left >= LARGEST_SIDE || words[first + wordOfRow(TILE_HEIGHT - 1)] !== 0) return undefined;
    let top = 0;
    while (words[first + wordOfRow(top)] === 0) top++;
    if (top === 0) return undefined;
    let bits = 0;
    for (let y = top; y < TILE_HEIGHT; y++) {
      const row = words[first + wordOfRow(y)] >>> left;
      if (row === 0) continue;
      if (y - top >= LARGEST_SIDE) return undefined;
      bits |= row << (LARGEST_SIDE * (y - top));
    }
    const cluster = this.shipOf(bits);
    if (!cluster) return undefined;
    const placed = { cluster, x: leftOf(tile) + left, y: topOf(tile) + top, since: generation };
    return { cluster, x: placed.x, y: placed.y, since: generation, track: trackOfPlaced(placed) };
  }

  private shipOf(bits: number): Cluster | null {
    const known = this.known.get(bits);
    if (known !== undefined) return known;
    const shape: ListedCell[] = [];
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      shape.push({ x: lowestBit(rest) % LARGEST_SIDE, y: Math.floor(lowestBit(rest) / LARGEST_SIDE), state: 1 });
    }
    const cluster = this.prover.prove(shape, LONGEST_PERIOD);
    const ship = cluster && isMoving(cluster.object) ? cluster : null;
    if (this.known.size === MOST_REMEMBERED) this.known.clear();
    this.known.set(bits, ship);
    return ship;
  }

  /** Tiles in the way that have become empty are released. */
  private hasClearWay(track: Track, ownTile: number): boolean {
    const { board } = this;
    for (let index = board.sizeOf(IN_USE) - 1; index >= 0; index--) {
      const tile = board.tileOf(IN_USE, index);
      if (tile === ownTile || !willReach(track, tile, board.generation)) continue;
      if (!board.isEmpty(tile)) return false;
      board.release(tile);
    }
    return !this.ships.some(
      ({ track: other }) => lastContactWith(track, other.box, other.velocities[0]) >= board.generation,
    );
  }
}

/** Whether a ship comes within reach of either buffer of a tile, at this generation or later. */
function willReach(track: Track, tile: number, generation: number): boolean {
  const [left, top] = [leftOf(tile), topOf(tile)];
  return (
    lastContactWith(track, { left, right: left + TILE_WIDTH, top, bottom: top + TILE_HEIGHT }, IN_PLACE) >= generation
  );
}
