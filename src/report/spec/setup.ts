import { unique } from '../../model/collections.ts';
import type { ScriptStep } from '../../model/config.ts';
import { VARIABLE } from '../../model/environment.ts';
import { isSecretName } from '../../model/secrets.ts';
import { fromBase, stringLiteral } from './literals.ts';

const PARAMETER = /(?<=[?&#])([^=&#]+)=([^&#]+)/g;

/** The statements that take the config's own steps, and the names that they read from the environment. */
export function setupCode(setup: readonly ScriptStep[]): { lines: string[]; variables: string[] } {
  const steps = setup.map(withoutSecrets);
  return {
    lines: steps.flatMap(callsOf).map((call) => `await ${call};`),
    variables: unique([...JSON.stringify(steps).matchAll(VARIABLE)].map(([, name = '']) => name)),
  };
}

/** Specs are committed, and a config that holds a password may not be. */
function withoutSecrets({ goto, fill = {}, ...step }: ScriptStep): ScriptStep {
  return {
    ...step,
    goto: goto?.replace(PARAMETER, (_, name: string, value: string) => `${name}=${unlessSecret(name, value)}`),
    fill: Object.fromEntries(Object.entries(fill).map(([name, value]) => [name, unlessSecret(name, value)])),
  };
}

function unlessSecret(name: string, value: string): string {
  const nameOf = (label: string): string => (label.match(/[a-z\d]+/gi) ?? []).join('_').toUpperCase();
  const isSecret = isSecretName(nameOf(name.replace(/\(.*\)/, '')));
  return isSecret && value !== '' && !value.includes('${') ? `\${GUIRIP_${nameOf(name)}}` : value;
}

function callsOf({ goto, click, press, fill = {}, select = {} }: ScriptStep): string[] {
  const field = (name: string): string =>
    `page.getByLabel(${expression(name)}).or(page.getByPlaceholder(${expression(name)})).first()`;
  const control = (name: string): string =>
    `page.getByRole('button', { name: ${expression(name)} }).or(page.getByText(${expression(name)}, { exact: true })).last()`;
  return [
    goto && `page.goto(${expression(fromBase(goto))})`,
    click && `${control(click)}.click()`,
    press && `page.keyboard.press(${expression(press)})`,
    ...Object.entries(fill).map(([name, value]) => `${field(name)}.fill(${expression(value)})`),
    ...Object.entries(select).map(([name, value]) => `${field(name)}.selectOption({ label: ${expression(value)} })`),
  ].flatMap((call) => call || []);
}

/** What the config takes from the environment, the spec does too. */
function expression(text: string): string {
  const parts = text
    .split(VARIABLE)
    .flatMap((part, index) =>
      index % 2 ? `String(process.env[${stringLiteral(part)}])` : part ? stringLiteral(part) : [],
    );
  return parts.join(' + ') || "''";
}
