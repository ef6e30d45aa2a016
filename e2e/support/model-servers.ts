import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "@/lib/testing/folders";
import { freePort } from "@/lib/testing/ports";
import { startProgram } from "./programs";
import { sentence, writeRecitingModel } from "./reciting-model";

export type ModelServer = { baseUrl: string; stop: () => Promise<unknown> };

function modelFolder(): string {
  const folder = temporaryFolder();
  writeRecitingModel(join(folder, "model.gguf"));
  return folder;
}

export async function startLlama(): Promise<ModelServer> {
  const port = await freePort();
  const args = `-m model.gguf --host 127.0.0.1 --port ${port} --chat-template chatml -c 4096 -np 1 --alias reciter`;
  const stop = await startProgram(
    "llama-server",
    args.split(" "),
    { cwd: modelFolder() },
    `http://127.0.0.1:${port}/health`,
  );
  return { baseUrl: `http://127.0.0.1:${port}/v1`, stop };
}

export async function startOllama(): Promise<ModelServer & { addModel: () => Promise<unknown> }> {
  const host = `127.0.0.1:${await freePort()}`;
  const cwd = modelFolder();
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    OLLAMA_HOST: host,
    OLLAMA_NO_CLOUD: "1",
    OLLAMA_CONTEXT_LENGTH: "4096",
  };
  const stop = await startProgram("ollama", ["serve"], { cwd, env }, `http://${host}/api/version`);
  const template = "{{ range .Messages }}{{ .Content }}\n{{ end }}";
  writeFileSync(
    join(cwd, "Modelfile"),
    `FROM ./model.gguf\nTEMPLATE "${template}"\nSYSTEM ${`${sentence} `.repeat(5)}`,
  );
  const addModel = () => promisify(execFile)("ollama", ["create", "reciter"], { cwd, env });
  return { baseUrl: `http://${host}/v1`, stop, addModel };
}
