import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { describeDifference, valuesIn, valuesInLines } from '../../oracles/index.ts';
import { meetsExpectation, readServerNumber } from '../../oracles/text/expectation.ts';
import { variablesOf } from '../../replayer/sources/command.ts';
import { Comparator } from '../../replayer/sources/comparator.ts';
import { LogReader } from '../../replayer/sources/log.ts';
import { openSource } from '../../replayer/sources/open.ts';
import { ReadWriteLock } from '../../replayer/sources/read-write-lock.ts';
import { SourceWatch } from '../../replayer/sources/watch.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { BuildSecrets } from '../../src/builds/secrets.ts';
import { parseConfig } from '../../src/config/load.ts';
import { approve, check, record, replay } from '../../src/index.ts';
import { Secrets } from '../../src/safety/secrets.ts';
import { readRecording } from '../../src/store/index.ts';
import { filesIn, write } from '../cli/run.ts';
import { NO_KEYS, test, UNHURRIED } from '../support/product.ts';

const own = (path = '') => test.info().outputPath(path);

const PAGE = `<form id="f"><label>Who <input name="who"></label><button>Send</button></form>
  <script>f.onsubmit = (event) => { event.preventDefault(); fetch('/order', { method: 'POST', body: f.who.value }) }</script>`;

/** Each name has its own price, which is too low in the source that `faultIn` gives for it. */
function shop(faultIn, { later = (store) => store(), by = 1 } = {}) {
  return {
    '/order': async (response, request) => {
      const [who, port] = [await text(request), request.socket.localPort];
      const price = (source) => who.length * 1000 - (faultIn[who] === source ? by : 0);
      const folder = own();
      later(() => {
        appendFileSync(`${folder}/${port}.log`, `GET /\norder price=${price('log')}.00\n`);
        writeFileSync(`${folder}/${port}.json`, JSON.stringify({ order: { price: price('file') } }));
        appendFileSync(`${folder}/${port}.db`, `${who}|${price('command')}\n`);
      });
      response.end();
    },
  };
}

async function optionsFor(names, within) {
  const rows = names.map((who) => `${who}${`,"${who.length},000"`.repeat(3)}`);
  await write('rows.csv', ['Who,expect: Logged,expect: Billed,expect: Stored', ...rows].join('\n'));
  const command = 'echo "who|price"; grep -F "$GUIRIP_INPUT_WHO" "$GUIRIP_PORT.db"';
  const common = { cwd: own(), within };
  const sources = {
    Logged: { log: '$PORT.log', pattern: 'price=(\\S+)', ...common },
    billed: { file: '$PORT.json', json: 'order.price', ...common },
    Stored: { command, column: 'Price', ...common },
  };
  return { ...UNHURRIED, ...NO_KEYS, forms: [{ file: own('rows.csv'), sources }] };
}

const TABLE_ALONE = { suite: { rows: [] }, aim: false, timing: false };

test('faults that show only in a log, a file or a command are found, and no spec pretends to check them', async ({
  serve,
}) => {
  const options = await optionsFor(['Al', 'Bob', '$(touch run)'], '10ms');
  const out = own('out');
  await record((await serve(PAGE, shop({}))).url, { ...options, ...TABLE_ALONE, out });
  const faulty = await serve(PAGE, shop({ Al: 'log', Bob: 'file', '$(touch run)': 'command' }));
  const recording = await readRecording(own('out/recording.jsonl'));
  const { findings, traceability } = await replay(faulty.url, recording, { ...options, out });

  const wrong = [
    'result of "Logged" in the log: expected "2,000", got "1999.00"',
    'result of "billed" in the file: expected "3,000", got "2999"',
    `result of "Stored" in the command's output: expected "12,000", got "11999"`,
  ];
  expect(traceability.tests.map(({ failures }) => failures.join())).toEqual(wrong);
  expect(findings[0].title).toBe(`On "Fixture" at /, after click button "Send": ${wrong[0]}`);
  const listed = findings.flatMap((one) => [one, ...(one.folded ?? [])]).flatMap(({ differences }) => differences);
  expect(listed.map(describeDifference).sort()).toEqual(wrong.toSorted());
  const files = await filesIn('out');
  expect(files[`findings/${findings[0].id}.Spec.ts`]).toMatch(/does not check "Logged" in the log.*test\.fixme/s);
  expect([existsSync(own('run')), Object.values(files).join().includes('grep -F')]).toEqual([false, false]);
  expect(recording.tests[0].observations.at(-1).results).toMatchObject({ 'outside the page: log Logged': '2000.00' });
  await expect(approve([], { out })).rejects.toThrow('change the expected one in your table');
});

