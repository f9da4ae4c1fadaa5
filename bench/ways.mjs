// The two ways that guirip's replay is measured against. Both take the steps of transcripts.
import pLimit from 'p-limit';
import { chromium, errors } from 'playwright';
import { launchArguments } from '../dist/src/browser/chromium/launch-arguments.js';

const PATIENCE_MS = 5000;

const ACTIONS = {
  click: (locator) => locator.click(),
  'double-click': (locator) => locator.dblclick(),
  'right-click': (locator) => locator.click({ button: 'right' }),
  hover: (locator) => locator.hover(),
  type: (locator, value) => locator.fill(value),
  clear: (locator) => locator.clear(),
  key: (locator, value) => locator.press(value),
  'select-text': (locator) => locator.selectText(),
};

const RAW_INPUTS = {
  click: ({ mouse }, { x, y }) => mouse.click(x, y),
  'double-click': ({ mouse }, { x, y }) => mouse.dblclick(x, y),
  'right-click': ({ mouse }, { x, y }) => mouse.click(x, y, { button: 'right' }),
  hover: ({ mouse }, { x, y }) => mouse.move(x, y),
  type: ({ keyboard }, _, value) => keyboard.insertText(value),
  clear: ({ keyboard }) => keyboard.press('ControlOrMeta+a').then(() => keyboard.press('Backspace')),
  key: ({ keyboard }, _, value) => keyboard.press(value),
  'select-text': ({ keyboard }) => keyboard.press('ControlOrMeta+a'),
};

export const GESTURES = Object.keys(ACTIONS);

const launch = (args) => chromium.launch({ executablePath: process.env.GUIRIP_BROWSER, args });

/** A new context a test, locator actions, and an aria snapshot after each event. */
async function usualTest(browser, { url, ready }, moves, beforeMove) {
  const context = await browser.newContext();
  try {
    const page = await context.newPage();
    await page.goto(url);
    await page.waitForSelector(ready);
    page.setDefaultTimeout(PATIENCE_MS);
    for (const move of moves.slice(1)) {
      const { gesture, value } = move.step;
      const locator = move.at && new Function('page', `return page.${move.at.source}`)(page);
      await beforeMove?.(move, locator);
      await (locator ? ACTIONS[gesture](locator, value) : page.keyboard.press(value));
      await page.locator('body').ariaSnapshot();
    }
  } finally {
    await context.close();
  }
}

export async function usualWay(subject, specPlans) {
  const browser = await launch([]);
  await pLimit(subject.workers).map(specPlans, (moves) => usualTest(browser, subject, moves));
  await browser.close();
}

/** The tests that the usual way can take, with the point that each move acts on. Others need guirip's clock. */
export async function withPoints(subject, specPlans) {
  const browser = await launch([]);
  const notePoint = async (move, locator) => {
    await locator?.waitFor();
    const box = await locator?.boundingBox();
    if (box) move.point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const taken = await pLimit(subject.workers).map(specPlans, (moves) =>
    usualTest(browser, subject, moves, notePoint).then(
      () => [moves],
      (error) => (error instanceof errors.TimeoutError ? [] : Promise.reject(error)),
    ),
  );
  await browser.close();
  return taken.flat();
}

/** Clear storage and load in a warm tab, raw input, no settling and no observing. It has guirip's browser flags. */
export async function floor({ url, ready, workers }, specPlans) {
  const queue = [...specPlans];
  const work = async () => {
    const browser = await launch(await launchArguments());
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await session.send('DOM.enable');
    await session.send('Overlay.enable');
    for (let moves = queue.shift(); moves; moves = queue.shift()) {
      await session.send('Storage.clearDataForOrigin', { origin: new URL(url).origin, storageTypes: 'all' });
      // From the same page with a fragment, this would be no load.
      await page.goto(`${url}?${queue.length % 2}`);
      await page.waitForFunction((selector) => document.querySelector(selector), ready);
      for (const { step, point, at } of moves.slice(1)) {
        if (point && at?.facts.takesText && !at.facts.isFocused && step.gesture !== 'click')
          await RAW_INPUTS.click(page, point);
        // A widget that was drawn anew just as it was measured has no point.
        await RAW_INPUTS[step.gesture](page, point ?? { x: 0, y: 0 }, step.value);
      }
    }
    await browser.close();
  };
  await Promise.all(Array.from({ length: workers }, work));
}
