export const megabyte = 1024 * 1024;

export const maxAttachments = 50;
export const maxPresetFiles = 100;
export const partsPerPage = 20;
export const maxFileBytes = 20 * megabyte;
export const maxTextBytes = 4 * megabyte;
/** Anthropic takes 5 MB of base64, which is the least among the providers. */
export const maxImageBytes = 3.5 * megabyte;
/** In pixels: what an image is scaled down to. Providers would scale a larger one down themselves. */
export const scaledSide = 2000;
/** In one request. Anthropic takes only small images past the twentieth. */
export const maxImages = 20;

/** A raster image, which a browser cannot run. */
export function isImage({ mediaType }: { mediaType: string }): boolean {
  return /^image\/(png|jpeg|webp|gif|avif|tiff)$/.test(mediaType);
}

export function tooLarge(name: string, kind: string, limit: number): string {
  return `“${name}” is too big: ${kind} may have at most ${limit / megabyte} MB.`;
}
