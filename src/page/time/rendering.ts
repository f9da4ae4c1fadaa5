import { HORIZON_MS } from '../../model/time.ts';
import type { Realm } from '../protocol.ts';
import { takeScrolling } from '../screen/panes.ts';
import { focusedElement, liveRoots, selfAndAncestors } from '../tree.ts';
import { onAccess, wrap } from '../wrap.ts';
import { activity, noteActivity } from './activity.ts';
import { noteChanged } from './brief-messages.ts';

const LOADS_SOMETHING = new Set(['script', 'link', 'iframe']);

const stilled = new WeakSet<Animation>();
let frameWanted = true;
let watchesLayout = false;
let watchesAnimations = false;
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

/** The app hears of scrolling and of animations only in a real frame. */
export function noteListener(type: string): void {
  watchesLayout ||= type === 'scroll';
  watchesAnimations ||= /transition|animation/i.test(type);
}

/** Whether a real frame could tell the app anything. Asking clears the wish. */
export function takeFrameWish(): boolean {
  const changed = activity.mutations !== mutationsAtLastFrame;
  // An element that is hidden while it has the focus gets its `blur` in the next frame.
  const wanted =
    takeScrolling() || frameWanted || (changed && (watchesLayout || focusedElement()?.checkVisibility() === false));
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

/** Whether the app may be listening for the end, which it is told of in the next frame. */
function isAwaited(animation: Animation): boolean {
  const target = (animation.effect as KeyframeEffect | null)?.target;
  const isFromStyle = 'transitionProperty' in animation || 'animationName' in animation;
  if (watchesAnimations || !target || !isFromStyle) return true;
  const hearers = [...selfAndAncestors(target), target.ownerDocument, window] as Partial<GlobalEventHandlers>[];
  return hearers.some((hearer) => hearer.ontransitionend || hearer.onanimationend);
}

/** Ends a short animation at once. Holds a long one at the horizon and an endless one at its start. */
export function skipAnimation(animation: Animation, waiting: boolean): void {
  const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
  if (end <= HORIZON_MS || (waiting && Number.isFinite(end))) {
    animation.finish();
    frameWanted ||= isAwaited(animation);
    return;
  }
  animation.pause();
  animation.currentTime = Number.isFinite(end) ? HORIZON_MS : 0;
  if (Number.isFinite(end)) stilled.add(animation);
}

export function installRendering(realm: Realm): void {
  const observe = (call: () => void): void => {
    call();
    watchesLayout = true;
    wantFrame();
  };
  wrap(realm.IntersectionObserver.prototype, 'observe', observe);
  wrap(realm.ResizeObserver.prototype, 'observe', observe);
  onAccess(realm.HTMLElement.prototype, 'onscroll', 'set', () => noteListener('scroll'));
}
