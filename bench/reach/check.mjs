// Runs `check` of the guirip in a folder, in a process of its own, and prints how many steps it compared.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [folder, golden, candidate, seconds, seed] = process.argv.slice(2);
const { check } = await import(pathToFileURL(join(folder, 'dist/src/index.js')));
const { result, recording } = await check(golden, candidate, { budget: `${seconds}s`, seed: Number(seed) });
for (const { summary } of result.findings) console.error(`False alarm: ${summary}`);
console.log(recording.tests.slice(0, result.stats.tests).reduce((sum, test) => sum + test.steps.length, 0));