test('a result that the golden build gets wrong is a finding where it is wrong in another way', async ({ serve }) => {
  const options = { ...(await optionsFor(['Al'], '10ms')), ...TABLE_ALONE };
  const shopOffBy = async (by) => (await serve(PAGE, shop({ Al: 'log' }, { by }))).url;
  const { result, recording } = await check(await shopOffBy(1), await shopOffBy(1), options);
  expect([result.findings.length, result.alreadyThere.length]).toEqual([0, 1]);
  const { findings } = await replay(await shopOffBy(2), recording, options);
  expect(findings.flatMap(({ differences }) => differences.map(({ actual }) => actual))).toEqual(['1998.00']);
});

test("a source's command that fails shows no value of the builds' .env files", async ({ serve }) => {
  const { forms, ...options } = await optionsFor(['Al'], '10ms');
  forms[0].sources.Stored.command = 'echo mysql -phunter2 >&2; exit 1';
  const { values, hide } = new BuildSecrets({ '.env': 'DB_PASSWORD=hunter2' }, []);
  const started = { secrets: values, hideSecrets: hide, copyOf: (_, folder) => folder };
  const { url } = await serve(PAGE, shop({}));
  await expect(record(url, { ...options, ...TABLE_ALONE, forms, started })).rejects.toThrow('(mysql -p_hidden_)');
});

test('a server that writes after it replies gives no finding with two workers', async ({ serve }) => {
  const options = await optionsFor(['Al', 'Bob', 'Cleo'], '200ms');
  const routes = shop({}, { later: (store) => setTimeout(store, 100) });
  const [golden, candidate] = [await serve(PAGE, routes), await serve(PAGE, routes)];
  const { result } = await check(golden.url, candidate.url, { ...options, ...TABLE_ALONE, workers: 2 });
  expect([result.findings, result.flaky, result.alreadyThere]).toEqual([[], [], []]);
  expect(result.traceability.tests.map((one) => one.result)).toEqual(Array(3).fill('passed'));
});

test("the late line of a test beside it does not hide a row's wrong one", async () => {
  const log = (total) => appendFileSync(own('a.log'), `${total}\n`);
  const source = { label: 'Total', kind: 'log', at: 'a.log', cwd: own(), pattern: '.+', withinMs: 100 };
  const checks = [{ source, wanted: '12', inputs: {}, meets: (value) => value === '12' }];
  const expectations = { sourceChecksFor: ([{ expects }]) => ({ checks: expects ? checks : [], isWhole: true }) };
  await using comparator = new Comparator(expectations, { hide: String });
  const [instance] = (await openBuild('127.0.0.1:8001')).instances;
  const send = async (step, write) => {
    using watch = await comparator.watch(instance, true);
    const view = await watch.step([step], async () => {
      await write();
      return { observation: { state: [{}] } };
    });
    return view.observation.results;
  };
  // It is still running when the time since the start is up, and its line comes after its end.
  const slowly = () => pause(120).then(() => setTimeout(log, 50, 12));
  const [, results] = await Promise.all([send({}, slowly), send({ expects: {} }, () => log(13))]);
  expect(results).toEqual({ 'outside the page: log Total': '13' });
});

