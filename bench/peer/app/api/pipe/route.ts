/** The provider's bytes, unread and unsaved: the most that `fetch` and a Next route can do. */
export async function POST(request: Request): Promise<Response> {
  const { body } = await fetch(`${process.env.OPENAI_BASE_URL}/responses`, {
    method: "POST",
    body: await request.text(),
  });
  return new Response(body, { headers: { "Content-Type": "text/event-stream", "Cache-Control": "no-transform" } });
}
