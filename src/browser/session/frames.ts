import type { Frame, Page } from '@playwright/test';
import type { Point } from '../../model/gestures/input.ts';
import type { ContainerIdentity } from '../../model/identity.ts';
import { templateOf } from '../../model/template.ts';
import type { ForeignFrame } from '../../page/protocol.ts';
import { AGENT } from '../../page/protocol.ts';
import { unlessGone } from '../closing.ts';

const LOAD_PATIENCE_MS = 10_000;

/** How a frame of another origin stands in its page. */
export interface FramePlacement {
  /** What is added to the identities of its widgets. */
  container: ContainerIdentity;
  access: 'open' | 'covered' | 'hidden';
}

/** The frames that have an agent of their own, which are those of another origin that is in scope. */
export async function framesWithAgents(page: Page): Promise<Frame[]> {
  const hasAgent = async (frame: Frame): Promise<Frame[]> => {
    // One that is loaded only when it comes into view has no document to ask.
    if (!frame.url().startsWith('http')) return [];
    if (!(await frame.evaluate((name) => name in globalThis, AGENT).catch(unlessGone))) return [];
    await Promise.allSettled([frame.waitForLoadState('load', { timeout: LOAD_PATIENCE_MS })]);
    return [frame];
  };
  return (await Promise.all(page.frames().slice(1).map(hasAgent))).flat();
}

/** A frame may have been sent on from its `src`, by a redirect or by a script. */
export async function withDestinations(page: Page, frames: ForeignFrame[]): Promise<ForeignFrame[]> {
  const children = page.frames().slice(1);
  if (frames.every(({ src }) => children.some((child) => child.url() === src))) return frames;
  const destinationOf = async (child: Frame): Promise<[string, string]> => {
    await using handle = await child.frameElement();
    return [await handle.evaluate((element: HTMLIFrameElement) => element.src), child.url()];
  };
  const found = await Promise.all(children.map((child) => destinationOf(child).catch(unlessGone)));
  const destinations = new Map(
    found.filter((entry): entry is [string, string] => entry?.[1].startsWith('http') === true),
  );
  return frames.map((frame) => ({ ...frame, src: destinations.get(frame.src) ?? frame.src }));
}

export async function placementOf(frame: Frame): Promise<FramePlacement> {
  await using handle = await frame.frameElement();
  const { title, access } = await handle.evaluate((element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const hit = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
    const isShown = width * height > 1 && element.checkVisibility({ visibilityProperty: true });
    const access: FramePlacement['access'] = !isShown ? 'hidden' : hit && hit !== element ? 'covered' : 'open';
    return { title: element.getAttribute('title') ?? element.getAttribute('aria-label'), access };
  });
  return { container: { role: 'frame', name: title ? templateOf(title) : undefined }, access };
}

/** Where a point of a frame's own agent lies in the top window, once it has been scrolled into view. */
export async function pointInPage(frame: Frame, point: Point): Promise<Point> {
  const parent = frame.parentFrame();
  if (!parent) return point;
  await using handle = await frame.frameElement();
  const outer = await handle.evaluate((element: Element, inner) => {
    const locate = (): Point => {
      const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
      return {
        x: inner.x + box.x + element.clientLeft + Number.parseFloat(style.paddingLeft),
        y: inner.y + box.y + element.clientTop + Number.parseFloat(style.paddingTop),
      };
    };
    const isInView = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
    if (!isInView(locate())) element.scrollIntoView({ behavior: 'instant' });
    if (!isInView(locate())) scrollBy({ top: locate().y - innerHeight / 2, behavior: 'instant' });
    return locate();
  }, point);
  return pointInPage(parent, outer);
}
