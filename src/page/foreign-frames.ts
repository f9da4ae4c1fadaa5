import type { ForeignFrame } from './protocol.ts';
import { liveRoots } from './tree.ts';
import type { Identified } from './widgets/identity.ts';

/** A frame that covers this share of the viewport is the page's main part, whatever else is on it. */
const MAIN_SHARE = 0.5;

function areaOf(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

/** The frames of other origins, hidden ones too. */
export function foreignFrames(widgets: Identified[]): ForeignFrame[] {
  const frames = liveRoots()
    .flatMap((root) => [...root.querySelectorAll<HTMLIFrameElement>('iframe, frame')])
    .filter(({ contentDocument }) => !contentDocument);
  if (frames.length === 0) return [];
  const rest = widgets.filter(({ plain, role }) => !plain && role !== 'frame' && role !== 'box');
  const restArea = rest.reduce((sum, { element }) => sum + areaOf(element), 0);
  return frames.map((frame) => {
    const area = widgets.some(({ element }) => element === frame) ? areaOf(frame) : 0;
    return {
      src: frame.src,
      isShown: area > 1,
      isMain: area > Math.min(restArea, MAIN_SHARE * innerWidth * innerHeight),
    };
  });
}
