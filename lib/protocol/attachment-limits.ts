export const megabyte = 1024 * 1024;

export const maxAttachments = 10;
export const maxFileBytes = 20 * megabyte;
export const maxTextBytes = 4 * megabyte;
/** Anthropic takes 5 MB of base64, which is the least among the providers. */
export const maxImageBytes = 3.5 * megabyte;

/** The types that every dialect takes, and that a browser cannot run. */
export function isImage({ mediaType }: { mediaType: string }): boolean {
  return ["image/png", "image/jpeg", "image/webp", "image/gif"].includes(mediaType);
}

export function tooLarge(name: string, kind: string, limit: number): string {
  return `“${name}” is too big: ${kind} may have at most ${limit / megabyte} MB.`;
}
