import { shortHash } from '../../model/hash.ts';
import { anyDrawn, PROBES, scrollIntoReach } from '../../model/probes.ts';
import { HORIZON_MS } from '../../model/time.ts';
import { comment } from './literals.ts';

/** Compiled code has lost its types, and a project may check those of its specs. */
const PARAMETER_TYPES: Record<string, string> = {
  element: 'Element',
  elements: 'Element[]',
  name: 'string',
  selector: 'string',
  data: 'string | Uint8Array',
};

const SETTLE = [
  comment('A faulty page may be right for a moment, so this lets timers and short animations end, as guirip did.'),
  "async function settle(page: import('@playwright/test').Page) {",
  `  await page.clock.runFor(${HORIZON_MS}).catch(() => 'An exception in a timer is another matter.');`,
  '  await page.waitForFunction(() =>',
  '    document.getAnimations().every(({ playState, effect }) =>',
  `      playState !== 'running' || !(Number(effect?.getComputedTiming().endTime) <= ${HORIZON_MS})));`,
  '}',
];

export function usesSettle(code: string): boolean {
  return code.includes('await settle(');
}

/** The functions that the code of a spec's tests calls. */
export function helpersOf(code: string): string[][] {
  const used = [...Object.values(PROBES), anyDrawn, scrollIntoReach, shortHash].filter(({ name }) =>
    code.includes(`(${name}`),
  );
  return [...(usesSettle(code) ? [SETTLE] : []), ...used.map((helper) => [withTypes(String(helper))])];
}

function withTypes(source: string): string {
  const typed = source.replace(/\(.*?\)/, (list) =>
    list.replace(/\w+/g, (name) => `${name}: ${PARAMETER_TYPES[name]}`),
  );
  // The type of what a recursive function returns is not inferred.
  return source.startsWith(`function ${PROBES.styleShown.name}`) ? typed.replace(')', '): string') : typed;
}
