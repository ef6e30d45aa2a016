/** Conversations of these origins are the person's chats. Any other is a feature's own, and is not listed or shared. */
export const chatOrigins = ["chat", "import"];

export const isChat = { origin: { in: chatOrigins } };
