import { expect } from '@playwright/test';
import { test } from '../support/product.ts';

test('each character is typed as a key', async ({ drive }) => {
  const run = await drive(`<textarea aria-label="Code" id="field"></textarea><p id="out"></p>
    <script>field.onkeydown = ({ key, keyCode, shiftKey }) => out.append(key, keyCode, shiftKey ? '^ ' : ' ')</script>`);
  const { texts, last } = await run({ gesture: 'type', widget: 'textbox "Code"', value: '12a\nB.é🙂' });
  expect(texts[1]).toEqual(['149 250 a65 B66^ .190 é0']);
  expect(last.state.find(({ role }) => role === 'textbox').value).toBe('12a\nB.é🙂');
});

test("a Mac's shortcut is pressed with the modifier that the app listens for", async ({ ripped }) => {
  const { events } = await ripped(`<button aria-keyshortcuts="Meta+K">Search</button><kbd>⌘J</kbd><p id="out">-</p>
    <script>const chords = { 'k true false': 'Search', 'j false true': 'Jump' };
    const chordOf = (event) => [event.key, event.metaKey, event.ctrlKey].join(' ');
    onkeydown = (event) => void (out.textContent = chords[chordOf(event)] ?? out.textContent)</script>`);
  expect(
    events
      .filter(({ gesture }) => gesture === 'key')
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['press Control+j', 'press Meta+k']);
});
