import { expect } from '@playwright/test';
import { test } from '../support/product.ts';

/** Each page calls `hit()` from the one control that it is about. */
const HIT = `<p id="out">-</p><script>window.hit = () => (out.textContent = FAULTY ? 'wrong' : 'right')</script>`;

const PAGES: Record<string, [html: string, ...steps: string[]]> = {
  'a pointer listener with no role': ['<div onpointerdown="hit()">Pick</div>', 'click text "Pick"'],
  'a label that stands in for a hidden input': [
    '<label><input type="checkbox" hidden onchange="hit()">Dark</label>',
    'click checkbox "Dark"',
  ],
  'a double-click': ['<p ondblclick="hit()">Title</p>', 'double-click text "Title"'],
  'a menu that opens by a style rule': [
    '<style>nav button { display: none } nav:hover button { display: block }</style><nav>More<button onclick="hit()">Share</button></nav>',
    'hover over text "More"',
    'click button "Share"',
  ],
  'a menu that closes when the pointer leaves': [
    '<div onmouseleave="pin.hidden = true"><button onclick="pin.hidden = false">More</button><button id="pin" hidden onclick="hit()">Pin</button></div>',
    'click button "More" and stay on it',
    'click button "Pin"',
  ],
  'a context menu': [
    '<p oncontextmenu="event.preventDefault(); pin.hidden = false">File</p><button id="pin" hidden onclick="hit()">Pin</button>',
    'right-click text "File"',
    'click button "Pin"',
  ],
  'a declared shortcut': [
    `<p>Press <kbd>Alt+K</kbd></p><script>onkeyup = (e) => e.altKey && e.key.charCodeAt(0) == 107 && hit()</script>`,
    'press Alt+k',
  ],
  'a key that only the code knows': [
    `<script>addEventListener('keydown', ({ key }) => key === 'ArrowLeft' && hit())</script>`,
    'press ArrowLeft',
  ],
  'an option': [
    '<select aria-label="Size" onchange="value === `L` && hit()"><option>S<option>L</select>',
    'select "L" in combobox "Size"',
  ],
  'a native drag': [
    '<p draggable="true">Letter</p><p ondragover="event.preventDefault()" ondrop="hit()">Bin</p>',
    'drag text "Letter" onto text "Bin"',
  ],
  'a native drag to a zone that is out of view': [
    '<p draggable="true">Letter</p><p style="margin-top: 2000px" ondragover="event.preventDefault()" ondrop="hit()">Bin</p>',
    'drag text "Letter" onto text "Bin"',
  ],
  'a stroke on a canvas': [
    '<canvas aria-label="Pad" onpointerdown="onpointermove = (e) => e.buttons && hit()"></canvas>',
    'drag canvas "Pad"',
  ],
  'a stroke on a drawing board whose listener is further out': [
    `<svg aria-label="Sheet" width="300" height="200"><rect width="9" height="9"/></svg>
    <script>onmousedown = ({ target }) => (onmousemove = (e) => e.buttons && target.localName === 'svg' && hit())</script>`,
    'drag image "Sheet"',
  ],
  'a switch that is drawn beside its see-through input': [
    '<div onclick="hit()"><input type="checkbox" role="switch" aria-label="Gift" style="position: absolute; opacity: 0; width: 0; height: 0"><div style="height: 20px; background: red"></div></div>',
    'click switch "Gift"',
  ],
  'the end of an inner pane': [
    '<div role="region" aria-label="Terms" style="height: 50px; overflow: auto" onscroll="hit()"><p style="height: 900px">Long</p></div>',
    'scroll region "Terms" to the end',
  ],
  'selected text': [
    `<div contenteditable aria-label="Body">Words</div><script>document.onselectionchange = () => setTimeout(() => String(getSelection()) === 'Words' && hit(), 50)</script>`,
    'select the text of textbox "Body"',
  ],
  'an upload': [
    `<input type="file" accept="image/*" aria-label="Photo" onchange="createImageBitmap(files[0]).then(hit)">`,
    'click button "Photo"',
  ],
  'a dismissed dialog': [
    '<button onclick="confirm(`Sure?`) || hit()">Drop</button>',
    'click button "Drop" and dismiss the dialog',
  ],
  'a closed shadow root': [
    `<div id="host">Inner</div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '<button onclick="hit()"><slot></slot></button>'</script>`,
    'click button "Inner"',
  ],
  'a frame': [
    '<iframe style="margin: 70px; padding: 9px" srcdoc="<button onclick=parent.hit()>Inner</button>"></iframe>',
    'click button "Inner"',
  ],
  'a popup': [
    `<button onclick="opener ? opener.hit() : window.open('/')" id="b">Open</button><script>if (opener) b.textContent = 'Reply'</script>`,
    'click button "Open"',
    'click button "Reply"',
  ],
  'an overlay that must go first': [
    '<button onclick="hit()">Go</button><div style="position: fixed; inset: 0"><button style="margin: 99px" onclick="parentNode.remove()">Got it</button></div>',
    'click button "Got it"',
    'click button "Go"',
  ],
  'a form whose fields must be valid and match': [
    `<form oninput="send.disabled = !checkValidity() || a.value !== b.value" onsubmit="event.preventDefault(); hit()">
      <input id="a" aria-label="Code" required pattern="x\\d{3}"><input id="b" aria-label="Repeat code"><button id="send" disabled>Send</button></form>`,
    'type "x111" into textbox "Code"',
    'type "x111" into textbox "Repeat code"',
    'click button "Send"',
  ],
  'the way back': [
    '<a href="#/next">Next</a><script>onhashchange = () => location.hash || hit()</script>',
    'click link "Next"',
    'go back',
  ],
  'what happens after a while': [
    '<button onclick="setTimeout(hit, 5000)">Send</button>',
    'click button "Send"',
    'wait',
  ],
};

