import { isSafeNumber, LosslessNumber, parse, splitNumber } from "lossless-json";
import { truncate } from "@/lib/protocol/text";
import { parseJson } from "./parse";

/** Parses JSON whose value is to be handed on. It throws where `JSON.parse` would round a number or drop a field. */
export function parseExactly(text: string): unknown {
  const value = parseJson(text);
  parse(text, null, {
    parseNumber(number) {
      if (isExact(number)) return Number(number);
      throw new RangeError(`The number ${truncate(number, 100)} would be rounded. It must be given as a string.`);
    },
    onDuplicateKey({ key }) {
      throw new RangeError(`The field ${JSON.stringify(truncate(key, 100))} is given twice, with different values.`);
    },
  });
  return value;
}

/** For JSON that must be repeated as a value, not as text. A number that would be rounded becomes a string. */
export function parseKeepingDigits(text: string): unknown {
  const value = parseJson(text);
  return value && parse(text, null, { parseNumber: numberOrDigits, onDuplicateKey: ({ newValue }) => newValue });
}

/** For JSON of which a part must become text again. `stringify` from lossless-json gives back every digit. */
export function parseLosslessly(text: string): unknown {
  return parse(text, null, {
    parseNumber: (number) => (isExact(number) ? Number(number) : new LosslessNumber(number)),
  });
}

function numberOrDigits(number: string): number | string {
  return isExact(number) ? Number(number) : number;
}

/** Past 2^53 a double still holds fifteen digits, which is enough for a quantity such as 6.022e23. */
function isExact(number: string): boolean {
  const size = Math.abs(Number(number));
  return isSafeNumber(number) || (size > 1 && size < Infinity && splitNumber(number).digits.length <= 15);
}
