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
    'an address with a cache buster': on('', "wrong || fetch('/api?_=' + Date.now())"),
    'an address whose end is right': on('', `fetch(${pick('/api', '/old/api')})`),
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
    step: { gesture: 'type', widget: 'textbox "Word"', value: 'a' },
  },
  'a missing option': {
    ...on('<select id="it" aria-label="Size"><option>Small<option>Large</select>', 'wrong && it.lastChild.remove()'),
    step: { gesture: 'select', widget: 'combobox "Size"', value: 'Large' },
  },
};
