/** `/api` answers with its query. */
export const API = {
  '/api': (response, request) => response.end(new URL(request.url, 'http://app').searchParams.get('q') ?? 'ok'),
  '/a': (response) => response.end('A'),
  '/b': (response) => response.end('B'),
  '/ab': (response) => response.end('AB'),
};

const TOOLS = `<script>
  const get = async (path, init) => {
    const reply = await fetch(path, init);
    if (!reply.ok) throw new Error('refused');
    return reply.text();
  };
  const post = (body) => get('/api', { method: 'POST', body });
</script>`;

export const pageOf = (html) => `${TOOLS}${html}<p id="out">Idle</p>`;

/** Each has a fault that no plain test shows, with the steps and the summary of its finding. */
export const SEEN = {
  'a double submit with no sign on the page': [
    `<button id="order">Order</button><script>let busy = false;
      order.onclick = async () => { if (busy && !FAULTY) return; busy = true; await post('tea').catch(() => 0); busy = false; }</script>`,
    ['click button "Order" with the reply to POST /api held back', 'click button "Order"'],
    'with the reply to POST /api held back: unexpected request "POST /api"',
  ],
  'a button that no longer shuns the pointer while it waits': [
    `<button id="order">Order</button><script>order.onclick = async () => {
      if (!FAULTY) order.style.pointerEvents = 'none'; await post('tea').catch(() => 0); order.style.pointerEvents = ''; }</script>`,
    ['click button "Order" with the reply to POST /api held back', 'click button "Order"'],
    'with the reply to POST /api held back: unexpected request "POST /api"',
  ],
  'a button that stays enabled while it waits': [
    `<button id="order">Order</button><script>order.onclick = async () => {
      order.disabled = !FAULTY; await post('tea').catch(() => 0); order.disabled = false; }</script>`,
    ['click button "Order" with the reply to POST /api held back'],
    /^with the reply to POST \/api held back: button "Order": expected not enabled, got enabled/,
  ],
  'an XHR that is no longer aborted': [
    `<input aria-label="Find" id="find"><script>let last;
      document.querySelector('input').oninput = ({ target }) => {
        if (!FAULTY && last?.readyState < 4) last.abort();
        last = Object.assign(new XMLHttpRequest(), { onload() { if (this.status === 200) out.textContent = 'Hits for ' + this.responseText; } });
        last.open('GET', '/api?q=' + target.value);
        last.send();
      }</script>`,
    [
      'type "walnut" into textbox "Find" with the reply to GET /api?q=walnut held back',
      'type "a" into textbox "Find"',
      'release the reply',
    ],
    'with the reply to GET /api?q=walnut held back until after the next step: text: expected "Hits for a", got "Hits for walnut"',
  ],
  'swapped replies of two buttons': [
    `<button onclick="show('/a')">Apples</button><button onclick="show('/b')">Beans</button><script>let latest;
      const show = async (path) => { latest = path; const text = await get(path).catch(() => 'Failed');
        if (FAULTY || latest === path) out.textContent = text; }</script>`,
    ['click button "Apples" with the reply to GET /a held back', 'click button "Beans"', 'release the reply'],
    'with the reply to GET /a held back until after the next step: text: expected "B", got "A"',
  ],
  'a reply that comes after its page was left': [
    `<a href="#/away">Away</a><main><button id="load">Load</button><p id="data"></p></main><script>
      load.onclick = async () => { const text = await get('/a').catch(() => ''); if (FAULTY || window.data) data.textContent = text; };
      onhashchange = () => (document.querySelector('main').innerHTML = '<h1>Elsewhere</h1>')</script>`,
    ['click button "Load" with the reply to GET /a held back', 'click link "Away"', 'release the reply'],
    /held back until after the next step: exception: ReferenceError: data is not defined/,
  ],
  'an error that is no longer shown': [
    `<button onclick="get('/a').then((text) => (out.textContent = text), () => FAULTY || (out.textContent = 'Failed'))">Load</button>`,
    ['click button "Load" with a server error for GET /a'],
    /^with a server error for GET \/a: text: expected "Failed", got "Idle"/,
  ],
  'a second try that sends nothing after a lost connection': [
    `<button id="save">Save</button><script>let busy = false; save.onclick = () => {
      if (busy) return; busy = true;
      const xhr = Object.assign(new XMLHttpRequest(), { onload: () => (busy = false), onerror: () => (busy = FAULTY) });
      xhr.open('POST', '/api'); xhr.send('x'); }</script>`,
    ['click button "Save" with the connection lost during POST /api', 'click button "Save"'],
    'with the connection lost during POST /api: request "POST /api" is missing',
  ],
  'a Retry button that has lost the input': [
    `<button id="save">Save</button><button id="retry" hidden>Retry</button><script>
      const send = (body) => post(body).then(() => (retry.hidden = true), () => (retry.hidden = false));
      save.onclick = () => send('draft'); retry.onclick = () => send(FAULTY ? 'nothing' : 'draft')</script>`,
    ['click button "Save" with the connection lost during POST /api', 'click button "Retry"'],
    'with the connection lost during POST /api: text of request "POST /api": expected "draft", got "nothing"',
  ],
  'a crash where a fallback is gone': [
    `<button onclick="get('/a').catch(() => (FAULTY ? null.x : get('/b').catch(() => ''))).then((text) => (out.textContent = text))">Load</button>`,
    ['click button "Load" with a server error for GET /a'],
    /^with a server error for GET \/a: exception: TypeError/,
  ],
  'an autosave that no longer fires': [
    `<button onclick="FAULTY || setTimeout(() => post('draft').catch(() => 0), 30000); window.edited = setTimeout(() => 0, 30000)">Edit</button>`,
    ['click button "Edit"', 'wait 1m'],
    'request "POST /api" is missing',
  ],
};

