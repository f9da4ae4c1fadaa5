import { LONGEST_TEXT } from '../../src/browser/session/effects.ts';
import type { Wording } from '../../src/model/patterns.ts';
import { requestPattern, wordingPattern } from '../../src/model/patterns.ts';
import type { ExpectationOf, OfEffect } from '../../src/model/spec-plan.ts';
import {
  type Crash,
  effectWidget,
  isEffect,
  type Observation,
  type State,
  type Widget,
} from '../../src/model/state.ts';
import type { Assertion } from './assertions.ts';

type OfOneEffect = ExpectationOf<'effect' | 'no effect'>;
type Role = OfOneEffect['role'];

/** Gives the parts of a widget's words that hold in every run, if any do. */
export type Worder = (widget: Widget, property: 'name' | 'text') => Wording | undefined;

const ANYTHING: Wording = ['', ''];

/** Ways to expect what the golden build did, or to rule out what only the candidate did. The plainest comes first. */
export function effectExpectations(assertion: Assertion, golden: State, worder: Worder): OfEffect[] {
  const { rival } = assertion;
  const ruledOut = (widget: Widget): OfEffect[] =>
    namesOf(widget, worder).map((name) => {
      const role = widget.role as Role;
      return { of: 'no effect', role, name, beyond: like(golden, role, name).length };
    });
  if (assertion.among !== golden) return ruledOut(assertion.widget);
  return [...expected(assertion, worder), ...(rival ? ruledOut(rival.widget) : [])];
}

function expected({ widget, index, among, property, rival }: Assertion, worder: Worder): OfEffect[] {
  const role = widget.role as Role;
  return namesOf(widget, worder).flatMap((name): OfEffect[] => {
    const beyond = like(among.slice(0, index), role, name).length;
    const effect = { of: 'effect', role, name, beyond } as const;
    const text = worder(widget, 'text');
    const hash = /… hash (\w+)$/.exec(widget.text ?? '')?.[1];
    const withText = [{ ...effect, text }, ...(hash ? [{ ...effect, text, tail: { from: LONGEST_TEXT, hash } }] : [])];
    if (property === 'text') return withText;
    if (role !== 'brief message')
      return [effect, { ...effect, beyond: like(among, role, name).length - 1 }, ...withText];
    // A message that came too late is told by the one after it, and one that came too soon by the one before.
    const pairs = rival ? [among.slice(index - 1, index + 1), among.slice(index, index + 2)] : [];
    const inOrder = pairs.flatMap(([first, second]) => {
      const [follows, then] = [first, second].map((one) => (one?.role === role ? worder(one, 'name') : undefined));
      return follows && then ? { ...effect, name: then, follows } : [];
    });
    return [effect, ...inOrder];
  });
}

/** An address is held without what defeats caches, so the real one may go on past it. */
function namesOf(widget: Widget, worder: Worder): Wording[] {
  const name = worder(widget, 'name') ?? ANYTHING;
  if (widget.role !== 'request') return [widget.role === 'page' ? ANYTHING : name];
  return [name, [...name.flatMap((part) => part.split('#')), '']];
}

/** Ways to rule out a crash: all of its kind, or this one alone, for a golden build that has others. */
export function crashExpectations(kind: Crash['kind'], message: string, worder: Worder): OfEffect[] {
  const words = effectWidget('brief message', message.replace(/^\w*Error: |^\d+ for /, ''));
  return [
    { of: 'no crash', kind },
    { of: 'no crash', kind, message: worder(words, 'name') },
  ];
}

/** Whether a spec that heard what was observed would pass. Effects are over by then, so it cannot be run itself. */
export function holdsIn(expectation: OfEffect, { state, crashes }: Observation): boolean {
  if (expectation.of === 'no crash') return !crashes.some((crash) => isRuledOut(crash, expectation));
  const heard = like(state, expectation.role, expectation.name)[expectation.beyond ?? 0];
  if (expectation.of === 'no effect') return heard === undefined;
  const { role, text, tail, follows } = expectation;
  if (!heard || (follows && like(state.slice(0, state.indexOf(heard)), role, follows).length === 0)) return false;
  const content = heard.text ?? '';
  return tail ? content.endsWith(`… hash ${tail.hash}`) : !text || wordingPattern(text).test(content);
}

function isRuledOut(crash: Crash, { kind, message }: ExpectationOf<'no crash'>): boolean {
  if (crash.kind !== kind || !message) return crash.kind === kind;
  return kind === 'server error'
    ? isRequest(crash.message.replace(/^\d+ for /, ''), message)
    : wordingPattern(message, { start: false }).test(crash.message);
}

/** The effects that a spec would take for this one. The tab's own page is none. */
function like(state: State, role: Role, name: Wording): Widget[] {
  const isNamed = (words: string): boolean =>
    role === 'request' ? isRequest(words, name) : wordingPattern(name).test(words);
  return state.filter((one, index) => one.role === role && (isEffect(one) || index > 0) && isNamed(one.name ?? ''));
}

function isRequest(request: string, name: Wording): boolean {
  const { method, address } = requestPattern(name);
  return (!method || request.startsWith(`${method} `)) && address.test(request.replace(/^\S+ /, ''));
}
