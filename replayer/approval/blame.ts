import type { Step } from '../../src/model/action.ts';
import type { Reach } from '../../src/model/evidence.ts';
import type { Difference, Finding } from '../../src/model/finding.ts';
import { familySpotOf, occursIn, signatureOf, spotOf } from '../causes.ts';

export interface Ruling {
  finding: Finding;
  reach: Reach;
  isApproved: boolean;
}

/** Follows one test, and tells for each of its differences which findings it is due to. */
export class Blame {
  private readonly carried = new Map<string, Ruling[]>();
  private readonly setOff = new Set<Ruling>();

  constructor(private readonly rulings: readonly Ruling[]) {}

  /** The findings that each difference after the steps may be due to; none where nothing accounts for it. */
  after(steps: readonly Step[], differences: readonly Difference[]): Ruling[][] {
    const direct = differences.map((difference) => this.directly(steps, difference));
    for (const ruling of direct.flat()) if (ruling.reach.knocksOn) this.setOff.add(ruling);
    return differences.map((difference, index) => {
      const owners = direct[index]?.length ? direct[index] : [...this.setOff];
      if (owners.length > 0) this.carried.set(spotOf(difference), owners);
      return owners;
    });
  }

  /** The surest sign that any finding fits decides. */
  private directly(steps: readonly Step[], difference: Difference): Ruling[] {
    const [spot, signature] = [familySpotOf(difference), signatureOf(difference)];
    const isSame = ({ finding }: Ruling): boolean =>
      finding.differences.some((known) => signatureOf(known) === signature && familySpotOf(known) === spot);
    const isAlike = ({ finding, reach }: Ruling): boolean =>
      !reach.knocksOn && finding.differences.some((known) => signatureOf(known) === signature);
    const isThere = ({ reach }: Ruling): boolean => reach.spots.includes(spot);
    const isDue = ({ finding }: Ruling): boolean => occursIn(finding.steps, steps);
    const isJustDue = ({ finding, reach }: Ruling): boolean =>
      reach.knocksOn && finding.steps.at(-1)?.event === steps.at(-1)?.event;
    const isCarried = (ruling: Ruling): boolean => this.carried.get(spotOf(difference))?.includes(ruling) ?? false;
    const signs: ((ruling: Ruling) => boolean)[] = [
      (ruling): boolean => isSame(ruling) && isDue(ruling),
      (ruling): boolean => isThere(ruling) && isDue(ruling) && (isJustDue(ruling) || isCarried(ruling)),
      isCarried,
      isSame,
      isAlike,
      (ruling): boolean => isThere(ruling) && isDue(ruling),
      isThere,
    ];
    return signs.map((sign) => this.rulings.filter(sign)).find((owners) => owners.length > 0) ?? [];
  }
}

/** A difference that may be due to a finding which is not approved stays. */
export function areApproved(owners: readonly Ruling[] = []): boolean {
  return owners.length > 0 && owners.every(({ isApproved }) => isApproved);
}
