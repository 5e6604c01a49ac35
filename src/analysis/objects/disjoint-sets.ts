/** Union-find over the numbers from 0. */
export class DisjointSets {
  private readonly parents: number[] = [];

  /** Makes the next number a set of its own, and returns it. */
  add(): number {
    return this.parents.push(this.parents.length) - 1;
  }

  /** The number that stands for the whole set. */
  find(number: number): number {
    const { parents } = this;
    let at = number;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  }

  /** The joined set goes by the number of the first. */
  join(first: number, second: number): void {
    this.parents[this.find(second)] = this.find(first);
  }
}
