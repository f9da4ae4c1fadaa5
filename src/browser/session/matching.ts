import type { Locator, Page } from '@playwright/test';
import type { Argument } from '../../model/element-matcher.ts';
import type { Matcher } from '../../model/matchers.ts';
import { anyDrawn, PROBES } from '../../model/probes.ts';
import type { Located } from '../../model/spec-plan.ts';
import { unlessGone } from '../closing.ts';
import { playwrightTest } from '../playwright.ts';
import { locatorOf } from './locators.ts';

/** A matcher's timeout can be this short: it always looks once, and a settled page shows nothing new later. */
const ONE_LOOK = { timeout: 1 };

/** Tries a spec's call of `expect` on a tab's windows. Gives nothing where it cannot be tried there. */
export async function passes(matcher: Matcher, pages: readonly Page[], baseUrl: string): Promise<boolean | undefined> {
  const { subject, probe, call } = matcher;
  if (typeof subject === 'number') {
    const [name, value = ''] = call;
    const argument = name === 'toHaveURL' && typeof value === 'string' ? URL.parse(value, baseUrl)?.href : value;
    return pages[subject] ? matches(pages[subject], { ...matcher, call: [name, argument ?? value] }) : false;
  }
  const target = targetOf(subject, matcher, pages);
  if (!target || !probe) return target && matches(target, matcher);
  const [name, argument = ''] = probe;
  if (name !== 'anyDrawn' && (await target.count().catch(unlessGone)) !== 1) return false;
  const read: ((element: Element, argument: string) => unknown) | undefined =
    name === 'anyDrawn' ? undefined : PROBES[name];
  const value = await (read ? target.evaluate(read, argument) : target.evaluateAll(anyDrawn)).catch(unlessUnreadable);
  return value === undefined ? undefined : matches(value, matcher);
}

/** A canvas that holds another origin's image cannot be read. */
export function unlessUnreadable(error: unknown): undefined {
  return error instanceof Error && error.message.includes('SecurityError') ? undefined : unlessGone(error);
}

function targetOf(subject: Located, { relative, precedes }: Matcher, pages: readonly Page[]): Locator | undefined {
  const [target, other] = [subject, precedes].map((at) => {
    const page = at && pages[at.window];
    return page && at.calls && locatorOf(page, at.calls);
  });
  if (!precedes) return relative ? target?.locator(relative) : target;
  // Playwright joins no locators of different pages or frames.
  const isFramed = [subject, precedes].some(({ calls }) => calls?.some(([method]) => method === 'contentFrame'));
  return other && !isFramed && subject.window === precedes.window ? target?.or(other).first().and(target) : undefined;
}

async function matches(actual: unknown, { not, call: [name, ...args] }: Matcher): Promise<boolean> {
  const expectation = playwrightTest().expect.configure(ONE_LOOK)(actual);
  const matchers = not ? expectation.not : expectation;
  const matcher: (...args: Argument[]) => unknown = Reflect.get(matchers, name);
  try {
    await matcher(...args);
    return true;
  } catch (error) {
    if (error instanceof Error && 'matcherResult' in error) return false;
    throw error;
  }
}
