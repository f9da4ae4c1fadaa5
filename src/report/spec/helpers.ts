import { uniq } from 'es-toolkit/array';
import type { Step } from '../../model/action.ts';
import { answerFilePickers } from '../../model/file-pickers.ts';
import { GESTURES } from '../../model/gestures/index.ts';
import { shortHash } from '../../model/hash.ts';
import { anyDrawn, PROBES, scrollIntoReach } from '../../model/probes.ts';
import { HORIZON_MS } from '../../model/time.ts';
import { comment } from './literals.ts';
import { CONTROL_NETWORK, usesNetwork } from './network.ts';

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
export function helpersOf(code: string, steps: readonly Step[]): string[][] {
  const used = [...Object.values(PROBES), anyDrawn, scrollIntoReach, shortHash, answerFilePickers].filter(({ name }) =>
    code.includes(`(${name}`),
  );
  const ofGestures = uniq(steps.flatMap(({ gesture }) => GESTURES[gesture].specHelper ?? []));
  return [
    ...(usesSettle(code) ? [SETTLE] : []),
    ...(usesNetwork(steps) ? [[CONTROL_NETWORK]] : []),
    ...ofGestures.filter((source) => code.includes(`${/function (\w+)/.exec(source)?.[1]}(`)).map((source) => [source]),
    ...used.map((helper) => [withTypes(String(helper))]),
  ];
}

function withTypes(source: string): string {
  const typed = source.replace(/\(.*?\)/, (list) =>
    list.includes('=') ? list : list.replace(/\w+/g, (name) => `${name}: ${PARAMETER_TYPES[name]}`),
  );
  // The type of what a recursive function returns is not inferred.
  return source.startsWith(`function ${PROBES.styleShown.name}`) ? typed.replace(')', '): string') : typed;
}
