/** The simulated model sends a word at a time. */
export function deltasOf(text: string): string[] {
  return text.match(/\s*\S+|\s+$/g) ?? [];
}

export const lighthouse = `A lighthouse turns one small lamp into a signal that carries for **twenty miles**. It does so in three steps:

1. **Gather.** Rings of glass prisms, called a Fresnel lens, catch light that would escape upwards and downwards.
2. **Aim.** The prisms bend that light into flat beams, pointed at the horizon.
3. **Sign.** The lens turns, so a ship sees flashes in a rhythm that belongs to this lighthouse alone.

A navigator times the flashes, finds that rhythm on the chart, and knows which coast lies ahead.`;

export const backoff = `Wait longer after each failure, and add some randomness so that clients do not all return at once:

\`\`\`ts
async function withBackoff<T>(task: () => Promise<T>, tries = 5): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await task();
    } catch (error) {
      if (failures + 1 >= tries) throw error;
      const wait = Math.random() * 200 * 2 ** failures;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}
\`\`\`

| Failures | Longest wait |
| --- | --- |
| 1 | 200 ms |
| 2 | 400 ms |
| 3 | 800 ms |

Only repeat a task that is **safe to run twice**.`;

export const introduction = `I am a **simulated model**, so I cannot really answer that. I am here to show what this app does when an answer breaks.

Send me one of these:

- *Explain how a lighthouse works, and cut the connection halfway.*
- *Write a retry helper, and run into the length limit.*
- *Create an invoice for Acme for $1,200.*

The text that you have seen always stays, with its true status. **Continue** goes on from there, and **Retry** starts again.

To talk to a real model, name a provider and restart:

\`\`\`sh
OPENAI_BASE_URL=http://127.0.0.1:11434/v1 npm start
\`\`\``;

export const harbour = `The storm has moved east, the wind is dropping, and the lighthouse is working again. The harbour master inspected the channel an hour ago.

It is not safe to enter the harbour tonight. Please pass this on to every ship nearby.`;
export const greetings = "Snow is 雪 in Japanese, снег in Russian and χιόνι in Greek. Everybody understands ☃️ and 🙂.";
export const laughter = "The keeper read the joke and laughed: ha ha ha ha. Each of those words was meant.";
export const order = JSON.stringify(
  { customer: "Acme", items: ["lamp", "lens", "foghorn"], total: 1200, paid: false },
  null,
  2,
);

export const beforeInvoice = "I will create that invoice now.\n\n";
export const afterInvoice = "The invoice has been created, and it is ready to send.";
