import { writeFileSync } from "node:fs";
import { settingsReference } from "@/lib/config/read/reference";
import { installFeatures } from "@/lib/features/installed";

await installFeatures();
writeFileSync("docs/settings.md", settingsReference());
