// Both puzzles, written again from their statements, as a reference for the live figures.

export type Grid = number[][];

export function parseGrid(text: string): Grid {
  return text
    .trim()
    .split("\n")
    .map((line) => [...line].map(Number));
}

/** The grid after the gain, after each wave, and at the end. One that has flashed is NaN until then. */
export function generation(before: Grid): Grid[] {
  let grid = before.map((row) => row.map((energy) => energy + 1));
  const stages = [grid];
  while (grid.flat().some((energy) => energy > 9)) {
    const old = grid;
    const around = (y: number, x: number) =>
      old.slice(Math.max(y - 1, 0), y + 2).flatMap((row) => row.slice(Math.max(x - 1, 0), x + 2));
    grid = old.map((row, y) =>
      row.map((energy, x) =>
        energy > 9 ? Number.NaN : energy + around(y, x).filter((other) => other > 9).length,
      ),
    );
    stages.push(grid);
  }
  return [...stages, grid.map((row) => row.map((energy) => energy || 0))];
}

/** The first grid, and the one after each generation. */
export function life(first: Grid, generations: number): Grid[] {
  const grids = [first];
  while (grids.length <= generations) grids.push(generation(grids.at(-1) ?? []).at(-1) ?? []);
  return grids;
}

/** The first number that a program prints. */
export function firstOutput(program: number[], start: bigint): number {
  let [a, b, c] = [start, 0n, 0n];
  for (let at = 0; at < program.length; at += 2) {
    const literal = BigInt(program[at + 1] ?? 0);
    const combo = [0n, 1n, 2n, 3n, a, b, c][Number(literal)] ?? 0n;
    const opcode = program[at];
    if (opcode === 0) a >>= combo;
    if (opcode === 1) b ^= literal;
    if (opcode === 2) b = combo % 8n;
    if (opcode === 4) b ^= c;
    if (opcode === 5) return Number(combo % 8n);
    if (opcode === 6) b = a >> combo;
    if (opcode === 7) c = a >> combo;
  }
  throw new Error("the program printed nothing in its first pass");
}

export interface Try {
  octal: string;
  printed: number;
  isMatch: boolean;
}

/** Every candidate for A that a depth-first search tries, in order. */
export function search(program: number[], prefix = ""): Try[] {
  if (prefix.length === program.length) return [];
  return [..."01234567"].flatMap((digit) => {
    const octal = prefix + digit;
    const printed = firstOutput(program, BigInt(`0o${octal}`));
    const isMatch = octal !== "0" && printed === program.at(-octal.length);
    return [{ octal, printed, isMatch }, ...(isMatch ? search(program, octal) : [])];
  });
}
