import type { Box, Shot } from '../../model/evidence.ts';
import { matchersOf } from '../../model/matchers.ts';
import type { Wording } from '../../model/patterns.ts';
import { requestPattern } from '../../model/patterns.ts';
import { pictureHash } from '../../model/probes.ts';
import type { Located, OfState, Upload } from '../../model/spec-plan.ts';
import { isEffect, type State, type Widget } from '../../model/state.ts';
import { AGENT, type Agent } from '../../page/protocol.ts';
import { isHidden, type Secrets } from '../../safety/secrets.ts';
import { unlessGone } from '../closing.ts';
import { pointInPage } from './frames.ts';
import { locate, locateByWords, type Wanted } from './locators.ts';
import { passes, unlessUnreadable } from './matching.ts';
import type { PageWindow } from './page-window.ts';
import type { Tab } from './tab.ts';

const TALLEST_PICTURE = 4000;

/** Shows a tab's present state to a person: as pictures, and as locators for a spec. Widgets go by their index. */
export class PageInspector {
  constructor(
    private readonly tab: Tab,
    private readonly state: State,
    private readonly secrets: Secrets,
  ) {}

  async locate(index: number, wanted: Wanted): Promise<Located | undefined> {
    const widget = this.state[index];
    if (!widget || !this.tab.alive) return undefined;
    const { window, offset } = this.tab.windows.holderOf(index);
    const found = await locate(window, index - offset, widget, wanted).catch(unlessGone);
    return (
      found &&
      this.secrets.hideIn({ ...found, window: this.tab.windows.all.findIndex(({ page }) => page === window.page) })
    );
  }

  async locateByWords(widget: Widget, window: number): Promise<Located | undefined> {
    const page = this.tab.windows.all[window]?.page;
    const found = page && (await locateByWords(page, widget).catch(unlessGone));
    return found && { ...found, window };
  }

  /** Whether a spec's assertion passes here and now. Gives nothing where it cannot be tried. */
  async passes(expectation: OfState): Promise<boolean | undefined> {
    const pages = this.tab.windows.all.map(({ page }) => page);
    for (const matcher of matchersOf(expectation)) {
      const outcome = await passes(matcher, pages, this.tab.instance.url);
      if (!outcome) return this.tab.alive ? outcome : undefined;
    }
    return true;
  }

  /** Whether one of the latest requests went to an address that a spec would know by this name. */
  async hasRequested(name: Wording): Promise<boolean> {
    const { address } = requestPattern(name);
    const requests = await Promise.all(this.tab.windows.all.map(({ page }) => page.requests().catch(unlessGone)));
    return requests.flat().some((request) => request && address.test(request.url()));
  }

  async isAnyShut(indexes: readonly number[]): Promise<boolean> {
    for (const index of this.tab.alive ? indexes : []) {
      const { window, offset } = this.tab.windows.holderOf(index);
      if ((await window.call('facts', index - offset, false))?.isShut) return true;
    }
    return false;
  }

  /** The fields of the config's `setup` that were seen to show what is typed into them, as no password field does. */
  plainFields(): string[] {
    const typed = this.tab.shared.config.setup.flatMap(({ fill = {} }) => Object.entries(fill));
    const secret = new Set(typed.flatMap(([field, value]) => (this.secrets.isPlain(value) ? [] : field)));
    return this.secrets.hideIn(typed.flatMap(([field]) => (secret.has(field) ? [] : field)));
  }

  /** What the last step gave to a file chooser. */
  async upload(): Promise<Upload | undefined> {
    return this.tab.alive ? this.tab.windows.holderOf().window.call('takeUpload') : undefined;
  }

  async usesFilePickers(): Promise<boolean> {
    return this.tab.alive && (await this.tab.windows.holderOf().window.call('usesFilePickers')) === true;
  }

  async pictureHash(index: number): Promise<string | undefined> {
    if (!this.state[index] || !this.tab.alive) return undefined;
    const { window, offset } = this.tab.windows.holderOf(index);
    await using handle = await window.frame.evaluateHandle(
      ([name, at]) => (Reflect.get(globalThis, name) as Agent).element(at, false),
      [AGENT, index - offset] as const,
    );
    return await handle.asElement()?.evaluate(pictureHash).catch(unlessUnreadable);
  }

  /** Of the window that holds the first of the widgets. It paints over secrets, so it is the last use of the tab. */
  async shoot(indexes: readonly number[], extent: 'viewport' | 'page' = 'viewport'): Promise<Shot | undefined> {
    if (!this.tab.alive) return undefined;
    const { windows } = this.tab;
    const { window } = windows.holderOf(indexes[0]);
    const heldBy = (holder: PageWindow, some: readonly number[]): number[] =>
      some.flatMap((index) =>
        windows.holderOf(index).window === holder ? index - windows.holderOf(index).offset : [],
      );
    const secret = this.state.flatMap((widget, index) =>
      !isEffect(widget) && [widget.name, widget.text, widget.value].some(isHidden) ? index : [],
    );
    for (const holder of new Set(secret.map((index) => windows.holderOf(index).window)))
      await holder.call('pose', [], heldBy(holder, secret));
    const inner = await window.call('pose', heldBy(window, indexes), []);
    const [first = { x: 0, y: 0 }] = inner ?? [];
    const corner = await pointInPage(window.frame, { x: first.x, y: first.y }).catch(unlessGone);
    const boxes =
      corner && inner?.map((box) => ({ ...box, x: box.x + corner.x - first.x, y: box.y + corner.y - first.y }));
    const viewport = window.page.viewportSize();
    if (!boxes || !viewport) return undefined;
    const bottom = boxes.reduce((lowest, { y, height }) => Math.max(lowest, y + height), viewport.height);
    const size = extent === 'page' ? { ...viewport, height: Math.ceil(Math.min(bottom, TALLEST_PICTURE)) } : viewport;
    const image = await window.driver.screenshot(size.height > viewport.height ? size : undefined);
    return image === undefined ? undefined : { image, ...size, boxes: boxes.map(rounded) };
  }
}

function rounded({ x, y, width, height }: Box): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
