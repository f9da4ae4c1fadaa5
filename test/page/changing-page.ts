const STYLE = `
  .red { color: red } .big { font-size: 24px } .gone { display: none } .ghost { visibility: hidden }
  .narrow { width: 60px; overflow: hidden; white-space: nowrap } .pane { height: 50px; overflow: auto }
  .over { position: absolute; top: 60px; left: 20px; background: white } .pinned { position: fixed; bottom: 0 }
  .left { float: left; width: 200px; height: 70px } .flex { display: flex } .inline { display: inline }
  .far { margin-left: 1400px } .upper { text-transform: uppercase } .marked::before { content: '★ ' }
  .toned { color: var(--tone, teal) } .fading { animation: fade 50ms forwards } @keyframes fade { to { color: gray } }
  .sized { container-type: inline-size } @container (width < 100px) { p, button { font-weight: bold } }
  li:first-child { font-weight: bold } li:last-child button { color: green } tr:nth-child(odd) td { color: navy }
  .red + p { color: orange } .big ~ div button { font-style: italic } p:empty { height: 9px; background: pink }
  input:checked + span { text-decoration: line-through } input:placeholder-shown + b { display: none }
  input:invalid { color: brown } section:has(.red) h2 { color: purple } form:focus-within legend { color: blue }
  li:hover b { color: olive } [aria-expanded=true] { color: maroon } section { & > p:nth-of-type(2) { color: tan } }`;

const PARTS = [
  '<p>Total <b>12</b> items</p>',
  '<li>Milk <b>2</b> <button>Remove Milk</button></li>',
  '<div><button>Save</button><button aria-expanded="false">More</button></div>',
  '<label><input type="checkbox"><span>Done</span></label>',
  '<span><input placeholder="Name" required><b>ok</b></span>',
  '<button><svg width="9" height="9"><circle r="4"/></svg></button>',
  '<p></p>',
  '<a href="#top">Top</a>',
];

const BODY = `
  <section aria-labelledby="title"><h2 id="title">Orders</h2>${PARTS.join('')}<ul>${PARTS[1].repeat(3)}</ul></section>
  <form><fieldset><legend>Who</legend><label for="mail">Mail</label><input id="mail" type="email">
    <select aria-label="Size"><option>S<option>M</select><textarea aria-label="Note"></textarea>
    <label><input type="radio" name="way" hidden>Post</label><label><input type="radio" name="way">Fetch</label>
    <progress max="9" value="1"></progress></fieldset></form>
  <div class="pane"><table>${[1, 2, 3, 4].map((n) => `<tr><td>Order ${n}<td>${n}.00<td><button>Open</button>`).join('')}</table></div>
  <nav>${Array.from({ length: 12 }, (_, n) => `<button>${n + 1}</button>`).join('')}</nav>
  <details><summary>Help</summary><p>Ask</p></details><dialog><p>Sure?</p><button>Yes</button></dialog>
  <div popover="manual">Hint</div><div contenteditable><p>Draft <b>one</b></p></div>
  <canvas width="9" height="9"></canvas><div id="host"><i>slotted</i></div><iframe height="40" srcdoc="<p>Framed</p>"></iframe>`;

/** Runs in the page. Each edit takes two numbers, by which it picks its element and its value. */
function editsIn(root, parts) {
  const of = (list, n) => list[n % list.length];
  const one = (selector, n) => of([...root.querySelectorAll(selector)], n) ?? document.createElement('input');
  const any = (n) => one(':not(option, circle)', n);
  const names = [...document.styleSheets[0].cssRules].flatMap((rule) => /^\.(\w+)/.exec(rule.cssText)?.[1] ?? []);
  const attributes = ['hidden', 'disabled', 'inert', 'aria-label', 'aria-expanded', 'title', 'open', 'data-testid'];
  const shadow = root.querySelector('#host').attachShadow({ mode: 'open' });
  shadow.innerHTML = '<b>Inside</b><slot></slot>';
  const away = [];
  const toggleClass = (a, b) => any(a).classList.toggle(of(names, b));
  const insert = (a, b) => any(a).insertAdjacentHTML(of(['beforebegin', 'afterend'], a), of(parts, b));
  return [
    ...Array(6).fill(toggleClass),
    ...Array(3).fill(insert),
    (a, b) => Object.assign(one('p, b, td, h2, legend', a), { textContent: 'word '.repeat(b % 30) }),
    (a, b) => Object.assign(one('p, button, label, li', a).firstChild ?? {}, { nodeValue: `Order ${b % 20}` }),
    (a, b) => any(a).toggleAttribute(of(attributes, b)) && any(a).setAttribute(of(attributes, b), 'true'),
    (a, b) =>
      any(a).style.setProperty(
        ...of(
          [
            ['--tone', 'lime'],
            ['padding', '40px'],
            ['height', '4px'],
          ],
          b,
        ),
      ),
    (a) => one('[class]', a).removeAttribute('class'),
    (a) => away.push(one('p, li, tr, button, label', a)) && away.at(-1).remove(),
    (a, b) => away.length > 0 && away.at(-1).classList.toggle(of(names, b)) && any(a).after(away.pop()),
    (a, b) => one('section, ul, nav, fieldset', a).prepend(one('p, li, button', b)),
    (a, b) => Object.assign(one('input, textarea', a), { value: of(['', 'a', 'a@b.c'], b) }),
    (a, b) => Object.assign(one('input', a), { checked: b % 3 > 0, indeterminate: b % 5 === 0 }),
    (a, b) => Object.assign(one('select', a), { selectedIndex: b % 2 }),
    (a, b) => Object.assign(one('progress', a), { value: b % 9 }),
    (a, b) => Object.assign(one('label', a), { htmlFor: of(['mail', 'none'], b) }),
    (a) => one('input, button, [contenteditable]', a).focus(),
    (a, b) => one('.pane, .narrow', a).scrollTo(b % 40, b % 90),
    (_, b) => scrollTo(0, b % 200),
    (a) => [one('dialog', a)].map((dialog) => (dialog.open ? dialog.close() : dialog.show?.())),
    (a) => [one('[popover]', a)].map((hint) => hint.popover && hint.togglePopover()),
    (a, b) =>
      one('canvas', a)
        .getContext?.('2d')
        .fillRect(b % 9, 0, 1, 9),
    (_, b) => Object.assign(shadow.firstChild, { textContent: `Inside ${b}` }),
    (a, b) => Object.assign(one('iframe', a).contentDocument?.body ?? {}, { textContent: `Framed ${b}` }),
    (a, b) => any(a).animate({ color: of(['aqua', 'gold'], b) }, { duration: 1, fill: 'forwards' }),
    (a, b) =>
      a % 3 === 0 && document.styleSheets[0].insertRule(`${of(['p', 'td', 'b'], b)} { font-size: ${9 + (b % 9)}px }`),
    (a, b) => a % 3 === 0 && document.styleSheets[0].cssRules[b % 9].style.setProperty('font-weight', '900'),
  ];
}

/** A page that makes the next of the edits at each press of F2. It is large by `filler` elements that nobody sees. */
export function changingPage(edits: number[][], filler: number): string {
  return `<style>${STYLE}</style><main>${BODY}</main><div hidden>${'<i></i>'.repeat(filler)}</div>
    <script>
      const [kinds, edits] = [(${editsIn})(document.querySelector('main'), ${JSON.stringify(PARTS)}), ${JSON.stringify(edits)}];
      addEventListener('keydown', ({ key }) => {
        if (key !== 'F2') return;
        const [kind, a, b] = edits.shift();
        kinds[kind % kinds.length](a, b);
      });
    </script>`;
}
