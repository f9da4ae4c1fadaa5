import type { Action } from '../../model/action.ts';
import type { Typing } from '../../model/stored-settings.ts';
import type { Point, Target } from '../../page/protocol.ts';
import { typeKeys } from '../chromium/keyboard.ts';
import { click, drag, hover } from '../chromium/mouse.ts';
import type { PageWindow } from '../chromium/page-window.ts';
import { pointInPage } from './frames.ts';

const STROKE = { x: 60, y: 25 };
const MOST_KEYS: Record<Typing, number> = { 'each-key': 64, 'last-key': 1 };

/** A gesture with its widgets found. */
export interface Aimed extends Action, Omit<Target, keyof Point> {
  window: PageWindow;
  point: Point;
  index?: number;
  ontoIndex?: number;
  typing: Typing;
}

/** Performs the gesture with real input. Gives the reason where it could not be done. */
export async function performGesture(aimed: Aimed): Promise<string | undefined> {
  const { window, point, index, value = '' } = aimed;
  switch (aimed.gesture) {
    case 'click':
      return void (await click(window, point, 'left', 1, aimed.stay));
    case 'double-click':
      return void (await click(window, point, 'left', 2));
    case 'right-click':
      return void (await click(window, point, 'right', 1, aimed.stay));
    case 'hover':
      return void (await hover(window, point));
    case 'type':
    case 'clear':
      return void (await replaceText(aimed));
    case 'select-text':
      return void (await selectText(aimed));
    case 'key':
      await focus(aimed);
      return void (await window.page.keyboard.press(value));
    case 'select':
      return (await window.call('pick', index ?? 0, value)) === false ? 'has no such option' : undefined;
    case 'drag':
      return dragTo(aimed);
    case 'scroll':
      return void (await window.call('scrollToEnd', index));
    case 'visit':
      window.expectNavigation();
      return void (await window.send('Page.navigate', { url: value }));
    case 'back':
      return goBack(window);
    case 'reload':
      window.expectNavigation();
      return void (await window.send('Page.reload'));
    case 'close':
      return (await window.page.opener()) ? void (await window.page.close()) : 'has no window to close';
    case 'wait':
      return undefined;
  }
}

/** Fields are clicked into, as users do. Anything else would act on a click, so it gets the focus as by Tab. */
async function focus({ window, point, index, focused }: Aimed): Promise<void> {
  if (focused || index === undefined || (await window.call('focus', index, false))) return;
  await click(window, point, 'left', 1);
  await window.call('focus', index, true);
}

async function selectText(aimed: Aimed): Promise<void> {
  await focus(aimed);
  const key = { key: 'a', code: 'KeyA', windowsVirtualKeyCode: 65, modifiers: process.platform === 'darwin' ? 4 : 2 };
  await Promise.all([
    aimed.window.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key, commands: ['selectAll'] }),
    aimed.window.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }),
  ]);
}

async function replaceText(aimed: Aimed): Promise<void> {
  const { window, field, index = 0, value = '' } = aimed;
  if (field === 'picked') return void (await window.call('pick', index, value));
  await (field === 'empty' ? focus(aimed) : selectText(aimed));
  const characters = [...value];
  if (characters.length === 0) return field === 'empty' ? undefined : window.page.keyboard.press('Backspace');
  // No user types a text of this length key by key. It is pasted, up to its end.
  const pasted = characters.splice(0, Math.max(0, characters.length - MOST_KEYS[aimed.typing]));
  if (pasted.length > 0) await window.send('Input.insertText', { text: pasted.join('') });
  await typeKeys(window, characters);
}

async function dragTo({ window, point, ontoIndex }: Aimed): Promise<string | undefined> {
  const to =
    ontoIndex === undefined ? { x: point.x + STROKE.x, y: point.y + STROKE.y } : await window.call('aim', ontoIndex);
  if (typeof to !== 'object') return 'cannot be dropped there';
  await drag(window, point, ontoIndex === undefined ? to : await pointInPage(window.frame, to), () =>
    window.call('runTimers'),
  );
  return undefined;
}

async function goBack(window: PageWindow): Promise<string | undefined> {
  const entryId = await window.previousEntry();
  if (entryId === undefined) return 'has no page to go back to';
  window.expectNavigation();
  await window.send('Page.navigateToHistoryEntry', { entryId });
  return undefined;
}
