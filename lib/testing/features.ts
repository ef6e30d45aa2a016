import { config } from "@/lib/config";
import { sectionsSchema } from "@/lib/config/sections";
import { installFeatures } from "@/lib/features/installed";

/** Installs the features, as the launcher would have, and gives their sections of `config()` the defaults. */
export async function setUpFeatures(): Promise<void> {
  await installFeatures();
  Object.assign(config(), { ...sectionsSchema().parse({}), ...config() });
}