/** The builds get their data in different ways, and show the user the same. */
export const QUIET = {
  'merged requests': `<button id="load">Load</button><p id="more"></p><script>load.onclick = () => {
    const [a, b] = FAULTY ? [0, 1].map(((both) => (at) => both.then((text) => text[at]))(get('/a').then((text) => text + 'B'))) : [get('/a'), get('/b')];
    a.then((text) => (out.textContent = text), () => (out.textContent = 'Failed'));
    b.then((text) => (more.textContent = text), () => (more.textContent = 'Failed')); }</script>`,
  'one of two reads on an endpoint in a cache': `<button id="load">Load</button><p id="more"></p><script>
    const show = (reply, where) => reply.then((text) => (where.textContent = text), () => (where.textContent = 'Failed'));
    load.onclick = () => { show(get('/api?q=A'), out); show(FAULTY ? Promise.resolve('B') : get('/api?q=B'), more); }</script>`,
  'another endpoint': `<button onclick="out.textContent = 'Loading'; get(FAULTY ? '/api?q=A' : '/a').then((text) => (out.textContent = text), () => (out.textContent = 'Failed'))">Load</button>`,
  'a cache': `<button id="load">Load</button><script>let kept; load.onclick = () => {
    out.textContent = 'Loading';
    (FAULTY ? (kept ??= get('/a')) : get('/a')).then((text) => (out.textContent = text), () => { kept = null; out.textContent = 'Failed'; }); }</script>`,
  'an abort in place of a counter': `<input aria-label="Find"><script>let latest, controller;
    document.querySelector('input').oninput = ({ target: { value } }) => {
      latest = value; controller?.abort(); controller = new AbortController();
      get('/api?q=' + value, FAULTY ? { signal: controller.signal } : {})
        .catch((error) => error.name === 'AbortError' ? Promise.reject(error) : 'Failed')
        .then((text) => { if (FAULTY || latest === value) out.textContent = text; }, () => 0); }</script>`,
  'a toast that stays a second longer': `<button onclick="out.textContent = 'Saved'; setTimeout(() => (out.textContent = 'Idle'), FAULTY ? 7000 : 6000)">Save</button>`,
  'other words in an exception that neither catches': `<button onclick="get('/a').catch(() => { throw new Error(FAULTY ? 'Request failed with status code' : 'Not fetched'); })">Load</button>`,
  'a synchronous call': `<button onclick="const xhr = new XMLHttpRequest(); xhr.open('GET', '/a', false); try { xhr.send(); } catch {} out.textContent = xhr.status">Load</button>`,
};
