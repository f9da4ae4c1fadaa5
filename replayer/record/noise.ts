import { ageMasks, clockMasks, failedAlone, learnMasks, type Rules } from '../../oracles/index.ts';
import { familyOf } from '../../src/model/state.ts';
import type { Mask, Trace } from '../../src/model/suite.ts';
import { templateOf } from '../../src/model/template.ts';

/** The masks of a run. They are learned from the golden build alone. */
export class Noise implements Rules {
  compare: Rules['compare'];
  readonly oracles: Rules['oracles'];
  masks: readonly Mask[];
  /** Masks for random values, which wait until a build draws differently. */
  dormant: readonly Mask[] = [];
  /** The events that have been watched for late changes. */
  readonly watched = new Set<string>();
  private readonly sampled = new Set<string>();

  constructor({ compare, oracles, masks }: Rules) {
    this.compare = compare;
    this.oracles = oracles;
    this.masks = masks;
  }

  /** Whether the test shows a kind of widget that no test in the sample does. If so, it joins the sample. */
  showsNews({ observations }: Trace): boolean {
    const before = this.sampled.size;
    // Most masks hold at one place, so where like siblings vary, each needs a run of its own.
    const noisy = new Set(this.all.map(familyOf));
    for (const widget of new Set(observations.flatMap(({ state }) => state))) {
      const family = familyOf(widget);
      this.sampled.add(templateOf([family, widget.name, widget.text].join(' ')));
      if (noisy.has(family)) this.sampled.add(widget.place);
    }
    return this.sampled.size > before;
  }

  forgetSample(): void {
    this.sampled.clear();
  }

  /** Masks what differs between two runs of the same steps. */
  learn(first: Trace, second: Trace): void {
    for (const [index, observation] of first.observations.entries()) {
      const again = second.observations[index];
      // An error page in one run would have all of the real page masked.
      if (!again || failedAlone(observation, again) || failedAlone(again, observation)) return;
      if (again.state.length > 0 && observation.state.length > 0) this.add(learnMasks(observation, again, this));
    }
  }

  /** After how many steps two runs of the same steps would teach a new mask. */
  unmaskedSteps(first: Trace, second: Trace): number[] {
    const trial = new Noise(this);
    return first.observations.flatMap((observation, taken) => {
      const known = trial.masks.length;
      trial.learn(
        { ...first, observations: [observation] },
        { ...second, observations: second.observations.slice(taken, taken + 1) },
      );
      return trial.masks.length > known ? taken : [];
    });
  }

  /** Learns the masks for random values from a second run with another seed. */
  learnDormant(first: Trace, second: Trace): void {
    const chance = new Noise({ ...this, masks: this.all });
    const known = chance.masks.length;
    chance.learn(first, second);
    this.dormant = [...this.dormant, ...chance.masks.slice(known).map((mask): Mask => ({ ...mask, chance: true }))];
  }

  /** What a recording keeps. */
  get all(): Mask[] {
    return [...this.masks, ...this.dormant];
  }

  /** Takes up a recording's masks. */
  restore(masks: readonly Mask[]): void {
    this.masks = masks.filter(({ chance }) => !chance);
    this.dormant = masks.filter(({ chance }) => chance);
  }

  wakeDormant(): void {
    this.add([...this.dormant]);
    this.dormant = [];
  }

  /** Masks the real date and time in a run that has just ended, since a replay will show others. */
  learnClock({ observations }: Trace): void {
    for (const observation of observations) this.add(clockMasks(observation, Date.now(), this));
  }

  /** Masks ages for a later run. Beside a live golden build they stay open, so that a wrong one is found. */
  learnAges({ observations }: Trace): void {
    for (const observation of observations) this.add(ageMasks(observation, this));
  }

  private add(masks: Mask[]): void {
    if (masks.length > 0) this.masks = [...this.masks, ...masks];
  }
}