test('a source that no row expects, or that no form can reach, is refused', async () => {
  const options = await optionsFor(['Al'], '1s');
  const misspelt = [{ ...options.forms[0], sources: { Loged: { file: 'a' } } }];
  await expect(check(own(), undefined, { forms: misspelt })).rejects.toThrow(/"Loged".*The nearest is "Logged"/);
  await expect(check(own(), undefined, { ...options, backend: 'recorded' })).rejects.toThrow(/no form reaches/);
  const refusalOf = (source) => () => parseConfig({ forms: [{ file: 'a', sources: { A: source } }] });
  expect(refusalOf({ file: 'a', command: 'b' })).toThrow('give one of log, file and command');
  expect(refusalOf({ log: 'a' })).toThrow('give a pattern or json');
  expect(refusalOf({ file: 'a', json: 'a[*]' })).toThrow('give a path such as');
});

/** What a source gives when `step` is taken and 12 is expected. */
async function resultOf(given, step = () => undefined) {
  const source = { label: 'Total', cwd: own(), withinMs: 0, timeoutMs: 20_000, ...given };
  const { signal } = new AbortController();
  const [instance] = (await openBuild('127.0.0.1:8001/shop/')).instances;
  await using reader = openSource(source, { instance, inputs: {}, signal });
  const secrets = new Secrets();
  secrets.add('hush-hush');
  const watch = new SourceWatch(
    { source, wanted: '12', meets: (value) => value === '12' },
    reader,
    secrets.hide,
    signal,
  );
  await watch.begin();
  step();
  return await watch.result();
}

test("an earlier test's value does not pass for this one's", async () => {
  await write('a.txt', 'total=12\n');
  const picker = { at: 'a.txt', pattern: 'total=(\\d+)' };
  expect(await resultOf({ kind: 'log', ...picker })).toBe('');
  const late = () => setTimeout(() => appendFileSync(own('a.txt'), 'total=13\n'), 20);
  expect(await resultOf({ kind: 'file', ...picker, withinMs: 200 }, late)).toBe('13');
});

test('each build has its own source, by the longest address that fits', async () => {
  for (const name of ['port', 'shop', 'other']) await write(name, name);
  const at = { 8001: 'port', '127.0.0.1:800': 'other', 'http://127.0.0.1:8001/shop': 'shop' };
  expect(await resultOf({ kind: 'file', at })).toBe('shop');
  expect(await resultOf({ kind: 'file', at: { 8001: 'port' } })).toBe('port');
  await expect(resultOf({ kind: 'file', at: { 9001: 'port' } })).rejects.toThrow('has no file for 127.0.0.1:8001');
});

test('a source that cannot be read is an error with its cause, and secrets are hidden', async () => {
  mkdirSync(own('folder'));
  await write('a.txt', 'token=abc123');
  await expect(resultOf({ kind: 'log', at: 'none.log' })).rejects.toThrow(/none\.log: no such file.*correct the path/);
  await expect(resultOf({ kind: 'file', at: 'folder' })).rejects.toThrow('no plain file');
  await expect(resultOf({ kind: 'file', at: 'a.txt', json: 'a' })).rejects.toThrow('it is not JSON');
  await expect(resultOf({ kind: 'command', at: 'echo no user hush-hush >&2; exit 3' })).rejects.toThrow(
    '"Total" cannot be read from its command: it ended with exit code 3 (no user _hidden_); run it by hand',
  );
  expect(await resultOf({ kind: 'file', at: 'a.txt', pattern: '=(.+)' })).toBe('_hidden_');
  await write('a.txt', 'token=abcd1234 link=/reset/abcd1234');
  expect(await resultOf({ kind: 'file', at: 'a.txt', pattern: 'token=(\\S+)' })).toBe('_hidden_');
});

test('a command that does not end is stopped, with all that it started', async () => {
  const at = 'sleep 100 & echo $! > pid; wait';
  await expect(resultOf({ kind: 'command', at, timeoutMs: 1000 })).rejects.toThrow('did not end within 1 s');
  const stat = `/proc/${readFileSync(own('pid'), 'utf8').trim()}/stat`;
  expect(existsSync(stat) ? readFileSync(stat, 'utf8').split(' ')[2] : 'Z').toBe('Z');
});

