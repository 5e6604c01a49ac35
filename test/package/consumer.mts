// A program written against the released library. It may be added to, but what is here must keep working.
import {
  createUniverse,
  LifeError,
  type LifeErrorCode,
  loadPattern,
  type Pattern,
  parsePattern,
  parseRule,
  type Rule,
  type Universe,
  writePattern,
} from "life";

const rule: Rule = parseRule("highlife");
console.log(`${rule.id} ${rule.states}`);

const siege: Universe = await createUniverse(await loadPattern("siege"));
while (siege.species.blue > 0n) siege.step();
console.log(`${siege.generation} ${siege.population} ${siege.species.blue}`);
const { grid } = siege.toPattern();
console.log(`${grid.edge} ${grid.width}`);
siege.dispose();

const blinker = await createUniverse(await parsePattern("3o!", { startGeneration: 5 }));
blinker.step(10n ** 20n + 1n);
const upright: Pattern = blinker.toPattern();
console.log([...upright.cells()].map(({ x, y }) => `${x},${y}`).join(" "));

const text: string = await writePattern(upright, "mc");
const image: Uint8Array = await writePattern(upright, "png");
const [fromText, fromImage] = [await parsePattern(text), await parsePattern(image)];
console.log(String(fromText.generation === upright.generation && fromImage.population === 3n));

const large = await createUniverse(await loadPattern("glider", { size: { width: 4096, height: 4096 } }), {
  threads: 2,
});
large.step(2000);
console.log(`${large.generation} ${large.population}`);

for (const attempt of [() => loadPattern("no-such-thing"), () => large.step(-1), () => siege.step()]) {
  try {
    await attempt();
  } catch (error) {
    const code: LifeErrorCode | undefined = error instanceof LifeError ? error.code : undefined;
    console.log(code);
  }
}
