import type { AvailableAction } from '../../src/model/action.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import { hasRole } from '../../src/model/identity.ts';
import type { Frontier } from './frontier.ts';
import type { WindowRegistry } from './windows.ts';

/**
 * The least worth of each tier. `main` maps the app and does what it is for, `controls` has its other controls, and
 * `lesser` what is unlikely to show anything new. A tier waits for those above it.
 */
export const TIERS = { main: 4, controls: 1, lesser: 0 };

const WORTH = {
  entry: 100,
  prominent: 16,
  newPage: 10,
  opener: 8,
  button: 5,
  variantOfPage: 4.5,
  buttonInForm: 3.5,
  control: 3,
  check: 1.2,
  aside: 1.1,
  restore: 1,
  namesake: 0.95,
  knownPage: 0.9,
  keyInField: 0.7,
  speculative: 0.4,
  heading: 0.1,
};

/** What is left of the worth for each like widget in a row that has shown nothing new, and for each twin. */
const DECAY = { link: 0.6, control: 0.85, speculative: 0.5, twin: 0.2 };

const MOST_NAMESAKES = 4;

/** How much trying an action is likely to show. */
export function worthOf(available: AvailableAction, frontier: Frontier, windows: WindowRegistry): number {
  const [siblings, twins] = [frontier.countsOf(available, 'siblings'), frontier.countsOf(available, 'twins')];
  const { leadsTo, speculative, emphasis } = available;
  if (speculative)
    return worthOfSpeculative(available) * DECAY.speculative ** siblings.withoutNews * DECAY.twin ** twins.withoutNews;
  if (leadsTo === undefined) {
    if (frontier.countsOf(available, 'namesakes').withoutNews >= MOST_NAMESAKES) return WORTH.namesake;
    const worth = Math.max(TIERS.controls, worthOfControl(available) * DECAY.control ** siblings.withoutNews);
    // What acts on a page's records is not the same on another page, as a bar is.
    return available.rows.length > 1 ? worth : worth * DECAY.twin ** twins.tried;
  }
  const familiarity = windows.familiarityOf(leadsTo);
  if (familiarity === 'known') return WORTH.knownPage;
  if (emphasis === 'low') return WORTH.aside;
  if (familiarity === 'variant')
    return WORTH.variantOfPage * DECAY.link ** Math.max(twins.withoutNews, siblings.withoutNews);
  return Math.max(
    TIERS.controls,
    (emphasis === 'high' ? WORTH.prominent : WORTH.newPage) * DECAY.link ** siblings.withoutNews,
  );
}

export function tierOf(worth: number): number {
  return Math.max(...Object.values(TIERS).filter((least) => worth >= least));
}

export function mayOpenNewPage(available: AvailableAction, windows: WindowRegistry): boolean {
  const { speculative, leadsTo } = available;
  return !speculative && (leadsTo === undefined ? isRecord(available) : windows.familiarityOf(leadsTo) === 'new');
}

/** A record that can be clicked mostly opens its page. */
function isRecord(available: AvailableAction): boolean {
  return available.action.gesture === 'click' && available.rows.length > 1 && hasRole(available, 'text');
}

function worthOfControl(available: AvailableAction): number {
  const {
    action: { gesture, widget },
    emphasis,
    opens,
    formRole,
    input,
  } = available;
  if (gesture === 'visit') return WORTH.entry;
  if (gesture === 'type' && emphasis === 'high') return WORTH.opener;
  if (gesture === 'clear' || (widget === undefined && gesture !== 'key')) return WORTH.restore;
  if (gesture !== 'click' || input || hasRole(available, 'option')) return WORTH.control;
  if (emphasis === 'low') return WORTH.aside;
  if (opens) return WORTH.opener;
  if (isRecord(available)) return WORTH.newPage;
  if (emphasis === 'high') return WORTH.prominent;
  return formRole === 'submits' ? WORTH.buttonInForm : WORTH.button;
}

function worthOfSpeculative(available: AvailableAction): number {
  const {
    action: { gesture, widget },
    formRole,
    opens,
    emphasis,
  } = available;
  if (formRole === 'submits' && emphasis === 'high') return WORTH.button;
  if (GESTURES[gesture].needsTouch) return WORTH.opener;
  if (GESTURES[gesture].isCheck) return WORTH.check;
  if (opens) return WORTH.control;
  if (gesture === 'key' && widget) return WORTH.keyInField;
  return hasRole(available, 'heading') ? WORTH.heading : WORTH.speculative;
}
