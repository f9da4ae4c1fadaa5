import { uniq } from 'es-toolkit/array';
import { VARIABLE } from '../../config/environment.ts';
import type { ScriptStep } from '../../config/schema.ts';
import { fromBase } from '../../model/patterns.ts';
import { isSecretName } from '../../safety/secrets.ts';
import { stringLiteral } from './literals.ts';

const PARAMETER = /(?<=[?&#])([^=&#]+)=([^&#]+)/g;

/**
 * The statements that take the config's own steps, and the names that they read from the environment. Specs are
 * committed, and a config that holds a password may not be, so only the values of the `plainFields` are spelled out.
 */
export function setupCode(
  setup: readonly ScriptStep[],
  plainFields: readonly string[],
): { lines: string[]; variables: string[] } {
  const secrets = new SecretVariables(plainFields);
  const steps = setup.map((step) => secrets.replacedIn(step));
  return {
    lines: steps.flatMap(callsOf).map((call) => `await ${call};`),
    variables: uniq([...JSON.stringify(steps).matchAll(VARIABLE)].map(([, name = '']) => name)),
  };
}

/** Gives each secret a variable of the environment, named after its field or parameter. */
class SecretVariables {
  private readonly values = new Map<string, string>();

  constructor(private readonly plainFields: readonly string[]) {}

  replacedIn({ goto, fill = {}, ...step }: ScriptStep): ScriptStep {
    const parameter = (_: string, name: string, value: string): string =>
      `${name}=${isNamedSecret(name, value) ? this.variable(name, value) : value}`;
    const typed = (name: string, value: string): string => {
      const isSecret = isNamedSecret(name, value) || !this.plainFields.includes(name);
      return isSecret && value.replace(VARIABLE, '') !== '' ? this.variable(name, value) : value;
    };
    return {
      ...step,
      goto: goto?.replace(PARAMETER, parameter),
      fill: Object.fromEntries(Object.entries(fill).map(([name, value]) => [name, typed(name, value)])),
    };
  }

  private variable(label: string, value: string): string {
    const base = `GUIRIP_${wordsOf(label) || 'FIELD'}`;
    let name = base;
    for (let count = 2; (this.values.get(name) ?? value) !== value; count++) name = `${base}_${count}`;
    this.values.set(name, value);
    return `\${${name}}`;
  }
}

function isNamedSecret(name: string, value: string): boolean {
  return isSecretName(wordsOf(name.replace(/\(.*\)/, ''))) && !value.includes('${');
}

/** Every shell takes a name of ASCII letters. */
function wordsOf(label: string): string {
  const unaccented = label.normalize('NFD').replace(/\p{M}/gu, '');
  return (unaccented.match(/[a-z\d]+/gi) ?? []).join('_').toUpperCase();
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
