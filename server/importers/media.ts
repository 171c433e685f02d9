const MEDIA = /<(?:img|audio|video|object|embed|iframe)\b|\[sound:|@@PLUGINFILE@@/i;

export function hasMedia(text: string): boolean {
  return MEDIA.test(text);
}

/** The first picture and the first sound that a field or a question shows, by the names that it gives them. */
export function mediaIn(html: string): { picture?: string; sound?: string } {
  const sourceOf = (tag: string): string | undefined =>
    new RegExp(`<(?:${tag})\\b[^<>]*?\\ssrc=["']([^"'<>]+)`, "i").exec(html)?.[1];
  const [picture, sound] = [sourceOf("img"), /\[sound:([^[\]]+)\]/.exec(html)?.[1] ?? sourceOf("audio|source")];
  return { ...(picture && { picture }), ...(sound && { sound }) };
}
