import { expect, test } from '@playwright/test';
import { nameOfAction } from '../../src/model/action.ts';
import { collectOffers, GESTURE_NAMES } from '../../src/model/gestures/index.ts';

test('gestures keep the names and words that stored files hold', () => {
  const names = GESTURE_NAMES.map((gesture) => [gesture, nameOfAction({ gesture, widget: 'W', value: 'v' })]);
  expect(Object.fromEntries(names)).toMatchObject({
    click: 'click W',
    'double-click': 'double-click W',
    'right-click': 'right-click W',
    hover: 'hover over W',
    type: 'type into W',
    clear: 'clear W',
    key: 'press v in W',
    select: 'select "v" in W',
    'select-text': 'select the text of W',
    drag: 'drag W',
    scroll: 'scroll W to the end',
    visit: 'go to v',
    back: 'go back',
    reload: 'reload',
    close: 'close the window',
    wait: 'wait',
  });
});

test("a tab offers the browser's controls in order of rank, and a popup only its closing", () => {
  const offers = (isPopup) =>
    collectOffers(({ onWindow }) => onWindow?.offers({ isPopup, canGoBack: true, entries: ['/a'] }));
  expect(offers(false)).toEqual([{ gesture: 'reload' }, { gesture: 'back' }, { gesture: 'visit', value: '/a' }]);
  expect(offers(true)).toEqual([{ gesture: 'close' }]);
});
