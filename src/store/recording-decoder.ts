import type { Step } from '../model/action.ts';
import { getOrCreate } from '../model/collections.ts';
import { type Observed, readOnDemand } from '../model/on-demand.ts';
import type { State, Widget } from '../model/state.ts';
import type { RecordedTest, Reply, Row } from '../model/suite.ts';
import { Recent } from './recent.ts';
import { lineSchema, type RecordingLine, type StateLine, type TestLine } from './recording-lines.ts';
import { ScratchFile } from './scratch-file.ts';
import type { StoredFile } from './stored-file.ts';
import { validate } from './validate.ts';

/** The lines that are read on demand. */
const KINDS = ['widget', 'reply', 'state', 'test'] as const;

type LineKind = (typeof KINDS)[number];

interface Line<K extends LineKind> {
  content: NonNullable<RecordingLine[K]>;
  lineNumber: number;
}

/** A state that took so many edits to make is stored whole, so that no later one goes back further. */
const LONGEST_CHAIN = 32;

interface DecodedState {
  numbers: readonly number[];
  state?: State;
}

/** Takes the lines after a recording's header. It keeps them in a scratch file, and reads a test's states from there. */
export class RecordingDecoder {
  private readonly scratch = new ScratchFile();
  private readonly positions: Record<LineKind, number[]> = { widget: [], reply: [], state: [], test: [] };
  private readonly steps: Step[] = [];
  private readonly rowItems = new Map<string, string>();
  private readonly recent = {
    widget: new Recent<number, Widget>(2000),
    reply: new Recent<number, Reply>(16),
    state: new Recent<number, DecodedState>(32),
    test: new Recent<number, Observed>(8),
  };

  /** Without `checkStates`, a widget, state or reply is first parsed when a test needs it. */
  constructor(
    private readonly file: StoredFile,
    private readonly checkStates: boolean,
  ) {}

  /** A test's line gives the test, which is made in `into`. A line that holds nothing is given as the `end`. */
  take(text: string, lineNumber: number, into: object = {}): { test?: RecordedTest; end?: RecordingLine } {
    const unchecked = !this.checkStates && KINDS.find((one) => one !== 'test' && text.startsWith(`{"${one}":`));
    const line = unchecked ? {} : this.parse(text, lineNumber);
    const kind = unchecked || KINDS.find((one) => line[one]);
    if (line.step) this.steps.push(line.step);
    if (!kind) return line.step ? {} : { end: line };
    const number = this.positions[kind].push(this.scratch.append(`${lineNumber} ${text}`)) - 1;
    if (kind === 'test' && line.test) return { test: this.testOf(line.test, number, lineNumber, into) };
    if (kind === 'state' && line.state) this.checkState(number);
    return {};
  }

  private parse(text: string, lineNumber: number): RecordingLine {
    const refuse = (problem: string): Error => this.file.refuse(problem, lineNumber);
    return validate(lineSchema, this.file.parseJson(text, lineNumber), refuse);
  }

  private read<K extends LineKind>(kind: K, number: number): Line<K> {
    const text = this.scratch.read(this.positions[kind][number] ?? 0);
    const lineNumber = Number.parseInt(text, 10);
    return { content: this.parse(text.slice(text.indexOf(' ')), lineNumber)[kind] as Line<K>['content'], lineNumber };
  }

  private requireAmong(count: number, noun: string, number: number, lineNumber: number): void {
    if (number >= count)
      throw this.file.refuse(`it refers to ${noun} ${number}, which no earlier line holds`, lineNumber);
  }

  private testOf(line: TestLine, number: number, lineNumber: number, into: object): RecordedTest {
    const { row, ran, steps, observations, replies, ...rest } = line;
    const { state: states, reply: allReplies } = this.positions;
    for (const step of steps) this.requireAmong(this.steps.length, 'step', step, lineNumber);
    for (const { state } of observations) this.requireAmong(states.length, 'state', state, lineNumber);
    for (const reply of replies ?? []) this.requireAmong(allReplies.length, 'reply', reply, lineNumber);
    const whole = this.shared(row);
    const held = {
      row: whole,
      ran: ran ? this.shared(ran) : whole,
      steps: steps.map((one) => this.steps[one] as Step),
    };
    // A closure would keep the parsed line alive.
    return readOnDemand(Object.assign(into, held, rest), replies !== undefined, this.observedIn.bind(this, number));
  }

  private shared(row: Row): Row {
    return row.map((item) => getOrCreate(this.rowItems, item, () => item));
  }

  /** Equal widgets of one test are one object, as those from a page are. So nothing is forgotten halfway through. */
  private observedIn(test: number): Observed {
    return getOrCreate(this.recent.test, test, () => {
      for (const cache of Object.values(this.recent)) cache.trim();
      const { observations, replies } = this.read('test', test).content;
      const replyOf = (reply: number): Reply =>
        getOrCreate(this.recent.reply, reply, () => this.read('reply', reply).content);
      return {
        observations: observations.map(({ state, crashes = [], draws = 0, results }) => ({
          state: this.stateOf(state),
          crashes,
          draws,
          ...(results && { results }),
        })),
        ...(replies && { replies: replies.map(replyOf) }),
      };
    });
  }

  private stateOf(number: number): State {
    const decoded = this.decoded(number);
    const state = decoded.numbers.map((widget) =>
      getOrCreate(this.recent.widget, widget, () => this.read('widget', widget).content),
    );
    if (!decoded.state?.every((widget, index) => widget === state[index])) decoded.state = state;
    return decoded.state;
  }

  private checkState(number: number): void {
    this.recent.state.trim();
    this.decoded(number);
  }

  /** Goes back through the states that it is an edit of, as far as one that is at hand. */
  private decoded(wanted: number): DecodedState {
    const chain: (Line<'state'> & { number: number })[] = [];
    let number: number | undefined = wanted;
    while (number !== undefined && !this.recent.state.get(number)) {
      const { content, lineNumber }: Line<'state'> = this.read('state', number);
      if (content.from !== undefined) this.requireAmong(number, 'state', content.from, lineNumber);
      chain.push({ number, content, lineNumber });
      number = content.from;
    }
    let decoded = (number === undefined ? undefined : this.recent.state.get(number)) ?? { numbers: [] };
    for (const [index, link] of chain.reverse().entries()) {
      decoded = { numbers: this.edited(decoded.numbers, link.content, link.lineNumber) };
      if ((index + 1) % LONGEST_CHAIN > 0) continue;
      const whole = JSON.stringify({ state: { parts: decoded.numbers } });
      this.positions.state[link.number] = this.scratch.append(`${link.lineNumber} ${whole}`);
    }
    this.recent.state.set(wanted, decoded);
    return decoded;
  }

  private edited(base: readonly number[], { from, parts }: StateLine, lineNumber: number): number[] {
    const numbers: number[] = [];
    for (const part of parts) {
      if (typeof part === 'number') {
        this.requireAmong(this.positions.widget.length, 'widget', part, lineNumber);
        numbers.push(part);
        continue;
      }
      const [start, length] = part;
      if (start + length > base.length)
        throw this.file.refuse(`it copies more widgets than state ${from} has`, lineNumber);
      for (let index = start; index < start + length; index++) numbers.push(base[index] as number);
    }
    return numbers;
  }
}
