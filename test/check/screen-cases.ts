// In each page, `W` is true in the faulty build, and `«right ¦ wrong»` is its fault. The steps are clicks on buttons.

const rows = (count, row) => Array.from({ length: count }, (_, index) => row(index + 1)).join('');
const lines = (count) => rows(count, (n) => `<p style="line-height: 18px">Line ${n}</p>`);
const pane = (content, style = '') => `<div id="pane" style="height: 150px; overflow: auto; ${style}">${content}</div>`;
const go = (script, name = 'Go') => `<button onclick="${script}">${name}</button>`;
const MENU = `<div id="menu" role="menu" hidden style="position: absolute; top: 30px; left: 40px; width: 200px; background: white">
  <button role="menuitem" style="width: 100%">Orders</button></div>`;

/** Draws the rows in view and `spare` more on each side. `kept` says how it keeps room for the others. */
export const virtual = ({ count = 1000, height = '30', spare = '2', kept = 'padding', shown = 'true' }) =>
  `${pane('<div id="list"></div>')}<button>After</button><script>
  const [count, height, spare] = [${count}, ${height}, ${spare}];
  (pane.onscroll = () => {
    const from = Math.max(0, Math.floor(pane.scrollTop / height) - spare);
    const to = Math.min(count, Math.ceil((pane.scrollTop + 150) / height) + spare);
    const padded = ${kept === 'padding'};
    list.style = padded ? 'padding: ' + from * height + 'px 0 ' + (count - to) * height + 'px' : 'position: relative; height: ' + count * height + 'px';
    list.innerHTML = Array.from({ length: to - from }, (_, n) => from + n).filter((n) => ${shown}).map((n) =>
      '<div style="display: flex; gap: 9px; height: ' + height + 'px;' + (padded ? '' : 'position: absolute; top: ' + n * height + 'px') + '">' +
      '<div><input type="checkbox" aria-label="Pick"></div><div>Part ' + n + '</div><div style="color: ' + (n % 2 ? 'gray' : 'black') + '">Shelf ' + 'ABC'[n % 3] + '</div></div>').join('');
  })()</script>`;

/** A canvas and an SVG that fill their card, each with a bar of half their width. */
const charts = (cardStyle) =>
  `<div style="box-sizing: border-box; width: 400px; ${cardStyle}"><div id="card"></div></div><script>
  const [width, bar] = [card.clientWidth, card.clientWidth * 0.5];
  card.innerHTML = '<canvas height="80" width="' + width + '"></canvas><svg height="80" width="' + width + '"><rect height="9" width="' + bar + '"/></svg>';
  card.firstChild.getContext('2d').fillRect(0, 0, bar, 9)</script>`;

type Case = [html: string, steps: string[], sentence: string];

