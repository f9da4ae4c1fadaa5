import { listen } from './builtins.ts';
import type { Realm } from './protocol.ts';

const ENTERING = ['pointerover', 'pointerenter', 'mouseover', 'mouseenter'];

let leavesAfterClick = false;
let isLeaving = false;

export function beginPointer(leaves: boolean): void {
  leavesAfterClick = leaves;
  isLeaving = false;
}

/**
 * On a busy machine a frame can come between a click and the pointer's leaving. The browser then hovers over what the
 * click has brought under the pointer, and the app must not hear of that.
 */
export function installStrayHover(realm: Realm): void {
  listen<PointerEvent>(realm, 'pointerup', ({ isTrusted, pointerType }) => {
    isLeaving ||= leavesAfterClick && isTrusted && pointerType === 'mouse';
  });
  for (const type of ENTERING)
    listen<MouseEvent>(realm, type, (event) => {
      const isStray = isLeaving && event.isTrusted && event.buttons === 0 && event.clientX < realm.innerWidth;
      if (isStray) event.stopImmediatePropagation();
    });
}
