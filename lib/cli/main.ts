import { program } from "commander";
import { SetupError } from "@/lib/config/setup-error";
import { features } from "@/lib/features";
import { installFeatures } from "@/lib/features/installed";
import { description, version } from "@/package.json";
import { isCheckout } from "./paths";

/** Libraries read these as they load. */
function setMode(mode: "production" | "development"): void {
  Object.assign(process.env, { NODE_ENV: mode, NEXT_TELEMETRY_DISABLED: "1" });
}

async function start(mode: "production" | "development"): Promise<void> {
  setMode(mode);
  await (await import("./start")).start({ dev: mode === "development" });
}

// Each command imports its own code, so that the server carries nothing that it does not use.
program.name("holdfast").description(description).version(version);

program
  .command("start", { isDefault: true })
  .description("start the database and serve the app")
  .allowExcessArguments()
  // As the default command, it is also handed every misspelt one.
  .action((_options, { args: [word] }) =>
    word ? program.error(`There is no command "${word}". \`holdfast --help\` lists them.`) : start("production"),
  );

await installFeatures();
for (const { name, description, run } of features().flatMap((feature) => feature.command ?? [])) {
  program
    .command(name)
    .description(description)
    .action(() => {
      setMode("production");
      return run();
    });
}

program
  .command("doctor")
  .description("check the database and each provider, and say how to fix what is wrong")
  .action(async () => {
    if (!(await (await import("./doctor")).doctor())) process.exitCode = 1;
  });

program
  .command("replay <file>")
  .description("read a captured stream, and print its timeline and verdict")
  .option("--json", "print JSON")
  .option("--api <dialect>", "the dialect to read it in, as `api` names it in holdfast.yaml")
  .action(async (file, options) => (await import("./replay")).replay(file, options));

program
  .command("backup <file-or-folder>")
  .description("write everything in the database to one file, while the app runs or not")
  .action(async (target) => (await import("./backup")).backup(target));

program
  .command("restore <file>")
  .description("fill the database from a backup, while the app is stopped")
  .option("--overwrite", "replace the data that the database holds")
  .action(async (file, options) => (await import("./restore")).restore(file, options));

program
  .command("user <email>")
  .description("give an account a new password, and enable it")
  .option("--admin", "also make it an admin, and create it if there is none")
  .action(async (email, options) => (await import("./user")).resetUser(email, options));

if (isCheckout) {
  program
    .command("dev")
    .description("start with hot reload")
    .action(() => start("development"));

  program
    .command("build")
    .description("build the app, unless the build is up to date")
    .action(async () => (await import("./build")).buildIfChanged());

  program
    .command("prisma [arguments...]")
    .description("run Prisma's command line on the app's database")
    .allowUnknownOption()
    .helpOption(false)
    .action(async (args) => (await import("./prisma")).prisma(args));
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 1;
}
// Next and the connection pools keep the process alive. Output to a pipe is asynchronous, so let it leave first.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));
