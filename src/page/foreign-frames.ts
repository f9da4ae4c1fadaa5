import type { ForeignFrame } from './protocol.ts';
import { liveRoots } from './tree.ts';
import type { Identified } from './widgets/identity.ts';
import { CONTROL_ROLES, isField } from './widgets/roles.ts';

/** Shares of the viewport that make a frame the main part: always, and if it is larger than all other widgets. */
const MAIN_SHARE = { always: 1 / 2, ifLargest: 1 / 3 };
/** A page with no field and so few controls is only a shell, around a frame of any share. */
const SHELL_CONTROLS = 3;

function areaOf(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

/** The frames of other origins, hidden ones too. */
export function foreignFrames(widgets: readonly Identified[]): ForeignFrame[] {
  const frames = liveRoots()
    .flatMap((root) => [...root.querySelectorAll<HTMLIFrameElement>('iframe, frame')])
    .filter(({ contentDocument }) => !contentDocument);
  if (frames.length === 0) return [];
  const rest = widgets.filter(({ plain, role }) => !plain && role !== 'frame' && role !== 'box');
  const restArea = rest.reduce((sum, { element }) => sum + areaOf(element), 0);
  const controls = rest.filter(({ role }) => CONTROL_ROLES.has(role));
  const isShell = controls.length <= SHELL_CONTROLS && !controls.some(({ element }) => isField(element));
  const viewport = innerWidth * innerHeight;
  return frames.map((frame) => {
    const area = widgets.some(({ element }) => element === frame) ? areaOf(frame) : 0;
    return {
      src: frame.src,
      isShown: area > 1,
      isMain:
        area > MAIN_SHARE.always * viewport || (area > restArea && (isShell || area > MAIN_SHARE.ifLargest * viewport)),
    };
  });
}
