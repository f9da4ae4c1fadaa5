/** What a click on Go does, in a page that also has the `html`. `wrong` is true in the faulty build. */
const on = (html: string, script: string) => ({ html, script });

const pick = (right, wrong) => `(wrong ? ${JSON.stringify(wrong)} : ${JSON.stringify(right)})`;
const attribute = (html: string, name: string, right, wrong) =>
  on(
    html,
    `const value = ${pick(right, wrong)}; value ? it.setAttribute('${name}', value) : it.removeAttribute('${name}')`,
  );
const style = (right: string, wrong: string, html = '<p id="it">Note</p>') => attribute(html, 'style', right, wrong);
const send = (body: string) => `fetch('/api', { method: 'POST', body: ${body} })`;
const download = (content: string) =>
  `Object.assign(document.createElement('a'), { download: 'a', href: URL.createObjectURL(new Blob([${content}])) }).click()`;

/** As Material UI draws it: spans with no words and no plain class, of which the innermost is painted. */
const RIPPLE = `<style>.MuiRipple-child { display: block; width: 9px; height: 9px; background: blue }</style>
  <span><span>On</span><span id="it"></span></span><span>Off</span>`;
const ripple = (when: string) =>
  on(RIPPLE, `if (${when}) it.innerHTML = '<span><span class="MuiRipple-child"></span></span>'`);

const LINES = Array.from({ length: 40 }, (_, index) => `<p>Line ${index}</p>`).join('');
const paneOf = (content: string) => `<div id="pane" style="height: 150px; overflow: auto">${content}</div>`;
const TAB = { gesture: 'tab', widget: 'button "Go"', value: 'Tab' };

