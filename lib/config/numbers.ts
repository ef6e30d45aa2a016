import { z } from "zod";

export function count(min: number, max: number): z.ZodCoercedNumber {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
}

export function seconds(min: number): z.ZodCoercedNumber {
  const error = `must be a number of seconds from ${min} to 3600`;
  return z.coerce.number({ error }).min(min, error).max(3600, error);
}
