import { type Box, pictureHash, type Shot } from '../model/evidence.ts';
import { isHidden, type Secrets } from '../model/secrets.ts';
import { isEffect, type State, type Widget } from '../model/state.ts';
import type { Located, Upload } from '../model/transcript.ts';
import { AGENT, type Agent } from '../page/protocol.ts';
import { unlessGone } from './closing.ts';
import { locate, locateByWords, type Wanted } from './locators.ts';
import type { Tab } from './tab.ts';

const WEBP_QUALITY = 80;
const TALLEST_PICTURE = 4000;

/** Shows a tab's present state to a person: as pictures, and as locators for a spec. Widgets go by their index. */
export class Exhibit {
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

  /** What the last step gave to a file chooser. */
  async upload(): Promise<Upload | undefined> {
    return this.tab.alive ? this.tab.windows.holderOf().window.call('takeUpload') : undefined;
  }

  async pictureHash(index: number): Promise<string | undefined> {
    if (!this.state[index] || !this.tab.alive) return undefined;
    const { window, offset } = this.tab.windows.holderOf(index);
    await using handle = await window.frame.evaluateHandle(
      ([name, at]) => (Reflect.get(globalThis, name) as Agent).element(at, false),
      [AGENT, index - offset] as const,
    );
    return await handle.asElement()?.evaluate(pictureHash).catch(unlessTainted);
  }

  /** Of the window that holds the first of the widgets. It paints over secrets, so it is the last use of the tab. */
  async shoot(indexes: readonly number[], extent: 'viewport' | 'page' = 'viewport'): Promise<Shot | undefined> {
    if (!this.tab.alive) return undefined;
    const { windows } = this.tab;
    const { window, offset } = windows.holderOf(indexes[0]);
    const inWindow = (some: readonly number[]): number[] =>
      some.filter((index) => windows.holderOf(index).window === window).map((index) => index - offset);
    const secret = [...this.state.entries()].filter(
      ([, widget]) => !isEffect(widget) && [widget.name, widget.text, widget.value].some(isHidden),
    );
    const boxes = await window.call('pose', inWindow(indexes), inWindow(secret.map(([index]) => index)));
    const viewport = window.page.viewportSize();
    if (!boxes || !viewport) return undefined;
    const bottom = boxes.reduce((lowest, { y, height }) => Math.max(lowest, y + height), viewport.height);
    const size = extent === 'page' ? { ...viewport, height: Math.ceil(Math.min(bottom, TALLEST_PICTURE)) } : viewport;
    const beyond = size.height > viewport.height && {
      captureBeyondViewport: true,
      clip: { x: 0, y: 0, ...size, scale: 1 },
    };
    const shot = await window
      .send('Page.captureScreenshot', { format: 'webp', quality: WEBP_QUALITY, ...beyond })
      .catch(unlessGone);
    return shot && { image: shot.data, ...size, boxes: boxes.map(rounded) };
  }
}

/** A canvas that holds another origin's image cannot be read. */
function unlessTainted(error: unknown): undefined {
  return error instanceof Error && error.message.includes('SecurityError') ? undefined : unlessGone(error);
}

function rounded({ x, y, width, height }: Box): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