/** By the property that differs, the role of the effect, or the kind of crash. */
export const DIFFERENCES = {
  presence: {
    'a ripple too many': ripple('wrong'),
    'a missing ripple': ripple('!wrong'),
    'a text that is see-through': style('', 'opacity: 0'),
    'a text in a closed shadow root': on(
      '<div id="it"></div>',
      `it.attachShadow({ mode: 'closed' }).innerHTML = ${pick('', '<p>Lost</p>')}`,
    ),
    'a popup': on('', "wrong && window.open('/api')"),
  },
  order: {
    'a text among twins': on('<p>Pear</p><p>Pear</p><p>Pear</p><p id="it">Fig</p>', 'wrong && go.after(it)'),
    swatches: on(
      `<style>#it * { height: 9px }</style><div id="it"><div title="Red" style="background: red"></div><div title="Blue" style="background: blue"></div></div>`,
      'wrong || it.append(it.firstChild)',
    ),
  },
  role: { 'a text that turns into a heading': attribute('<p id="it">Note</p>', 'role', '', 'heading') },
  name: {
    'a name': attribute('<button id="it" aria-label="A"></button>', 'aria-label', 'Cut', 'Cut all'),
    'a title': on('', `document.title = ${pick('Sent', 'Sent twice')}`),
  },
  text: {
    'words that are added beside a link': on(
      '<p id="it">Ready <a href="#">Undo</a></p>',
      `it.firstChild.data = ${pick('Saved ', 'Not Saved ')}`,
    ),
  },
  value: { 'a slider': attribute('<p id="it" role="slider" aria-valuenow="1">Volume</p>', 'aria-valuenow', '2', '3') },
  enabled: { 'a heading': attribute('<h2 id="it">Step</h2>', 'aria-disabled', '', 'true') },
  checked: {
    'a tick that is taken back after a reply': on(
      '<input id="it" type="checkbox" aria-label="Box">',
      "it.checked = true; fetch('/slow').then(() => setTimeout(() => (it.checked = !wrong), 900))",
    ),
    'a mixed box': on('<input id="it" type="checkbox" aria-label="Box">', 'it.indeterminate = wrong'),
  },
  selected: { 'a current link': attribute('<p id="it" role="link">Home</p>', 'aria-current', '', 'page') },
  expanded: { 'a summary': on('<details id="it"><summary>More</summary></details>', 'it.open = !wrong') },
  invalid: { 'a field': attribute('<input id="it" aria-label="Word">', 'aria-invalid', '', 'spelling') },
  url: {
    'a link whose end is right': attribute('<a id="it" href="/">Help</a>', 'href', '/help', '/old/help'),
    'a start page that is left': on('', `history.pushState(0, '', ${pick('/', '/other')})`),
  },
  colour: { 'the end of a transition': style('', 'color: red; transition: 1s step-end') },
  background: {
    'what shows through a shadow root': style(
      'background: blue',
      'background: red',
      '<div id="it"><template shadowrootmode="open"><p>Note</p></template></div>',
    ),
  },
  border: { 'a button': style('border: 1px solid', 'border: 1px dashed', '<button id="it">Keep</button>') },
  font: { 'a family with a longer name': style('font-family: Arial', 'font-family: Arial Black') },
  picture: {
    'a line of an icon': attribute(
      '<svg width="9" height="9" role="img"><line id="it" stroke="red"/></svg>',
      'x2',
      '5',
      '9',
    ),
  },
  box: { 'a width': style('width: 50px', 'width: 90px') },
  caret: {
    'a selection': on(
      '<input id="it" aria-label="File" value="a.txt">',
      'it.focus(); it.setSelectionRange(0, wrong ? 5 : 1)',
    ),
    'the end of a rich text': on(
      '<div id="it" contenteditable aria-label="Text">Dear Ada</div>',
      'getSelection().collapse(it.firstChild, wrong ? 0 : 8)',
    ),
  },
  clipboard: {
    'a longer text': on('', `navigator.clipboard.writeText(${pick('/join', '/joined')})`),
    'a text too many': on('', "wrong && navigator.clipboard.writeText('/leave')"),
  },
  focus: { 'one that is lost': on('<input id="it" aria-label="Note">', 'wrong ? go.blur() : it.focus()') },
  layout: {
    'a button that is cut off': style(
      'overflow: hidden',
      'overflow: hidden; width: 50px',
      '<div id="it"><button style="width: 100px">Save</button></div>',
    ),
    'a text that is cut short': style('', 'overflow: hidden; width: 9px', '<p id="it">Delivery</p>'),
    'a text that is covered': style(
      'position: absolute; inset: 300px 0 auto; height: 90px; background: gray',
      'position: absolute; inset: 30px 0 auto; height: 90px; background: gray',
      '<p>Total</p><div id="it" style="position: absolute; inset: 300px 0 auto; height: 90px; background: gray"></div>',
    ),
    'a page that scrolls sideways': style('', 'width: 2000px'),
    'a page that does not scroll': on(LINES, "if (wrong) document.body.style.overflow = 'hidden'"),
    'a blank list': style('', 'padding-top: 900px', paneOf(`<div id="it">${LINES}</div>`)),
  },
  scroll: {
    'a log that is not at its end': on(paneOf(LINES), 'wrong || (pane.scrollTop = 9999)'),
    'a page that is not at its middle': on(LINES + LINES, 'wrong || scrollTo(0, 1000)'),
  },
  size: {
    'a canvas that is lower': attribute('<canvas id="it" aria-label="Sales"></canvas>', 'height', '150', '40'),
    'a drawing that is wider': attribute(
      '<svg id="it" role="img" aria-label="Sales" height="90"></svg>',
      'width',
      '200',
      '400',
    ),
  },
  tabStop: {
    'a button that is passed over': {
      ...on('<button id="it">Keep</button><button>Drop</button>', 'it.tabIndex = -wrong'),
      more: [TAB],
    },
    'one too many': {
      ...on('<button id="it">Keep</button><button>Drop</button>', 'it.tabIndex = wrong - 1'),
      more: [TAB],
    },
  },
  tables: {
    'an empty row': on(
      '<div contenteditable aria-label="Text"><table id="it"><tr><td></td></tr></table></div>',
      'wrong || it.insertRow().insertCell()',
    ),
  },
  request: {
    'one of two': on('', `${send("'a'")}; wrong || ${send("'a'")}`),
    'the body of the second': on('', `${send("'a'")}; ${send(pick('b', 'c'))}`),
    'a binary body': on('', send('new Uint8Array([255, wrong])')),
    'an address with a cache buster': on('', "wrong || fetch('/api?_=' + Date.now(), { method: 'POST' })"),
    'an address whose end is right': on('', `fetch(${pick('/api', '/old/api')}, { method: 'POST' })`),
  },
  download: {
    'bytes of the same size': on('', download('new Uint8Array([255, wrong])')),
    'the end of a long text': on('', download("'a'.repeat(5000), wrong")),
  },
  'native dialog': { 'the second of two': on('', `alert('A'); alert(${pick('B', 'C')})`) },
  'brief message': {
    'two in the wrong order': on(
      '<p id="it"></p>',
      `${pick(['Sending', 'Filed', ''], ['Filed', 'Sending', ''])}.forEach((text, n) => setTimeout(() => (it.textContent = text), n * 700))`,
    ),
    'a longer one': on(
      '<p id="it"></p>',
      `it.textContent = ${pick('Copied', 'Copied nothing')}; setTimeout(() => (it.textContent = ''), 1400)`,
    ),
  },
  exception: { 'beside one of both builds': on('', 'wrong && setTimeout(() => null.two); null.one') },
  'server error': { 'beside one of both builds': on('', "fetch('/fail?a'); fetch(wrong ? '/fail?b' : '/api')") },
  hang: { 'in a timer': on('', 'wrong && setTimeout(() => { for (;;); }, 300)') },
};