for (const [kind, [html, ...steps]] of Object.entries(PAGES)) {
  test(`reaches ${kind}`, async ({ compare }) => {
    const { found } = await compare(html + HIT, { exclude: 'reload' });
    expect(found).toContainEqual([...steps, 'text: expected "right", got "wrong"']);
  });
}

test('links that answer 204, 404 or a download do not stall the run', async ({ compare }) => {
  const { found, coverage } = await compare(
    `<a href="/none">A</a> <a href="/gone">B</a> <a href="/file">C</a> <button onclick="hit()">Go</button>${HIT}`,
    {},
    {
      '/none': (response) => response.writeHead(204).end(),
      '/gone': (response) => response.writeHead(404).end(),
      '/file': (response) => response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end('a'),
    },
  );
  expect(found).toEqual([['click button "Go"', 'text: expected "right", got "wrong"']]);
  expect(coverage.events.covered).toBe(coverage.events.total);
});

test('a form with drawn pickers, and its button outside it, is filled and sent', async ({ compare }) => {
  const { found } = await compare(
    `<div role="dialog" aria-label="Order"><form>
      <div style="position: relative" onclick="sizes.hidden = false"><input role="combobox" aria-label="Size" readonly>
        <span id="size" class="placeholder" style="position: absolute; inset: 0">Size?</span></div>
      <input id="due" aria-label="Due" onfocus="days.hidden = false" onblur="value = ''"></form>
      <footer><button onclick="size.className || !due.picked || hit()">Send</button></footer></div>
    <div id="sizes" hidden style="cursor: pointer" onclick="size.textContent = 'Small'; size.className = ''; hidden = true">Small</div>
    <div id="days" hidden><b>Mo</b> <i style="cursor: pointer" onmousedown="event.preventDefault(); due.picked = true; days.hidden = true">17</i></div>${HIT}`,
  );
  expect(found).toEqual([
    [
      'click combobox "Size"',
      'click text "Small"',
      expect.stringMatching(/^type "\w+" into textbox "Due"/),
      'click text "17"',
      'click button "Send"',
      'text: expected "right", got "wrong"',
    ],
  ]);
});
