import { answer } from "../../../chat";

export function POST(request: Request): Promise<Response> {
  return answer(request);
}
