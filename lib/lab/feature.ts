import { config } from "@/lib/config";
import type { Feature } from "@/lib/features";

export const labOrigin = "lab";

const flask = "M8.5 2h7M10 2v6.5L4.5 19a2 2 0 0 0 1.8 3h11.4a2 2 0 0 0 1.8-3L14 8.5V2M6.6 15h10.8";

export const feature: Feature = {
  stagedOrigin: labOrigin,
  // Once real models answer, it is a tool for those who run the installation. Its address still works for all.
  links: ({ role }) => {
    const { settings, providers } = config();
    const shown = settings.HOLDFAST_LAB && (providers.length === 0 || role === "admin");
    return shown ? [{ href: "/lab", label: "Failure Lab", icon: flask }] : [];
  },
  command: {
    name: "demo",
    description: "open the Failure Lab, signed in, with data that is thrown away",
    run: async () => (await import("./demo-command")).demo(),
  },
};
