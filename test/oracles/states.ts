import { judge, type Rules } from '../../oracles/index.ts';
import { type ConfigInput, configSchema } from '../../src/config/schema.ts';
import type { Step } from '../../src/model/action.ts';
import type { Crash, Observation, State, Widget } from '../../src/model/state.ts';
import type { Mask } from '../../src/model/suite.ts';
import { templateOf } from '../../src/model/template.ts';

export const QUICK = { seed: 1, numRuns: 300 };

export function rules(compare: ConfigInput['compare'] = {}, masks: Mask[] = []): Rules {
  return { compare: configSchema.parse({ compare }).compare, masks, oracles: [] };
}

export function button(name: string, more: Partial<Widget> = {}): Widget {
  return { id: `button "${name}"`, place: 'button', role: 'button', name, ...more };
}

export function text(words: string, more: Partial<Widget> = {}): Widget {
  return { id: `text "${templateOf(words)}"`, place: 'p', role: 'text', text: words, ...more };
}

export function seen(state: State, ...crashes: Crash[]): Observation {
  return { state, crashes, draws: 0 };
}

export function click(name: string): Step {
  return { gesture: 'click', widget: `button "${name}"`, event: `click ${name}`, label: `click button "${name}"` };
}

/** Each difference as [widget, property, expected, actual]. */
export function compared(expected: State, actual: State, by: Rules = rules()): (string | undefined)[][] {
  const { differences } = judge(seen(expected), seen(actual), by);
  return differences.map((one) => [one.widget, one.property, one.expected, one.actual]);
}
