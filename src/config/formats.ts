import { z } from 'zod';
import { parseDuration } from '../model/budget.ts';

export const duration = z
  .string()
  .refine((text) => parseDuration(text) !== undefined, 'give a number and a unit, such as 90s, 5m or 1h');

export const pattern = z.string().check((context) => {
  try {
    new RegExp(context.value);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    context.issues.push({ code: 'custom', message: error.message, input: context.value });
  }
});
