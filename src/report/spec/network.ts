import { escapeRegExp } from 'es-toolkit/string';
import type { Step } from '../../model/action.ts';
import { endpointOf } from '../../model/disruption.ts';
import type { Disruption } from '../../model/fate.ts';
import type { Bracket } from './effects.ts';
import { comment, literal, stringLiteral } from './literals.ts';

/** The browser never reports the end of a reply whose body the app does not read. */
const BODY_MS = 1000;

/** `start` is the start page, relative to `baseURL`. */
export function networkSetup(start: string): string {
  return `const network = controlNetwork(new URL(${stringLiteral(start)}, baseURL));`;
}

export const CONTROL_NETWORK = `${comment('Fails or holds back the calls that one step makes to an endpoint.')}
function controlNetwork({ pathname: home }: URL) {
  const folder = home.replace(/[^/]*$/, '');
  const fromHome = (path: string) => (path === home ? '/' : path.startsWith(folder) ? path.slice(folder.length - 1) : path);
  const held: (() => Promise<unknown>)[] = [];
  let step = { calls: 0, isOver: false };
  return {
    async disrupt(page: import('@playwright/test').Page, method: string, path: RegExp, fate: string) {
      const own = { calls: 0, isOver: false };
      step = own;
      await page.route((url) => path.test(fromHome(url.pathname)), async (route) => {
        const request = route.request();
        const isCall = request.method() === method && /fetch|xhr/.test(request.resourceType());
        if (!isCall || (own.isOver && fate !== 'unanswered')) return route.fallback();
        if (fate === 'server error') await route.fulfill({ status: 500, body: 'Internal Server Error' });
        if (fate === 'lost connection') await route.abort('connectionreset');
        if (fate === 'held') {
          const response = route.fetch();
          held.push(async () => {
            await route.fulfill({ response: await response });
            await Promise.race([(await request.response())?.finished(), page.waitForTimeout(${BODY_MS})]);
          });
          await response;
        }
        own.calls++;
      });
    },
    async awaitCalls(calls: number) {
      await expect.poll(() => step.calls).toBeGreaterThanOrEqual(calls).catch(() => 'A build may make fewer.');
    },
    endStep() {
      step.isOver = true;
    },
    async release() {
      for (const deliver of held.splice(0)) await deliver();
    },
  };
}`;

/** `calls` is how many the golden build made to the endpoint in the step. */
export function disruptionBracket({ request, fate }: Disruption, calls: number, page: string): Bracket {
  const [method = '', path = ''] = endpointOf(request).split(' ');
  const address = new RegExp(`^${path.split(/[#…]/).map(escapeRegExp).join('[^/]*')}$`);
  return {
    before: [`await network.disrupt(${page}, ${stringLiteral(method)}, ${literal(address)}, ${stringLiteral(fate)});`],
    after: [`await network.awaitCalls(${calls});`],
  };
}

export function usesNetwork(steps: readonly Step[]): boolean {
  return steps.some(({ disruption, gesture }) => disruption || gesture === 'release');
}
