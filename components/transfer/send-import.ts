import type { ImportLine, ImportProgress, ImportResult } from "@/lib/chats/import/schemas";

export type Stage = { uploaded: number } | ImportProgress;

/** XMLHttpRequest, because `fetch` cannot say how far an upload is. */
export function sendImport(file: File, onStage: (stage: Stage) => void): Promise<ImportResult> {
  const request = new XMLHttpRequest();
  const lastLine = (): ImportLine | undefined => {
    try {
      return JSON.parse(request.responseText.trimEnd().split("\n").at(-1) ?? "");
    } catch {
      // Half a line, or a proxy's error page.
      return undefined;
    }
  };
  request.upload.onprogress = ({ loaded, total }) => onStage({ uploaded: loaded / (total || 1) });
  request.onprogress = () => {
    const line = lastLine();
    if (line && "progress" in line) onStage(line.progress);
  };
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const line = lastLine();
      if (line && "result" in line) return resolve(line.result);
      reject(new Error(line && "error" in line ? line.error.message : unanswered(request.status)));
    };
    request.open("POST", "/api/import");
    request.setRequestHeader("Accept", "application/x-ndjson");
    request.send(file);
  });
}

function unanswered(status: number): string {
  if (status === 413) return "The file is larger than the proxy in front of this server allows.";
  return "The connection was lost. Import the file again: chats that have arrived are not added twice.";
}
