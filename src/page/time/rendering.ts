import { wrap } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { focusedElement, liveRoots } from '../tree.ts';
import { activity, noteActivity } from './activity.ts';
import { noteChanged } from './brief-messages.ts';
import { HORIZON_MS } from './timers.ts';

const LOADS_SOMETHING = new Set(['script', 'link', 'iframe']);

const stilled = new WeakSet<Animation>();
let frameWanted = true;
let watchesLayout = false;
let mayBeLoading = false;
let mutationsAtLastFrame = 0;

const observer = new MutationObserver((records) => {
  activity.mutations++;
  noteActivity();
  for (const { target, addedNodes, attributeName } of records) {
    // A dialog's `close` event comes with the next frame.
    if (attributeName === 'open') frameWanted = true;
    if (addedNodes.length === 0) noteChanged(target);
    for (const node of addedNodes) {
      noteChanged(node);
      if (LOADS_SOMETHING.has((node as Element).localName)) mayBeLoading = true;
    }
  }
});

export function watchMutations(root: Document | ShadowRoot): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

export function wantFrame(): void {
  frameWanted = true;
}

/** The app hears of scrolling, resizing and coming into view only in a real frame. */
export function noteLayoutWatcher(): void {
  watchesLayout = true;
}

/** Whether a real frame could tell the app anything. Asking clears the wish. */
export function takeFrameWish(): boolean {
  const changed = activity.mutations !== mutationsAtLastFrame;
  // An element that is hidden while it has the focus gets its `blur` in the next frame.
  const wanted = frameWanted || (changed && (watchesLayout || focusedElement()?.checkVisibility() === false));
  frameWanted = false;
  mutationsAtLastFrame = activity.mutations;
  return wanted;
}

export function takeLoadingHint(): boolean {
  const hint = mayBeLoading;
  mayBeLoading = false;
  return hint;
}

function isTimed(animation: Animation): boolean {
  return typeof animation.timeline?.currentTime === 'number' && animation.playbackRate !== 0;
}

/** Animations that are still moving; with `waiting`, also the long ones that were held at the horizon. */
export function movingAnimations(waiting: boolean): Animation[] {
  return liveRoots()
    .flatMap((root) => root.getAnimations())
    .filter(
      (animation) =>
        isTimed(animation) && (animation.playState === 'running' || (waiting && stilled.delete(animation))),
    );
}

/** Ends a short animation at once. Holds a long one at the horizon and an endless one at its start. */
export function skipAnimation(animation: Animation, waiting: boolean): void {
  const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
  if (end <= HORIZON_MS || (waiting && Number.isFinite(end))) {
    animation.finish();
    frameWanted = true;
    return;
  }
  animation.pause();
  animation.currentTime = Number.isFinite(end) ? HORIZON_MS : 0;
  if (Number.isFinite(end)) stilled.add(animation);
}

export function installRendering(realm: Realm): void {
  const observe = (call: () => void): void => {
    call();
    noteLayoutWatcher();
    wantFrame();
  };
  wrap(realm.IntersectionObserver.prototype, 'observe', observe);
  wrap(realm.ResizeObserver.prototype, 'observe', observe);
}