export const SEEN: Record<string, Case> = {
  'a button that is half clipped': [
    `<aside aria-label="Sidebar" style="width: «200px ¦ 50px»; overflow: hidden"><button style="width: 100px">Save</button></aside>`,
    [],
    'button "Save" is cut off by "Sidebar"',
  ],
  'a control that lies over its own icon, and is clipped': [
    `<aside aria-label="Filters" style="position: relative; width: «200px ¦ 50px»; overflow: hidden"><button style="width: 100px">Sort</button>
       <p role="img" aria-label="Arrow" style="margin: -20px 0 0; width: 45px; height: 20px"></p></aside>`,
    [],
    'button "Sort" is cut off by "Filters"',
  ],
  'a text that ends in an ellipsis': [
    `<p style="width: «400px ¦ 60px»; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">Delivery on Friday</p>`,
    [],
    'text "Delivery on Friday" is cut short',
  ],
  "a button's label that is cut inside it": [
    `<button style="width: 200px"><span style="display: block; width: «190px ¦ 40px»; overflow: hidden; white-space: nowrap">Send the order</span></button>`,
    [],
    'button "Send the order" is cut short',
  ],
  'a menu that its container cuts': [
    `${go('menu.hidden = false')}<nav style="position: relative; width: 90px; height: 200px; overflow: «visible ¦ hidden»">${MENU}</nav>`,
    ['Go'],
    'menuitem "Orders" is cut off by "navigation"',
  ],
  'a menu that a small pane must be scrolled to': [
    `<div id="grid" style="position: relative; height: 28px; overflow: «visible ¦ auto»">${go('menu.hidden = false')}${MENU}</div>`,
    ['Go'],
    'menuitem "Orders" is cut off by "#grid"',
  ],
  'a menu under a bar': [
    `<div style="position: relative; z-index: «3 ¦ 1»">${go('menu.hidden = false')}${MENU}</div>
     <div id="bar" style="position: absolute; z-index: 2; top: 35px; width: 100%; height: 50px; background: gray"></div>`,
    ['Go'],
    'menuitem "Orders" is covered by "#bar"',
  ],
  'a heading under a fixed bar': [
    `<header style="position: fixed; inset: 0 0 auto; height: 70px; background: navy"></header>
     <main style="margin-top: «80px ¦ 0»"><h1>Basket</h1><div style="height: 2000px"></div></main>`,
    [],
    'heading "Basket" is covered by "banner"',
  ],
  'texts that overlap far down the page': [
    `<div style="height: 2000px"></div><div style="height: «20px ¦ 4px»">Subtotal</div><div>Shipping</div>`,
    [],
    'text "Subtotal" is overlapping "Shipping"',
  ],
  'a dialog that runs off the screen': [
    `<div role="dialog" style="position: fixed; top: «100px ¦ 730px»; margin-top: -40px; height: 100px"><button style="margin-top: 40px">Pay</button></div>`,
    [],
    'button "Pay" is off the screen',
  ],
  'a page that scrolls sideways': [
    `<div style="width: «100% ¦ 1500px»; height: 9px"></div>`,
    [],
    'page "Fixture" is scrolling sideways',
  ],
  'a page that no longer scrolls': [
    `${go("document.body.style.overflow = «'' ¦ 'hidden'»")}${lines(60)}`,
    ['Go'],
    'page "Fixture" is unable to scroll',
  ],
  'a list whose rows lie beside its view': [
    pane(`<div style="height: 2000px"><div style="padding-top: «0 ¦ 900px»">${lines(8)}</div></div>`),
    [],
    'box [pane] is blank',
  ],
  'a row that a virtual list leaves out': [
    virtual({ height: '«24 ¦ 30»', shown: '!W || n !== 3' }),
    [],
    'text "Part 3" is missing',
  ],
  'a virtual list that does not fill its view': [virtual({ shown: '!W || n < 3' }), [], 'checkbox "Pick" is missing'],
  'the last row of a long list above a wide margin': [
    `<body style="padding-bottom: 300px">«${lines(40)} ¦ ${lines(39)}»`,
    [],
    'text "Line 40" is missing',
  ],
  'the last row of a short column beside a long one': [
    `<div style="display: flex"><div style="height: 3000px; display: grid">${lines(60)}</div><ul>${rows(50, (n) => `<li ${n < 50 ? '' : '«id="last" ¦ hidden»'}>Tag ${n}</li>`)}</ul></div>`,
    [],
    'text "Tag 50" is missing',
  ],
  'sections below the fold that stay see-through': [
    `<div>${lines(30)}</div><div style="opacity: «1 ¦ 0»">${rows(40, (n) => `<p>Later ${n}</p>`)}</div>`,
    [],
    'text "Later 1" is missing',
  ],
  'a last button that is gone above a long empty end': [
    `<body style="padding-bottom: 900px">${lines(30)}<button «id="send" ¦ hidden»>Send</button>`,
    [],
    'button "Send" is missing',
  ],
  'a chart that has shrunk': [charts('padding: «0 ¦ 100px»'), [], 'size of canvas: expected "400×80", got "200×80"'],
  'focus that is lost to the body': [
    `<input id="note" aria-label="Note">${go('this.hidden = true; W || note.focus()')}`,
    ['Go'],
    'textbox "Note" does not have the focus',
  ],
  'another active option': [
    `<input id="box" role="combobox" aria-label="Fruit"><p role="option" id="fig">Fig</p><p role="option" id="nut">Nut</p>
     ${go("box.focus(); box.setAttribute('aria-activedescendant', «'fig' ¦ 'nut'»)")}`,
    ['Go'],
    'option "Fig" does not have the focus',
  ],
  'a selection that is not made': [
    `<input id="file" aria-label="File" value="report.txt">${go('file.focus(); file.setSelectionRange(«0 ¦ 10», «6 ¦ 10»)')}`,
    ['Go'],
    'caret of textbox "File": expected "0 to 6 selected", got "at the end"',
  ],
  'a caret in a rich text': [
    `<div id="rich" contenteditable aria-label="Text">Dear Ada</div>${go('getSelection().collapse(rich.firstChild, «4 ¦ 0»)')}`,
    ['Go'],
    'caret of textbox "Text": expected "at 4", got "at 0"',
  ],
  'a list that jumps to its top': [
    pane(`${lines(20)}${go('W && (pane.scrollTop = 0)')}`),
    ['Go'],
    'box [pane] is scrolled to its start, and not to its end',
  ],
  'a log that is one line short of its end': [
    `${pane(lines(20))}<script>pane.scrollTop = 9999</script>
     ${go("pane.insertAdjacentHTML('beforeend', '<p>New</p>'); W || (pane.scrollTop = 9999)")}`,
    ['Go'],
    'box [pane] is scrolled to items 17 to 20 of 21, and not to its end',
  ],
  'a match that is not brought into view': [
    `${go('W || found.scrollIntoView()')}${lines(40)}<p id="found">Found</p>${lines(40)}`,
    ['Go'],
    'page "Fixture" is scrolled to its start, and not to items 42 to 63 of 82',
  ],
  'a copied text': [
    go("navigator.clipboard.writeText(«'/join' ¦ '/leave'»)"),
    ['Go'],
    'clipboard: expected "/join", got "/leave"',
  ],
  'a text copied from a field': [
    `<input id="link" aria-label="Link" value="blue team">${go("link.setSelectionRange(0, «9 ¦ 4»); link.focus(); document.execCommand('copy'); this.focus()")}`,
    ['Go'],
    'clipboard: expected "blue team", got "blue"',
  ],
  'a text that a handler copies': [
    `<script>document.oncopy = (event) => { event.preventDefault(); W || event.clipboardData.setData('text/plain', 'cell') }</script>
     ${go("document.execCommand('copy')")}`,
    ['Go'],
    'clipboard: expected "cell", got nothing',
  ],
};

