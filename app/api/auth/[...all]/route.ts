import { auth } from "@/lib/auth/better-auth";
import { readBytes } from "@/lib/http/body";
import { checkOrigin, errorResponse } from "@/lib/http/route";

async function handle(request: Request): Promise<Response> {
  try {
    checkOrigin(request);
    const { url, method, headers } = request;
    const body = method === "POST" ? await readBytes(request) : undefined;
    return await auth().handler(new Request(url, { method, headers, body: body?.length ? body : undefined }));
  } catch (error) {
    return errorResponse(error);
  }
}

export { handle as GET, handle as POST };