test('a log is followed through rotation and truncation, in whole lines', async () => {
  const path = own('app.log');
  const linesAfter = async (change, isLast = false) => {
    writeFileSync(path, 'old\n');
    await using reader = new LogReader(path);
    await reader.read(false);
    change();
    return (await reader.read(isLast)).text.split('\n').filter(Boolean);
  };
  const rotate = () => {
    renameSync(path, `${path}.1`);
    appendFileSync(`${path}.1`, 'a\n');
    writeFileSync(path, 'b\n');
  };
  expect(await linesAfter(rotate)).toEqual(['a', 'b']);
  expect(await linesAfter(() => rmSync(path))).toEqual([]);
  expect(await linesAfter(() => writeFileSync(path, 'a\n'))).toEqual(['a']);
  expect(await linesAfter(() => writeFileSync(path, 'longer\n'))).toEqual(['longer']);
  expect(await linesAfter(() => appendFileSync(path, '\u001b[32ma\u001b[0m\n12'))).toEqual(['a']);
  expect(await linesAfter(() => appendFileSync(path, '12'), true)).toEqual(['12']);
});

test('values are picked by a pattern, a JSON path or a column', () => {
  const pick = (source, picker) => valuesIn(source, picker, { Name: 'Bo' }, (problem) => new Error(problem));
  const json = '{"orders": [{"id": 1}, {"id": 12345678901234567890, "net total": "1,5", "paid": null}]}';
  const paths = ['$.orders[-1].id', 'orders.1["net total"]', '.orders[0]', 'orders[1].paid', 'orders[2].id'];
  expect(paths.map((path) => pick(json, { json: path }).join())).toEqual([
    '12345678901234567890',
    '1,5',
    '{"id":1}',
    'null',
    '',
  ]);
  expect(valuesInLines('boot\nINFO {"m":"paid","n":1}\n{"m":"sent","n":2}', { pattern: 'paid', json: 'n' })).toEqual([
    '1',
  ]);
  expect(pick('a=1\r\na=2\r\n', { pattern: '^a=(.*)$' })).toEqual(['1', '2']);
  const tables = [
    'who,total\r\nBo,-1.5\r\nAl,2\r\n',
    ' who | total \n-----+-------\n Bo  |  -1.5\n Al  |     2\n(2 rows)\n\n',
    '+-----+-------+\n| who | total |\n+-----+-------+\n| Bo  |  -1.5 |\n| Al  |     2 |\n+-----+-------+\n',
    'who\ttotal\nBo\t-1.5\nAl\t2\n',
  ];
  for (const table of tables) {
    expect(pick(table, { column: 'Total' })).toEqual(['-1.5', '2']);
    expect(pick(table, { column: 'total', where: { who: 'Name' } })).toEqual(['-1.5']);
  }
  expect(pick(' total \n-------\n     2\n(1 row)\n', { column: 'total' })).toEqual(['2']);
  expect(() => pick('Bo|2', { column: 'total' })).toThrow('no column "total"');
});

test("a server's numbers need not be in the page's locale", () => {
  const rules = { locale: 'de-DE', tolerance: { absolute: 0.01, relative: 0 } };
  const meets = (value) => meetsExpectation('1.234,50', value, rules, readServerNumber);
  expect(['1234.5', '1234.505', '1234,50', '1234.50 EUR', '1234.6'].map(meets)).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
});

test('fields whose names would be one variable get none', () => {
  const inputs = { 'Größe (m)': '1', 'A+': '2', 'A-': '3', 名前: '4' };
  expect(variablesOf(inputs)).toEqual({ GUIRIP_INPUT_GROSSE_M: '1', GUIRIP_INPUTS: JSON.stringify(inputs) });
});

test('whoever has a turn alone has it with nobody', async () => {
  const manners = fc.array(fc.constantFrom('alone', 'together'));
  const property = fc.asyncProperty(fc.scheduler(), manners, async (scheduler, asked) => {
    const [turns, inside] = [new ReadWriteLock(), []];
    const visits = asked.map(async (manner) => {
      const leave = await turns.take(manner);
      inside.push(manner);
      expect(inside.length === 1 || !inside.includes('alone')).toBe(true);
      await scheduler.schedule(Promise.resolve());
      inside.splice(inside.indexOf(manner), 1);
      leave();
    });
    await scheduler.waitFor(Promise.all(visits));
  });
  await fc.assert(property, { seed: 1 });
});
