import fc from 'fast-check';

/** Where a rewrite of source text is apt to go wrong. */
export const AWKWARD_PROGRAMS = [
  '#!/usr/bin/env node\n"use strict"\nfunction f() { "use strict"\n log(this); log(2) } f(); undeclared = 1',
  'with ({ a: 010, f() { log(this.a) } }) { f(); log(a + 1) } log(this === globalThis)',
  '<!-- old\nvar a = 3; log(a <!-- not code\n + 1)\n--> old too\nlog(a /* < */ < // <\n 4)',
  'var a = 1, b = a++\n[log][0]',
  'var a = 1, b = 2\na++\n(log)(a)\na\n++\nb\nlog(a, b)',
  'var n = 0; class A { a = n++\n ["b"] = 2; static { log(n + 1) } #c = 3; has(o) { return #c in o && this.#c-- } } log(new A, new A().has(new A))',
  'class A { constructor(a = 1) { this.a = a } } class B extends A { constructor() { super(2); log(this) } } new B',
  'var o = { n: 1, f() { return this?.n } }; log((o.f)(), (0, o.f)(), (o.f || 0)(), o?.f(), o.g?.().h); o.g?.()',
  'var f = function () {}, g = () => 1, h; h ||= class {}; var { k = () => {} } = {}; log(f, g, h, k)',
  'log(f(), typeof g, typeof nothing); function f() { return g(); function g() { return 1 } } { function g() {} log(1); log(2) } log(g)',
  'var o = { valueOf() { return log(1) } }; log(o < 2, o + o, o == 1); var n = 1; n += o; n *= o; log(n)',
  'outer: for (var i = 0; i < 3; i++) inner: for (const j of [1, 2]) { if (j > i) continue outer; log(i, j) }',
  'for (var k in { a: 1 }) log(k); for (var i = ("a" in {}) ? 1 : 0; i < 2; i++); do log(i--); while (i > 0) log(i)',
  'function f(a) { switch (a) { case (1): case 2: log("low"); case 3: { log("3"); break } case 4:} } f(1); f(3); f(9)',
  'switch (log(5)) { case 1: log(1); default /* : */ : log(0); case 2: log(2) } switch (1) {}',
  'function* g() { if ((yield 1) && (yield 2)) yield 3 + (yield) } var i = g(); log(i.next(), i.next(1), i.next(1), i.next(4))',
  'async function f(a) { if (await a || await log(0)) log("yes"); for await (const b of [1]) await log(b) } f(1).catch(() => {}); f(0).catch(() => {}); log("sync")',
  'function f(a){return!a}function g(){return"a"in{a:1}}log(f(1),g(),typeof"a",1..toFixed(1),[...[1]],!0?.5:1)',
  'log(new [1].constructor(2), new "a".constructor("b").length, new (null || Array)(1))',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: This is the text of a program.
  'var t = (s, ...v) => s.raw.join(v); log(t`a${1 + 2}b`, `c${`d${3}`}`)',
  'var f = () => (log(1), 2), g = () => ({ a: 1 }), n = 1; n += (log(3), 4); log(f(), g(), n); if (log(0), n) log(5)',
  'function f() { var a = 1; eval("a = 2"); return a + arguments.length } log(f(0))',
  'if (log(1)) if (log(0)) log("a"); else log("b")\nelse log("c")',
  'try { log(1); null.a } catch ({ name }) { var v = name; log(v) } finally { log(2); log(v) }',
  'log(String(2n * 0n), 0 ?? 1, null ?? 2, -1 % 2, "2" - 1, [1] + [2]); log(Symbol() < 1)',
  'let top = 1; const other = 2; var plain = 3; log(globalThis.plain, globalThis.top, top + other)',
];

const pick = fc.constantFrom;
const atom = pick(
  'a',
  'b',
  'c',
  'o',
  'o.n',
  '0',
  '1',
  '2',
  '""',
  '"3"',
  'true',
  'null',
  'a++',
  '--b',
  'log(a)',
  'log(0)',
);
const operator = pick('<', '<=', '>', '>=', '==', '!==', '+', '-', '*', '/', '%', '&&', '&&', '||', '||');

const { statement } = fc.letrec<{ expression: string; statement: string }>((tie) => {
  const [e, s] = [tie('expression'), tie('statement')];
  const fill = (template: TemplateStringsArray, ...parts: fc.Arbitrary<string>[]) =>
    fc.tuple(...parts).map((values) => String.raw({ raw: template }, ...values));
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      atom,
      { weight: 4, arbitrary: fill`${e} ${operator} ${e}` },
      fill`!(${e})`,
      fill`((${e}) ?? (${e}))`,
      fill`(${e} ? ${e} : ${e})`,
      fill`(${e}, ${e})`,
      fill`(c ${pick('=', '+=', '-=', '*=', '/=')} ${e})`,
      fill`(() => ${e})()`,
    ),
    statement: fc.oneof(
      { maxDepth: 2 },
      fill`log(${e});`,
      fill`${e};`,
      fill`if (${e}) ${s}`,
      fill`if (${e}) { ${s} } else { ${s} ${s} }`,
      fill`for (let i = 0; i < 2 && (${e}); i++) { ${s} }`,
      fill`switch (${e}) { case 1: ${s} case true: ${s} }`,
      fill`log(function () { ${s} return ${e} }());`,
    ),
  };
});

/** Defines what generated programs use. */
export const SETUP = 'var a = 1, b = 2, c = 0, o = { n: 0, valueOf: () => log(7) }';
export const program = statement.map((text) => `${text} log(a, b, c)`);