const ROOMIER = '<style>p, li, button, td, input { padding: «1px ¦ 3px»; line-height: «18px ¦ 20px» }</style>';

/** Builds that differ in where things stand, and give a user nothing to complain of. */
export const QUIET: Record<string, [html: string, steps: string[]]> = {
  'a preview that hides more of its lines': [
    `${ROOMIER}<div style="height: 300px; overflow: hidden">${lines(20)}</div>`,
    [],
  ],
  'a text that has come to lack a few pixels': [
    `${ROOMIER}<p style="box-sizing: border-box; font: 10px monospace; width: calc(20ch + 3px); overflow: hidden; white-space: nowrap">12345678901234567890</p>`,
    [],
  ],
  'a menu that opens over other lines': [
    `${ROOMIER}${go('list.hidden = false')}<div id="list" hidden style="position: absolute; top: 30px; height: 300px; width: 300px; background: white">Item</div>${lines(20)}`,
    ['Go'],
  ],
  'other lines that pass under a fixed bar and a floating button': [
    `${ROOMIER}<header style="position: fixed; inset: 0 0 auto; height: 60px; background: navy"></header>
     <div style="position: fixed; left: 0; bottom: 40px; width: 90px; height: 60px; background: red"></div>
     <div style="height: 60px"></div>${lines(40)}${go('')}${lines(40)}`,
    ['Go'],
  ],
  "a dialog's last button, which is now scrolled out over its veil": [
    `${go('ask.hidden = false')}<div id="ask" hidden><div style="position: fixed; inset: 0; background: gray"></div>
     <div style="position: fixed; top: 50px; height: 200px; overflow: auto; background: white">
       <p style="height: «100px ¦ 220px»">Sure?</p><button>Ok</button></div></div>`,
    ['Go'],
  ],
  'a button that only one build must be scrolled to': [`${ROOMIER}${lines(17)}${go('')}${lines(3)}`, ['Go']],
  'a page that both take to its top, and only one had left': [
    `${ROOMIER}${lines(17)}${go('scrollTo(0, 0)')}${lines(30)}`,
    ['Go'],
  ],
  'a field that only one build scrolls to as it gets the focus': [
    `${ROOMIER}${go('far.focus()')}${lines(16)}<input id="far" aria-label="Far">${lines(3)}`,
    ['Go'],
  ],
  'a page that is reloaded where only one build had scrolled': [
    `${ROOMIER}${lines(17)}${go('location.reload()')}${lines(3)}`,
    ['Go'],
  ],
  'a wrapper that takes the focus of a click': [
    `<main «id="main" ¦ tabindex="-1"»><div role="button">Go</div></main>`,
    ['Go'],
  ],
  'a virtual list with taller rows': [virtual({ height: '«20 ¦ 30»' }), []],
  'a virtual list with lower rows that are placed one by one': [virtual({ height: '«30 ¦ 20»', kept: 'height' }), []],
  'a short virtual list that only one build draws whole': [virtual({ count: 9, height: '«20 ¦ 30»' }), []],
  'a virtual list that draws more spare rows on both sides': [
    `${go('pane.scrollTop = 3000')}${virtual({ spare: '«1 ¦ 6»' })}`,
    ['Go'],
  ],
  'a virtual list with taller rows, at its end': [
    `${go('pane.scrollTop = 99999')}${virtual({ height: '«20 ¦ 30»', kept: 'height' })}`,
    ['Go'],
  ],
  'charts that fill a card with more padding': [charts('padding: «8px ¦ 12px»'), []],
  'an icon whose line had no height': [
    `<style>i::before { content: '\\f0e6' }</style><i style="display: inline-block; line-height: «0 ¦ 2px»"></i>`,
    [],
  ],
  'a fault that is mended': [
    `<div style="width: «50px ¦ 200px»; overflow: hidden"><button style="width: 100px">Save</button></div>`,
    [],
  ],
  'a menu that escapes a new wrapper': [
    `<div style="height: 28px; overflow: «visible ¦ hidden»">${go('menu.hidden = false')}${MENU}</div>`,
    ['Go'],
  ],
};

export function pageOf(html: string, isWrong: boolean): string {
  const chosen = html.replace(/«(.*?) ¦ (.*?)»/g, (_, right, wrong) => (isWrong ? wrong : right));
  return `<!doctype html><meta charset="utf-8"><title>Fixture</title><style>p { line-height: 18px }</style><script>const W = ${isWrong}</script>${chosen}`;
}