/** Go itself shows no difference, and the step after it cannot be taken. */
export const UNREACHABLE = {
  'a covered field': {
    ...on('<input aria-label="Word"><div id="it"></div>', "if (wrong) it.style = 'position: fixed; inset: 0'"),
    more: [{ gesture: 'type', widget: 'textbox "Word"', value: 'a' }],
  },
  'a missing option': {
    ...on('<select id="it" aria-label="Size"><option>Small<option>Large</select>', 'wrong && it.lastChild.remove()'),
    more: [{ gesture: 'select', widget: 'combobox "Size"', value: 'Large' }],
  },
};

const OUT = `<p id="out">-</p><script>const show = (text) => (out.textContent = wrong ? 'Wrong' : text)</script>`;
const after = (html: string, ...more) => ({ ...on(OUT + html, ''), more });
const PAD = { widget: 'button "Pad"' };
const pad = (handlers: string) => `<button style="width: 100%; height: 90px" ${handlers}>Pad</button>`;
const device = (value: string) => ({ gesture: 'device', value });

/** A text differs only once the gesture has been made in the right way. */
export const BY_GESTURE = {
  'typing in the middle': after('<input aria-label="File" value="ab" oninput="show(value)">', {
    gesture: 'insert',
    widget: 'textbox "File"',
    value: 'ox',
  }),
  'a long press': after(pad(`onpointerdown="held = setTimeout(show, 700, 'Held')" onpointerup="clearTimeout(held)"`), {
    ...PAD,
    gesture: 'long-press',
  }),
  'a wheel': after(pad('onwheel="show(Math.sign(event.deltaY))"'), { ...PAD, gesture: 'wheel', value: 'up' }),
  'a tap on a device of the config': after(
    pad('onclick="show([event.pointerType, innerWidth, /iPhone/.test(navigator.userAgent)])"'),
    device('iPhone 13 (390×664)'),
    { ...PAD, gesture: 'click' },
  ),
  'a swipe': after(
    pad('ontouchend="show(event.changedTouches[0].clientX < innerWidth / 4)"'),
    device('a phone (390×844)'),
    { ...PAD, gesture: 'swipe', value: 'left' },
  ),
  'a long press with a finger': after(
    pad('ontouchstart="held = setTimeout(() => show(1), 400)" ontouchend="clearTimeout(held)"'),
    device('a phone (390×844)'),
    { ...PAD, gesture: 'long-press' },
  ),
  'a file picker': on(OUT, 'showOpenFilePicker().then(([handle]) => show(handle.name))'),
};
