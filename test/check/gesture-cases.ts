/** A page, then the steps and the summary of its one finding. */
type Case = [html: string, ...finding: string[]];

const OUT = '<p id="out">-</p>';
const WRONG = 'text: expected "false", got "true"';
const PHONE = 'a phone (390×844)';

export const BY_GESTURE: Record<string, Case> = {
  'a button that Tab passes over': [
    '<button>One</button><button id="two">Two</button><button>Three</button><script>two.tabIndex = -FAULTY</script>',
    'press Tab through the controls from button "One"',
    'Tab does not reach button "Two"',
  ],
  'a match that a field with no name does not scroll to': [
    `<input oninput="FAULTY || [...words.children].find((row) => row.textContent === value)?.scrollIntoView()">
     <ul id="words" style="height: 100px; overflow: auto">${[...'abcdefghijklmnop'].map((letter) => `<li>${letter.repeat(3)}</li>`).join('')}</ul>`,
    'type "ppp" into textbox',
    'box [words] is scrolled to its start, and not to its end',
  ],
  'another order of tab stops': [
    `<input aria-label="Name" readonly tabindex="1"><input aria-label="Street" readonly id="street"><input aria-label="Town" readonly tabindex="3">
     <script>street.tabIndex = FAULTY ? 4 : 2</script>`,
    'press Tab through the controls from textbox "Name"',
    'Tab reaches textbox "Street" in another order: expected stop 1, got 2',
  ],
  'a dialog that lets the focus out backward': [
    `<button>Behind</button><div role="dialog" style="position: fixed; inset: 0; background: white">
       <button id="yes">Yes</button><button id="no">No</button></div>
     <script>document.onkeydown = (event) => {
       const [edge, other] = event.shiftKey ? [yes, no] : [no, yes];
       if (event.key !== 'Tab' || event.target !== edge || (FAULTY && event.shiftKey)) return;
       event.preventDefault();
       other.focus();
     }</script>`,
    'press Shift+Tab through the controls from button "Yes"',
    'Tab unexpectedly reaches button "Behind"',
  ],
  'an arrow key that skips an item': [
    `<div role="menu" onkeydown="event.key === 'ArrowDown' && this.children[1 + FAULTY].focus()">
       <p role="menuitem" tabindex="-1">Cut</p><p role="menuitem" tabindex="-1">Copy</p><p role="menuitem" tabindex="-1">Paste</p></div>`,
    'press ArrowDown in menuitem "Cut"',
    'menuitem "Copy" does not have the focus (and 1 more)',
  ],
  'a caret that jumps as one types': [
    `<input aria-label="File" value="report" oninput="FAULTY && selectionStart < value.length && setSelectionRange(99, 99)">`,
    'type "ox" in the middle of textbox "File"',
    'value of textbox "File": expected "roxeport", got "roeportx" (and 1 more)',
  ],
  'a list that jumps to its top after its last row is changed': [
    `<ul id="list" aria-label="Tasks" style="height: 90px; overflow: auto">${'<li style="height: 40px">Call <button>Done</button></li>'.repeat(9)}</ul>
     <script>list.onclick = ({ target }) => { target.closest('li').firstChild.data = 'Called '; FAULTY && (list.scrollTop = 0) }</script>`,
    'click button "Done" (number 9)',
    'box [list] is scrolled to its start, and not to its end',
  ],
  'a long press': [
    `${OUT}<button onpointerdown="held = setTimeout(() => (out.textContent = FAULTY), 700)" onpointerup="clearTimeout(held)">Back</button>`,
    'long-press button "Back"',
    WRONG,
  ],
  'a wheel': [
    `<div id="map" style="height: 200px">${OUT}</div>
     <script>map.addEventListener('wheel', ({ deltaY }) => deltaY < 0 && (out.textContent = FAULTY), { passive: true })</script>`,
    'turn the wheel up over text "-"',
    WRONG,
  ],
  'a file that a picker opens': [
    `${OUT}<button onclick="showOpenFilePicker({ types: [{ accept: { 'text/csv': ['.csv'] } }] })
       .then(([handle]) => handle.getFile()).then((file) => (FAULTY ? file.name : file.text())).then((text) => (out.textContent = text.slice(0, 11)))">Open</button>`,
    'click button "Open"',
    'text: expected "name,amount", got "sample.csv"',
  ],
  'a file that a picker saves': [
    `<button onclick="showSaveFilePicker({ suggestedName: 'a.txt' }).then((handle) => handle.createWritable())
       .then((file) => new Blob([FAULTY]).stream().pipeTo(file))">Save</button>`,
    'click button "Save"',
    'text of download "a.txt": expected "false", got "true"',
  ],
};

export const ON_DEVICES: Record<string, Case> = {
  'a menu that only a phone has, by a tap': [
    `<style>@media (min-width: 600px) { #menu { display: none } }</style>${OUT}<button>Help</button>
     <button id="menu" onclick="event.pointerType === 'touch' && (out.textContent = FAULTY)">Menu</button>`,
    `switch to ${PHONE}`,
    'click button "Menu"',
    `${WRONG} on ${PHONE}`,
  ],
  'a lost viewport tag': [
    `<style>@media (min-width: 600px) { button { margin: 0 } }</style><meta name="viewport" id="tag" content="width=device-width">
     <button>Help</button><script>FAULTY && tag.remove()</script>`,
    `switch to ${PHONE}`,
    `page "Fixture" is zoomed out on ${PHONE}`,
  ],
  'a swipe': [
    `<button>Help</button><div id="pictures" style="height: 200px">${OUT}</div><script>
       pictures.addEventListener('touchstart', ({ touches }) => (from = touches[0].clientX));
       pictures.addEventListener('touchend', ({ changedTouches }) => changedTouches[0].clientX < from - 99 && (out.textContent = FAULTY))</script>`,
    `switch to ${PHONE}`,
    'swipe left on text "-"',
    `${WRONG} on ${PHONE}`,
  ],
  'a changed rule in a narrow band of widths': [
    `<style>@media (min-width: 700px) and (max-width: 760px) { .FAULTY:not(.false) { margin-left: 900px; width: 99px } }</style>
     <button class="FAULTY">Pay</button>`,
    'switch to a tablet (730×1024)',
    'page "Fixture" is scrolling sideways on a tablet (730×1024) (and 1 more)',
  ],
};
