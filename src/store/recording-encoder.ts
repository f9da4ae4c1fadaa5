import { isDeepStrictEqual } from 'node:util';
import type { Step } from '../model/action.ts';
import { getOrCreate } from '../model/collections.ts';
import type { State, Widget } from '../model/state.ts';
import type { RecordedTest, Reply } from '../model/suite.ts';
import { Numbering } from './numbering.ts';
import type { RecordingLine, StateLine } from './recording-lines.ts';
import { crashSchema, inKeyOrder, replySchema, stepSchema, widgetSchema } from './schemas.ts';

/** Numbers widgets, steps and states, and writes each where a test first needs it. */
export class RecordingEncoder {
  private readonly numbers = {
    widget: new Numbering(),
    step: new Numbering(),
    reply: new Numbering(),
    state: new Numbering(),
  };
  /** Most widgets and states are objects that were met before, and need no second look. */
  private readonly met = new WeakMap<object, number>();
  private lines: RecordingLine[] = [];
  private lastLoad: State | undefined;

  linesFor({ row, ran, steps, observations, stuck, replies }: RecordedTest): RecordingLine[] {
    this.lines = [];
    const test = {
      row: [...row],
      ran: isDeepStrictEqual(ran, row) ? undefined : [...ran],
      steps: steps.map((step) => this.step(step)),
      observations: observations.map(({ state, draws, crashes, results }, index) => ({
        state: this.state(state, observations[index - 1]?.state ?? this.lastLoad),
        draws: draws || undefined,
        crashes: crashes.length > 0 ? crashes.map((crash) => inKeyOrder(crashSchema, crash)) : undefined,
        results,
      })),
      stuck,
      replies: replies?.map((reply) => this.reply(reply)),
    };
    this.lastLoad = observations[0]?.state;
    return [...this.lines, { test }];
  }

  private step(given: Step): number {
    return getOrCreate(this.met, given, () => {
      const step = inKeyOrder(stepSchema, { ...given, base: given.base && inKeyOrder(stepSchema, given.base) });
      return this.number('step', JSON.stringify(step), () => ({ step }));
    });
  }

  private reply(given: Reply): number {
    return getOrCreate(this.met, given, () => {
      const reply = inKeyOrder(replySchema, given);
      return this.number('reply', JSON.stringify(reply), () => ({ reply }));
    });
  }

  private widget(given: Widget): number {
    return getOrCreate(this.met, given, () => {
      const widget = inKeyOrder(widgetSchema, given);
      return this.number('widget', JSON.stringify(widget), () => ({ widget }));
    });
  }

  private state(state: State, before: State | undefined): number {
    return getOrCreate(this.met, state, () => {
      const widgets = state.map((widget) => this.widget(widget));
      return this.number('state', Uint32Array.from(widgets), () => {
        const base = before?.map((widget) => this.widget(widget)) ?? [];
        return { state: { from: before && this.met.get(before), parts: editOf(base, widgets) } };
      });
    });
  }

  private number(
    kind: keyof RecordingEncoder['numbers'],
    content: string | Uint32Array,
    makeLine: () => RecordingLine,
  ): number {
    const { size } = this.numbers[kind];
    const number = this.numbers[kind].numberOf(content);
    if (number === size) this.lines.push(makeLine());
    return number;
  }
}

function editOf(base: number[], widgets: number[]): StateLine['parts'] {
  const positions = new Map(base.map((widget, position) => [widget, position] as const).reverse());
  const parts: StateLine['parts'] = [];
  for (const widget of widgets) {
    const run = parts.at(-1);
    const start = positions.get(widget);
    if (Array.isArray(run) && base[run[0] + run[1]] === widget) run[1]++;
    else parts.push(start === undefined ? widget : [start, 1]);
  }
  return parts;
}
