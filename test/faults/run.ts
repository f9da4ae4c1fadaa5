import { createContext, runInContext } from 'node:vm';
import { decodeHits, type HitReport } from '../../src/instrument/hits.ts';
import { type InstrumentedScript, instrument } from '../../src/instrument/instrument.ts';
import type { Mutant } from '../../src/model/mutant.ts';

export function instrumented(source: string): InstrumentedScript {
  const script = instrument(source, { name: 'app.js' });
  if (script.status !== 'instrumented') throw new Error(`${script.message} in ${source}`);
  return script;
}

export function pasted(source: string, { offset, original, replacement }: Mutant): string {
  const before = source.slice(0, offset);
  // As in `return!a`.
  return `${before}${/\w$/.test(before) ? ' ' : ''}${replacement}${source.slice(offset + original.length)}`;
}

function show(value: unknown): string {
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') return JSON.stringify(value);
  return `${typeof value} ${Object.is(value, -0) ? '-0' : String(value)}`;
}

/** Gives a function that runs classic scripts in one realm. `log` notes its arguments and gives back the first. */
export function newRealm() {
  let logged: string[] = [];
  let reports: HitReport[] = [];
  const globals = {
    log(...values: unknown[]) {
      logged.push(values.map(show).join());
      return values[0];
    },
    __guirip_hits: (text: string) => reports.push(decodeHits(text) as HitReport),
  };
  const context = createContext(globals, { microtaskMode: 'afterEvaluate' });
  return (...scripts: string[]) => {
    [logged, reports] = [[], []];
    for (const script of scripts) {
      try {
        runInContext(script, context);
      } catch (error) {
        logged.push(`threw ${(error as Error)?.name}`);
        // Unlike a browser, Node runs no microtasks after a script that throws.
        runInContext('', context);
      }
    }
    return {
      logged,
      globals: Object.keys(globals),
      reports,
      hits: reports.flatMap(({ hits }) => hits),
      timedOut: reports.some(({ timedOut }) => timedOut),
    };
  };
}

export function run(...scripts: string[]) {
  return newRealm()(...scripts);
}
