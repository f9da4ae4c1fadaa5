import pLimit from 'p-limit';
import { harmOf, isInScope, LOAD_RULES, writes } from '../../browser/network/policy.ts';
import type { BrowserSession } from '../../browser/session/session.ts';
import type { Config } from '../../config/schema.ts';
import type { Budget } from '../../model/budget.ts';

/** A browser sends six to one host. */
const AT_ONCE = 4;

/** GETs those of the addresses that the rules on scope, harm and writes let a page load, and gives the successes. */
export async function fetchSafely(
  addresses: readonly string[],
  session: BrowserSession,
  config: Config,
  budget?: Budget,
): Promise<Map<string, string>> {
  const { instance } = session;
  const texts = await pLimit(AT_ONCE).map(addresses, async (address) => {
    const request = { method: 'GET', url: new URL(address, instance.origin), type: 'Document' };
    const isSafe =
      isInScope(request.url, instance, config) &&
      !harmOf(request, instance, config, LOAD_RULES) &&
      !writes(request, instance);
    const text = isSafe && !budget?.spent ? await session.fetchText(request.url.href) : undefined;
    return text === undefined ? [] : [[address, text] as const];
  });
  return new Map(texts.flat());
}
