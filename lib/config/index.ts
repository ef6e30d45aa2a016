import { type Config, loadConfig } from "./load";
import { entriesFor, type ModelSettings } from "./models";
import { once } from "./once";

export type { Config };

/** The settings and holdfast.yaml, read once. The launcher fills in PORT and DATABASE_URL when it has chosen them. */
export const config = once("config", (): Config => loadConfig(process.env, process.cwd()));

/** What the `models` section says of one model. */
export function modelSettings(id: string): ModelSettings {
  return Object.assign({}, ...entriesFor(config().models, id).reverse());
}
