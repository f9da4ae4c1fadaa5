import { isDeepStrictEqual } from 'node:util';
import type { Page } from '@playwright/test';
import type { Step } from '../../model/action.ts';
import { getOrCreate } from '../../model/collections.ts';
import type { View } from '../../model/view.ts';
import { type Instance, urlOn } from '../targets/build.ts';
import { type LoginState, loginStateOf } from './context.ts';

/** Whether going to the path from the start page loads another document. */
export function leavesStartPage(instance: Instance, path: string | undefined): boolean {
  return path !== undefined && urlOn(instance, path).split('#')[0] !== instance.url.split('#')[0];
}

/**
 * Spares a tab's tests the load of the start page where they leave it at once. A blank page then holds its place in
 * the history. A start page that stores anything is always loaded, since the next page may need that.
 */
export class StartPage {
  /** While this is set, the request for the start page is to get an empty document. */
  isBlank = false;
  /** Set from a skipped load until the test's first step. */
  private load: (() => Promise<View>) | undefined;
  /** What it showed, with and without the available actions. */
  private readonly views = new Map<boolean, Promise<View | undefined>>();

  constructor(
    private readonly page: Page,
    private readonly loginState: LoginState | undefined,
  ) {}

  /** Gives what the start page shows, or showed when it was last loaded. */
  async open(load: () => Promise<View>, maySkip: boolean, withActions: boolean): Promise<View> {
    this.load = undefined;
    if (!maySkip) return load();
    const known = await this.views.get(withActions);
    this.isBlank = known !== undefined;
    const view = await load();
    this.isBlank = false;
    this.load = known && load;
    await getOrCreate(this.views, withActions, async () => ((await this.hasStoredNothing()) ? view : undefined));
    return known ?? view;
  }

  /** A test that does not leave at once after all needs the real page. Gives its view, if it had to be loaded. */
  async beforeStep({ gesture }: Step): Promise<View | undefined> {
    const { load } = this;
    this.load = undefined;
    return gesture === 'visit' ? undefined : load?.();
  }

  private async hasStoredNothing(): Promise<boolean> {
    return !this.page.isClosed() && isDeepStrictEqual(keysOf(await loginStateOf(this.page)), keysOf(this.loginState));
  }
}

function keysOf(stored: LoginState | undefined): Set<string> {
  const { cookies = [], origins = [] } = stored?.state ?? {};
  const items = origins.flatMap(({ localStorage }) => localStorage);
  const databases = origins.flatMap(({ indexedDB }) => indexedDB ?? []);
  return new Set([
    ...[...cookies, ...items].map(({ name, value }) => `${name}=${value}`),
    ...[...databases, ...Object.entries(stored?.sessionStorage ?? {})].map((one) => JSON.stringify(one)),
  ]);
}
